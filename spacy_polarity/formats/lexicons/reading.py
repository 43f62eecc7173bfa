"""Telling which kind of lexicon a file holds, and reading it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ...errors import PolarityError
from ...lexicon import Entry, Lexicon
from ..files import existing_path, open_text, plain_suffix, read_lines
from ..tables.ratings import parse_scale
from ..tables.reading import FORMATS, open_table
from .published import PUBLISHED, Lines, Reader, average_repeats, read_word_list
from .tabular import VERSION_LINE, Columns, read_delimited, read_table

_SIGN_IN_NAME = {
    "positive": r"(?<![a-z])pos(?:iti[a-z]*|words)?(?![a-z])|正面|褒",
    "negative": r"(?<![a-z])neg(?:ati[vfe][a-z]*|words)?(?![a-z])|[负負]面|[贬貶]",
}
_READERS: dict[str, Reader] = {name: reader for name, (reader, _) in PUBLISHED.items()} | {
    "positive": partial(read_word_list, weight=1.0),
    "negative": partial(read_word_list, weight=-1.0),
}
LEXICON_FORMATS = ("table", "afinn", "bing_liu", *_READERS)


def read_lexicon(
    path: str | Path,
    format: str | None = None,
    *,
    term_column: str | None = None,
    rating_column: str | None = None,
    scale: str | Sequence[float] | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """Read a lexicon or seed file, or a folder that has a positive and a negative file.

    format: One of LEXICON_FORMATS. By default, the content and the name tell.
    term_column, rating_column: For a table whose columns have unusual names.
    scale: For a table, the worst and best possible ratings, as "1..9" or a pair.
    """
    path = existing_path(path, "lexicon")
    format = format and {"tsv": "table", "bing_liu": None}.get(format.lower(), format.lower())
    if format and format not in LEXICON_FORMATS:
        known = ", ".join(LEXICON_FORMATS)
        raise PolarityError(f"There is no lexicon format {format!r}. Choose from {known}.")
    columns = Columns(term_column, rating_column, None if scale is None else parse_scale(scale))
    format = format or ("table" if any(columns) else None)
    if path.is_dir():
        files = [file for file in sorted(path.iterdir()) if file.is_file() and _sign_in_name(file)]
        if not files:
            raise PolarityError(f"{path} has no files named positive or negative. Give a file.")
        each = (_read_file(file, format, columns, encoding) for file in files)
        entries = average_repeats(chain.from_iterable(each))
    else:
        entries = _read_file(path, format, columns, encoding)
    if not entries:
        raise PolarityError(f"{path} has no entries. Give a term, a tab and a weight on each line.")
    return Lexicon(entries, {"source": path.name})


def _read_file(
    path: Path, format: str | None, columns: Columns, encoding: str | None
) -> list[Entry]:
    if FORMATS.get(plain_suffix(path)) in ("xlsx", "parquet", "json", "jsonl"):
        with open_table(path, usual=columns.term_names, encoding=encoding) as table:
            return read_table(table, columns)
    with open_text(path, encoding) as file:
        lines = read_lines(file)
        head = list(islice(lines, 200))
        format = format or _detect(path, head)
        if format == "afinn":
            format, columns = "table", columns._replace(scale=columns.scale or (-5, 5))
        if format == "table":
            return read_delimited(str(path), chain(head, lines), columns)
        return _read_published(path, format, chain(head, lines))


def _detect(path: Path, head: list[str]) -> str:
    start = "".join(line if len(line) < 3000 else line[:3000] + "\n" for line in head)
    if start.startswith(VERSION_LINE):
        return "table"
    for format, (_, pattern) in PUBLISHED.items():
        if re.search(pattern, start, re.MULTILINE):
            return format
    body = [line for line in head if line.strip() and line[0] not in "#;"]
    rated = sum(bool(re.search(r"\S\t+\S|[,;| ]\W?(?:\d|pos|neg)", line, re.I)) for line in body)
    if 2 * rated >= len(body):
        # Its scale can't be told from the part of it that some files hold.
        return "afinn" if "afinn" in path.name.lower() else "table"
    title = re.search(r"Opinion Lexicon: (Positive|Negative)", start)
    return title[1].lower() if title else _sign_in_name(path) or "table"


def _sign_in_name(path: Path) -> str | None:
    signs = [sign for sign, words in _SIGN_IN_NAME.items() if re.search(words, path.name.lower())]
    return signs[0] if len(signs) == 1 else None


def _read_published(path: Path, format: str, source: Iterator[str]) -> list[Entry]:
    lines = Lines(source)
    try:
        return average_repeats(_READERS[format](lines))
    except PolarityError:
        raise
    except (ValueError, SyntaxError) as error:
        cause = re.sub(r": line \d+, column \d+$", "", str(error))
        raise PolarityError(
            f"{path}, line {lines.number}: {cause}. Correct it, or give the format if this is not "
            f"{format}."
        ) from error
