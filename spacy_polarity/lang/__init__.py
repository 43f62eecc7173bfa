"""The bundled languages. Each is a folder of data; `xx` holds what they share."""

from pathlib import Path

from ..errors import PolarityError
from ..formats.lexicons import read_lexicon
from ..lexicon import Lexicon
from ..scoring.grammar import Grammar

FOLDER = Path(__file__).parent
_GRAMMAR_FILES = ("shifters.cfg", "spelling.cfg", "letters.cfg", "multipliers.cfg")


def supported_languages() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/lexicon.tsv"))


def bundled_lexicon(lang: str) -> Lexicon:
    if lang not in supported_languages():
        raise PolarityError(
            f"There is no bundled lexicon for the language {lang!r}, only for "
            f"{', '.join(supported_languages())}. Give the component one with "
            "`polarity.lexicon = ...`, or train one as docs/induction.md shows."
        )
    return read_lexicon(FOLDER / lang / "lexicon.tsv")


def bundled_grammar(lang: str) -> Grammar:
    """The language's grammar. One with no folder still has punctuation, capitals and emoji."""
    files = [FOLDER / code / name for code in ("xx", lang) for name in _GRAMMAR_FILES]
    words = FOLDER / lang / "words.txt"
    return Grammar.read(files, words.read_text("utf8") if words.exists() else "")
