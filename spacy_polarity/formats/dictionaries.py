"""Bilingual dictionaries: CC-CEDICT, lists of word pairs, and dictd."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ..errors import PolarityError
from .files import open_bytes, open_text, read_lines
from .tables.cells import filled
from .tables.delimited import Record, read_records

Pair = tuple[str, str]
# A longer translation is a definition.
_MAX_WORDS = 3
_MAX_HEADWORDS = 20
_CEDICT_ENTRY = re.compile(r"(\S+) (\S+) \[([^]]*)\]+ /(.*)/\s*$")
_CEDICT_REMARK = re.compile(
    r"[\[|\u3400-\u9fff]|^(?:surname|CL:|abbr\.|lit\.|fig\.$)|\bs(?:b|th)\b"
)
_BRACKETS = re.compile(r"\([^()]*\)|<[^<>]*>|\[[^][]*\]|\{[^{}]*\}")
_DICTD_SUFFIX = re.compile(r"\.(?:index|dict|dict\.dz)$")
_DICTD_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
# Examples are quoted, and notes and cross-references have a label.
_DICTD_REMARK = re.compile(r'\s*(?:"|\w[\w ]{0,15}:)')
_SENSE_NUMBER = re.compile(r"\s*\d+\.(?!\S)")
# Where a translation has several definitions, the number of the second ends its line.
_DEFINITION_NUMBER = re.compile(r" \d+\.\s*$")


def read_dictionary(path: str | Path | None, encoding: str | None = None) -> list[Pair]:
    """Each (headword, translation) pair once, in lower case and in the file's order.

    path: CC-CEDICT, whose Chinese headwords come in both scripts; the .index or the .dict.dz of a
        dictd database; or a table with a word and its translation in each row.
    """
    if not path:
        raise PolarityError("No dictionary was given. Pass one, as in --paths.dictionary FILE.")
    if _DICTD_SUFFIX.search(str(path)):
        pairs = _distinct(_dictd_pairs(_DICTD_SUFFIX.sub("", str(path)), encoding))
    else:
        with open_text(path, encoding, newline="") as file:
            lines = read_lines(file)
            head = list(islice(lines, 100))
            read = _cedict_pairs if any(map(_CEDICT_ENTRY.match, head)) else _listed_pairs
            pairs = _distinct(read(chain(head, lines), str(path)))
    if not pairs:
        raise PolarityError(f"{path} has no translations. Give a word and its translation a line.")
    return pairs


def _distinct(pairs: Iterable[Pair]) -> list[Pair]:
    plain = ((_plain(word), _plain(translation)) for word, translation in pairs)
    return list(dict.fromkeys(filter(all, plain)))


def _plain(term: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", term).replace("\u2010", "-").lower().split())


def _short_phrases(definition: str, separators: str) -> Iterator[str]:
    for part in re.split(separators, _BRACKETS.sub(" ", _BRACKETS.sub(" ", definition))):
        if 0 < len(part.split()) <= _MAX_WORDS:
            yield part.strip(" !?")


def _cedict_pairs(lines: Iterable[str], name: str) -> Iterator[Pair]:
    for number, line in enumerate(lines, 1):
        if line.startswith("#") or line.isspace():
            continue
        if not (entry := _CEDICT_ENTRY.match(line)):
            raise PolarityError(
                f"{name}, line {number}: {line.strip()[:60]!r} is not a CC-CEDICT entry. Write it "
                "as: traditional simplified [pinyin] /translation/"
            )
        traditional, simplified, _, definition = entry.groups()
        for phrase in _short_phrases(
            re.sub(r"(?<=[/;)])\s*to (?:be )?", "", f"/{definition}"), "[/;]"
        ):
            if not _CEDICT_REMARK.search(phrase):
                yield simplified, phrase
                if traditional != simplified:
                    yield traditional, phrase


def _listed_pairs(lines: Iterator[str], name: str) -> Iterator[Pair]:
    """The first two cells that are filled make a pair. With no other separator, a space is one."""

    def fit(records: list[Record]) -> int:
        return sum(filled(cells) >= 2 for _, cells in records) * 2 // max(len(records), 1)

    has_begun = False
    for number, cells in read_records(lines, name, fit, "\t"):
        if not filled(cells) or cells[0].startswith("#"):
            continue
        words = list(filter(str.strip, cells)) if len(cells) > 1 else cells[0].split()
        if len(cells) > 1 and len(words) == 1:
            continue  # A word that has no translation yet.
        if len(cells) > 1 or len(words) == 2:
            has_begun = True
            yield words[0], words[1]
        elif has_begun or number > 10:  # The first lines may be a title.
            raise PolarityError(
                f"{name}, line {number}: {cells[0][:60]!r} is not a word and its translation. "
                "Put a tab between the two."
            )


def _dictd_pairs(stem: str, encoding: str | None) -> Iterator[Pair]:
    """An entry's first line is its headword, and its senses follow, as in FreeDict."""
    for first, *lines in _dictd_entries(stem, encoding):
        # The index drops the punctuation of headwords, so they are read from the entry.
        headwords = list(_short_phrases(first.split(" /")[0], ","))[:_MAX_HEADWORDS]
        for line in _translation_lines(lines):
            phrases = _short_phrases(line, "[,;]")
            yield from ((word, phrase) for phrase in phrases for word in headwords)


def _translation_lines(lines: list[str]) -> list[str]:
    """The first line of each sense. Those under it define the headword in its own language."""
    lines = [line for line in lines if line.strip() and not _DICTD_REMARK.match(line)]
    if not lines or not _SENSE_NUMBER.match(lines[0]):
        senses = lines[:1]
    else:
        senses = [line[number.end() :] for line in lines if (number := _SENSE_NUMBER.match(line))]
    return [_DEFINITION_NUMBER.sub("", sense) for sense in senses]


def _dictd_entries(stem: str, encoding: str | None) -> Iterator[list[str]]:
    """The lines of each entry, once, however many headwords of the index point at it."""
    data_path = f"{stem}.dict" if Path(f"{stem}.dict").exists() else f"{stem}.dict.dz"
    with open_bytes(data_path) as data_file, open_text(f"{stem}.index", encoding) as index:
        data, seen, n_bytes_read = data_file.read(), set(), 0
        for number, line in enumerate(read_lines(index), 1):
            if line.isspace() or line.startswith(("00database", "00-database")):
                continue
            try:
                start, size = map(_base64, line.rstrip("\n").split("\t")[1:3])
                if (start, size) in seen:
                    continue
                seen.add((start, size))
                n_bytes_read += size
                if max(start + size, n_bytes_read) > len(data):
                    raise ValueError("past the end, or overlapping other entries")
                entry = data[start : start + size].decode(encoding or "utf8")
                first, *rest = entry.strip().splitlines()
            except ValueError as error:
                raise PolarityError(
                    f"{stem}.index, line {number}: this points at no entry of {data_path}. Give "
                    "the two files of one database, and its encoding if that is not UTF-8."
                ) from error
            yield [first, *rest]


def _base64(digits: str) -> int:
    if len(digits) > 10:
        raise ValueError("too large for a place in a file")
    return sum(_DICTD_DIGITS.index(digit) << 6 * i for i, digit in enumerate(reversed(digits)))
