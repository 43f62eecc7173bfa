"""Fast, explained sentiment scores for spaCy, from lexicons that you can train."""

from . import registry
from .errors import ConvergenceWarning, PolarityError
from .lexicon import Entry, Lexicon

__all__ = ["ConvergenceWarning", "Entry", "Lexicon", "PolarityError", "registry"]
