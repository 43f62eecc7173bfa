"""The bundled languages. Each is a folder of data; `xx` holds what they share."""

from pathlib import Path

from ..errors import PolarityError
from ..formats.lexicons import read_lexicon
from ..lexicon import Lexicon
from ..scoring.grammar import Grammar

FOLDER = Path(__file__).parent
_WRITTEN_FILES = ("shifters.cfg", "spelling.cfg", "letters.cfg")


def supported_languages() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/lexicon.tsv"))


def bundled_lexicon(lang: str) -> Lexicon:
    if lang not in supported_languages():
        raise PolarityError(
            f"There is no bundled lexicon for the language {lang!r}, only for "
            f"{', '.join(supported_languages())}. Give the component one with "
            "`polarity.lexicon = ...`, or build one as docs/new-language.md shows."
        )
    return read_lexicon(FOLDER / lang / "lexicon.tsv")


def bundled_grammar(lang: str, *, fitted: bool = True) -> Grammar:
    """The language's grammar. One with no folder still has punctuation and capitals.

    fitted: Whether to use the multipliers that were fitted with the bundled lexicon.
    """
    names = [*_WRITTEN_FILES, "multipliers.cfg"] if fitted else _WRITTEN_FILES
    files = [FOLDER / code / name for code in ("xx", lang) for name in names]
    words = FOLDER / lang / "words.txt"
    return Grammar.read(files, words.read_text("utf8") if words.exists() else "")
