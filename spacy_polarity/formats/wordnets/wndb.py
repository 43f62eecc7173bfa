"""Princeton's database format, WNDB, as its manual pages wndb(5) and cntlist(5) describe it."""

import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from ...errors import PolarityError
from .model import POS, Sense, Synset, Wordnet, as_pairs

_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_REQUIRED = [f"{kind}.{part}" for kind in ("data", "index") for part in _PARTS]
_FILES = {*_REQUIRED, *(f"{part}.exc" for part in _PARTS), "cntlist.rev"}
_SENSE_KEY_POS = dict(zip("12345", "nvara"))
# The pointers that only repeat one of these backwards, such as hyponym, are not kept.
_POINTERS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "=": "attribute",
    "+": "derivation",
    ";c": "domain_topic",
    ";r": "domain_region",
    ";u": "exemplifies",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
_REMEDY = "The wordnet is damaged or cut short. Download it again."


def read_wndb(path: Path) -> Wordnet:
    """Read a folder, or a tar or zip archive, that holds data.noun and its fellows."""
    files = _read_files(path)
    ranks = _read_index(files)
    uses = _read_counts(files)
    synsets: list[Synset] = []
    senses: list[Sense] = []
    places: dict[str, int] = {}
    first_senses = []
    pointers = []
    for part, letter in _PARTS.items():
        for where, line in files.lines(f"data.{part}"):
            try:
                offset, lemmas, fields, definition = _parse_synset(line)
            except (ValueError, IndexError) as error:
                raise files.error(where, "is not a synset") from error
            synset_id = f"{offset}-{letter}"
            place = places[synset_id] = len(synsets)
            synsets.append(Synset(synset_id, POS[letter], definition))
            first_senses.append(len(senses))
            pointers.append((where, fields))
            for lemma in lemmas:
                key = lemma.lower()
                offsets = ranks[letter].get(key, ())
                if offset not in offsets:
                    raise files.error(where, f"has {lemma!r}, which index.{part} lacks")
                rank = offsets.index(offset)
                count = uses.get((key, letter, rank), 0)
                senses.append(Sense(lemma.replace("_", " "), place, rank, count))
    for part, letter in _PARTS.items():
        for lemma, offsets in ranks[letter].items():
            if f"{max(offsets)}-{letter}" not in places:
                raise PolarityError(
                    f"data.{part} in {str(path)!r} lacks synset {max(offsets)}, which "
                    f"index.{part} lists for {lemma!r}. {_REMEDY}"
                )
    if not synsets:
        raise PolarityError(f"There are no synsets in {str(path)!r}. {_REMEDY}")
    first_senses.append(len(senses))

    synset_links: dict[str, list[int]] = defaultdict(list)
    sense_links: dict[str, list[int]] = defaultdict(list)
    for source, (where, fields) in enumerate(pointers):
        for symbol, offset, letter, words in zip(*[iter(fields)] * 4):
            if name := _POINTERS.get(symbol):
                try:
                    target = places[f"{offset}-{'a' if letter == 's' else letter}"]
                    if words == "0000":
                        synset_links[name] += source, target
                        continue
                    for place, number in zip((source, target), divmod(int(words, 16), 256)):
                        members = range(first_senses[place], first_senses[place + 1])
                        sense_links[name].append(members[number - 1])
                except (KeyError, ValueError, IndexError) as error:
                    raise files.error(where, f"points to {offset}, which is missing") from error
    irregular = _read_exceptions(files)
    return Wordnet(synsets, senses, as_pairs(synset_links), as_pairs(sense_links), irregular)


class _Files:
    """The contents of a wordnet's files, by name."""

    def __init__(self, path: Path, contents: Mapping[str, bytes]) -> None:
        self._path = path
        self._contents = contents

    def lines(self, name: str) -> Iterator[tuple[tuple[str, int], str]]:
        """Each line with its place, less the licence at the top, whose lines are indented."""
        text = self._contents.get(name, b"").decode("utf-8-sig", "replace")
        *lines, rest = text.split("\n")
        # A gloss may end anywhere, so only the missing line break shows that it was cut.
        if rest.strip() and name.startswith("data."):
            raise self.error((name, len(lines) + 1), "stops before its end")
        for number, line in enumerate([*lines, rest], 1):
            if line[:1].strip():
                yield (name, number), line

    def error(self, where: tuple[str, int], fault: str) -> PolarityError:
        name, number = where
        return PolarityError(f"Line {number} of {name} in {str(self._path)!r} {fault}. {_REMEDY}")


def _read_files(path: Path) -> _Files:
    folders: dict[PurePosixPath, dict[str, bytes]] = defaultdict(dict)
    try:
        for name, data in _members(path):
            folders[name.parent][name.name] = data
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise PolarityError(f"The archive {str(path)!r} can't be read. {_REMEDY}") from error
    if len(folders) > 1 and PurePosixPath() not in folders:
        found = ", ".join(sorted(map(str, folders)))
        raise PolarityError(f"{str(path)!r} holds several wordnets: {found}. Give one's folder.")
    contents = folders[min(folders)] if folders else {}
    if missing := [name for name in _REQUIRED if name not in contents]:
        raise PolarityError(
            f"The wordnet at {str(path)!r} lacks {', '.join(missing)}. "
            "Give the folder or archive that holds these files."
        )
    return _Files(path, contents)


def _members(path: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    if path.is_dir():
        for file in [*path.glob("*"), *path.glob("*/*")]:
            if file.name in _FILES:
                yield PurePosixPath(file.relative_to(path).as_posix()), file.read_bytes()
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as zipped:
            for name in map(PurePosixPath, zipped.namelist()):
                if name.name in _FILES:
                    yield name, zipped.read(str(name))
    else:
        with tarfile.open(path) as archive:
            for member in archive:
                name = PurePosixPath(member.name)
                if name.name in _FILES and (stream := archive.extractfile(member)):
                    yield name, stream.read()


def _parse_synset(line: str) -> tuple[str, list[str], list[str], str]:
    """RETURNS: The offset, the lemmas, four fields for each pointer, and the definition."""
    head, gloss = line.split("|", 1)
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    n_fields = 4 * int(fields[end])
    pointers = fields[end + 1 : end + 1 + n_fields]
    if len(pointers) != n_fields:
        raise ValueError("too few pointers")
    # An adjective may end in a mark of its position, as "galore(ip)" does.
    lemmas = [
        lemma.rpartition("(")[0] if lemma.endswith(("(a)", "(p)", "(ip)")) else lemma
        for lemma in fields[4:end:2]
    ]
    return fields[0], lemmas, pointers, gloss.partition('"')[0].strip(" ;:\r")


def _read_index(files: _Files) -> dict[str, dict[str, list[str]]]:
    """For each part of speech, each lemma's offsets with the commonest meaning first."""
    index: dict[str, dict[str, list[str]]] = {letter: {} for letter in _PARTS.values()}
    for part, letter in _PARTS.items():
        for where, line in files.lines(f"index.{part}"):
            fields = line.split()
            try:
                offsets = fields[6 + int(fields[3]) :]
                if not offsets or len(offsets) != int(fields[2]):
                    raise ValueError("too few offsets")
            except (ValueError, IndexError) as error:
                raise files.error(where, "is not an index entry") from error
            index[letter][fields[0]] = offsets
    return index


def _read_counts(files: _Files) -> dict[tuple[str, str, int], int]:
    counts = {}
    for where, line in files.lines("cntlist.rev"):
        try:
            key, number, count = line.split()
            lemma, _, codes = key.rpartition("%")
            counts[lemma, _SENSE_KEY_POS[codes[0]], int(number) - 1] = int(count)
        except (ValueError, LookupError) as error:
            raise files.error(where, "is not a sense with its count") from error
    return counts


def _read_exceptions(files: _Files) -> dict[str, str]:
    rows = (line.split() for part in _PARTS for _, line in files.lines(f"{part}.exc"))
    return {row[0].replace("_", " "): row[1].replace("_", " ") for row in rows if len(row) > 1}
