"""The few entries of a bundled lexicon that a model wrote: emoji, idioms and neutral words."""

from collections.abc import Iterator

from ..lexicon import Entry, Lexicon
from ..scoring.grammar import expand, read_config
from . import FOLDER


def read_model_labelled(lang: str) -> Lexicon:
    """The shared entries and the language's own. Confidence 1 keeps fitting from moving them."""
    return Lexicon(
        Entry(term, float(key) if section in ("weights", "senses") else 0.0, pinned=True)
        for section, key, term in _terms(lang)
        if section != "topics"
    )


def read_topics(lang: str) -> list[str]:
    """Words that are no opinions whatever their translations suggest. Fitting may move them."""
    return [term for section, _, term in _terms(lang) if section == "topics"]


def read_identities(lang: str) -> list[str]:
    """Words for nationality, religion, race, gender, sexuality, disability, age and kin."""
    return [term for _, key, term in _terms(lang) if key == "identities"]


def read_connotations() -> dict[str, list[str]]:
    """English words that are no opinions, under "pleasant", "unpleasant" and "impartial"."""
    files = (FOLDER / "en" / name for name in ("model_labelled.cfg", "connotations.cfg"))
    return {kind: expand(words) for kind, words in read_config(files)["connotations"].items()}


def _terms(lang: str) -> Iterator[tuple[str, str, str]]:
    for code in ("xx", lang):
        config = read_config([FOLDER / code / "model_labelled.cfg"])
        for section in config.sections():
            for key, patterns in config[section].items():
                yield from ((section, key, term) for term in expand(patterns))
