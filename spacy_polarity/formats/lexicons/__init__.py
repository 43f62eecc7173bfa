"""Lexicon and seed files: our editable TSV, any table of ratings, and published lexicons."""

from .reading import LEXICON_FORMATS, read_lexicon
from .writing import write_lexicon

__all__ = ["LEXICON_FORMATS", "read_lexicon", "write_lexicon"]
