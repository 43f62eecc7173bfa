"""Opening users' text files, and writing output whole or not at all."""

import gzip
import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import charset_normalizer

from ..errors import PolarityError


def existing_path(path: str | Path, what: str = "file") -> Path:
    if not Path(path).exists():
        raise PolarityError(f"There is no {what} at {str(path)!r}. Check the path.")
    return Path(path)


def open_text(path: str | Path, encoding: str | None = None) -> TextIO:
    """Open a text file, gzipped or not, in the encoding that it was saved in."""
    path = existing_path(path)
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    return io.StringIO(str(charset_normalizer.from_bytes(data, cp_isolation=encodings).best()))


@contextmanager
def write_whole(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path, which becomes `path` only if the block ends without an error."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        scratch = Path(folder) / path.name
        yield scratch
        scratch.replace(path)
