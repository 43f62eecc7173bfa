"""The message polarity files of SemEval 2013 to 2017."""

import re
from pathlib import Path
from typing import NamedTuple

from ..errors import PolarityError
from ..scoring.aggregate import LABELS
from .files import open_text, read_lines

_NEUTRAL = ("objective", "objective-or-neutral")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
# What the task's download script wrote for a tweet that had been deleted.
_DELETED = "Not Available"


class Message(NamedTuple):
    """test_set: Such as "Twitter2014", where a file of gold labels names one."""

    text: str
    label: str
    test_set: str | None


def read_semeval(path: str | Path, gold: str | Path | None = None) -> list[Message]:
    """Read lines of one or two ids, a label and a text, with tabs between them.

    gold: For a test file, the file that has the name of the set and the label, line for line.
    """
    rows = _read_rows(path, (*LABELS, *_NEUTRAL, *(["unknwn"] if gold else [])))
    answers = _read_rows(gold, (*LABELS, *_NEUTRAL)) if gold else rows
    if len(rows) != len(answers):
        raise PolarityError(
            f"{path} has {len(rows):,} messages and {gold} has {len(answers):,} labels. "
            "Give the gold file that belongs to it."
        )
    return [
        Message(_unescape(text), "neutral" if label in _NEUTRAL else label, name if gold else None)
        for (_, _, text), (name, label, _) in zip(rows, answers)
        if text not in ("", _DELETED)
    ]


def _read_rows(path: str | Path, labels: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """The cell before each line's label, the label, and the cell after it."""
    rows = []
    with open_text(path) as file:
        for number, line in enumerate(read_lines(file), 1):
            if not line.strip():
                continue
            cells = [*map(str.strip, line.split("\t")), ""]
            names = [cell.strip('"').lower() for cell in cells[:3]]
            at = next((i for i, name in enumerate(names) if i and name in labels), None)
            if at is None:
                raise PolarityError(
                    f"{path}, line {number}: {line[:60]!r} has no label. Write an id, a label and "
                    "a text with tabs between them, or give a test file's gold labels too."
                )
            rows.append((cells[at - 1], names[at], " ".join(cells[at + 1 :]).strip()))
    return rows


def _unescape(text: str) -> str:
    # Some copies were quoted as CSV, some of them twice.
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        text = text[1:-1]
    return _ESCAPES.sub(_decode, re.sub(r'\\?"+', '"', text))


def _decode(match: re.Match) -> str:
    return bytes.fromhex(match[0].replace("\\u", "")).decode("utf-16-be", "replace")
