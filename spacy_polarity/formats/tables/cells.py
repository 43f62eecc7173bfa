"""Names, numbers and text as spreadsheets hold them."""

import math
import re
import unicodedata
from typing import Any

_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-](?:\d+(?:[.,]\d+)*|\.\d+)(?:[eE][+-]?\d+)?%?")
_TYPED_NUMBER = re.compile(r"(\()?([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)(?(1)\)|(-)?)")


def name_key(name: object) -> str:
    """What is left of a name without its letter case, spacing and punctuation."""
    folded = unicodedata.normalize("NFKC", str(name)).casefold().strip()
    return re.sub(r"[\s_.-]+", "", folded) or folded


def is_blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def to_number(cell: Any) -> float | None:
    """A small number such as a rating, so that a comma can only be a decimal comma."""
    try:
        return float(cell)
    except (ValueError, TypeError, OverflowError):
        typed = unicodedata.normalize("NFKC", str(cell)).strip().lower()
        match = _TYPED_NUMBER.fullmatch(re.sub("[\u2212\u2013]", "-", typed))
    if not match:
        return None
    return float(match[2].replace(",", ".")) * (-1 if match[1] or match[3] else 1)


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
