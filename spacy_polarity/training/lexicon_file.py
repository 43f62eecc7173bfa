"""A lexicon from a file, to score with as it is."""

from pathlib import Path

from ..formats.lexicons import read_lexicon
from ..lexicon import Lexicon
from ..registry import polarity_lexicons


@polarity_lexicons("spacy_polarity.LexiconFile.v1")
def lexicon_file(
    path: str | Path,
    format: str | None = None,
    term_column: str | None = None,
    rating_column: str | None = None,
    scale: str | list[float] | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """Our TSV, a published lexicon or any table of ratings. The settings are `read_lexicon`'s."""
    return read_lexicon(
        path,
        format,
        term_column=term_column,
        rating_column=rating_column,
        scale=scale,
        encoding=encoding,
    )
