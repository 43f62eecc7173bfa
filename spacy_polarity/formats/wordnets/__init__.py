"""Readers of wordnets: WNDB, WN-LMF and Open Multilingual Wordnet tab files."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from ...errors import PolarityError
from ..files import existing_path
from .lmf import read_lmf
from .model import Sense, Synset, Wordnet
from .omw import read_omw
from .wndb import read_wndb

__all__ = ["Sense", "Synset", "Wordnet", "read_wordnet"]


def read_wordnet(path: str | Path | None, lemmas: Sequence[str | Path] = ()) -> Wordnet:
    """Read a wordnet.

    path: A WNDB folder or archive, a WN-LMF file (.xml) or an OMW file (.tab).
    lemmas: OMW files whose words replace those of `path`, which must then be WordNet 3.0.
    """
    if not path:
        raise PolarityError("No wordnet was given. Pass its folder, as in --paths.wordnet DIR.")
    path = existing_path(path, "wordnet").resolve()
    files = sorted([*path.glob("*"), *path.glob("*/*")]) if path.is_dir() else [path]
    wordnet = _read(path, tuple((s.st_mtime_ns, s.st_size) for s in map(Path.lstat, files)))
    return read_omw(map(existing_path, lemmas), wordnet) if lemmas else wordnet


# Several parts of one config read the same wordnet. `stamps` changes when its files do.
@lru_cache(maxsize=1)
def _read(path: Path, stamps: tuple) -> Wordnet:
    suffixes = path.name.lower().split(".")[1:][-2:] if path.is_file() else []
    if "xml" in suffixes:
        return read_lmf(path)
    if "tab" in suffixes:
        return read_omw([path])
    return read_wndb(path)
