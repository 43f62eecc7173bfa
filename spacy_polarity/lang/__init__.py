"""The bundled languages. Each is a folder of data; `xx` holds what they share."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import srsly
from spacy.util import get_lang_class

from ..errors import PolarityError
from ..lexicon import Lexicon, unpack
from ..model import Model
from ..scoring.attribution import pack_attribution
from ..scoring.calibration import calibration_from
from ..scoring.context import Context
from ..scoring.grammar import Grammar, read_config
from ..scoring.tables import Tables
from ..scoring.text.chunks import Records

FOLDER = Path(__file__).parent
CONTEXT_FILE, COMPILED_FILE = "context.msgpack.gz", "compiled.msgpack.gz"
TOWARD_FILE = FOLDER / "xx" / "toward.json"
_GRAMMAR_FILES = ("shifters.cfg", "spelling.cfg", "letters.cfg", "misspellings.cfg")
_LEARNED_FILES = ("multipliers.cfg", "lexicon.tsv", CONTEXT_FILE, TOWARD_FILE.name)
_SOURCES = (*_GRAMMAR_FILES, *_LEARNED_FILES, "words.txt", "clauses.cfg")


def supported_languages() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/lexicon.tsv"))


def bundled_model(lang: str, *, context: bool = True) -> Model:
    """Load the language's Model, with its compiled tables unless a file was edited since."""
    path = FOLDER / lang / COMPILED_FILE
    compiled = read_packed(path) if path.is_file() else {}
    if compiled.get("sources") != checksum_of_sources(lang):
        model = Model(lang, bundled_lexicon(lang), bundled_grammar(lang))
        model = model.replace(attribution=attribution_of(model))
        return _with_context(model) if context else model
    model = Model.from_dict(compiled["model"])
    model = _with_context(model) if context else model
    scorer = vars(model)["scorer"] = model.compile(Tables.from_dict(compiled["tables"]))
    scorer.encode.table.preload(compiled["chunks"], Records(*compiled["records"]))
    return model


def as_model(lang: str, trained: Model | Mapping[str, float]) -> Model:
    """Give a bare lexicon the language's grammar. A Model stays as it is."""
    if isinstance(trained, Model):
        return trained
    return Model(lang, Lexicon.of(trained), bundled_grammar(lang))


def bundled_lexicon(lang: str) -> Lexicon:
    # The readers take a while to import, and a compiled language needs none.
    from ..formats.lexicons import read_lexicon

    if lang not in supported_languages():
        raise PolarityError(
            f"There is no bundled lexicon for the language {lang!r}, only for "
            f"{', '.join(supported_languages())}. Give the component one with "
            "`polarity.lexicon = ...`, or build one as docs/new-language.md shows."
        )
    return read_lexicon(FOLDER / lang / "lexicon.tsv", encoding="utf8")


def bundled_grammar(lang: str, *, fitted: bool = True) -> Grammar:
    """Read the language's grammar. One with no folder still has punctuation and capitals.

    fitted: Whether to use the multipliers that were fitted with the English lexicon.
    """
    names = [*_GRAMMAR_FILES, "multipliers.cfg"] if fitted else _GRAMMAR_FILES
    files = [FOLDER / code / name for code in ("xx", lang) for name in names]
    words = FOLDER / lang / "words.txt"
    return Grammar.read(files, words.read_text("utf8") if words.exists() else "")


def attribution_of(model: Model) -> str:
    """The Model's attribution or, if it has none, the bundled one for its language."""
    return model.attribution or pack_attribution(
        clause_words(model.lang, model.grammar), model.grammar, json.loads(TOWARD_FILE.read_bytes())
    )


def clause_words(lang: str, grammar: Grammar) -> dict[str, str]:
    """The patterns of each kind of word. The grammar's boundaries stand in for a missing file."""
    config = read_config(FOLDER / code / "clauses.cfg" for code in ("xx", lang))
    boundaries = {"link": "phrase", "concession": "clause", "contrast": "statement"}
    fallback = {kind: "|".join(grammar.boundaries[name]) for kind, name in boundaries.items()}
    # Each symbol is listed last, and so keeps its own kind.
    words = dict(config["words"]) if "words" in config else fallback
    return words | {f"{kind} symbols": symbols for kind, symbols in config["symbols"].items()}


@cache
def stop_words(lang: str) -> frozenset[str]:
    """spaCy's function words for the language, or none if spaCy lacks it."""
    try:
        return frozenset(get_lang_class(lang).Defaults.stop_words)
    except ImportError:
        return frozenset()


def checksum_of_sources(lang: str) -> str:
    """A digest of the files that a language's tables are compiled from."""
    digest = hashlib.sha256()
    for path in (FOLDER / code / name for code in ("xx", lang) for name in _SOURCES):
        if path.is_file():
            # Git may change the line ends of text files.
            digest.update(path.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()


def write_packed(stored: Mapping[str, Any], path: Path) -> None:
    scratch = path.with_suffix(".part")
    scratch.write_bytes(gzip.compress(srsly.msgpack_dumps(stored), mtime=0))
    scratch.replace(path)


def read_packed(path: Path) -> dict[str, Any]:
    return unpack(f"file {path}", gzip.decompress(path.read_bytes()))


def _with_context(model: Model) -> Model:
    path = FOLDER / model.lang / CONTEXT_FILE
    if not path.is_file():
        return model
    stored = read_packed(path)
    context, calibration = Context.from_dict(stored), calibration_from(stored["calibration"])
    return model.replace(context=context, calibration=calibration)
