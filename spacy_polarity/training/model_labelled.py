"""The few entries of a bundled lexicon that a model wrote: emoji, idioms and neutral words."""

from ..lang import FOLDER
from ..lexicon import Entry, Lexicon
from ..scoring.grammar import expand, read_config


def read_model_labelled(lang: str) -> Lexicon:
    """The shared entries and the language's own. Confidence 1 keeps fitting from moving them."""
    entries = []
    for code in ("xx", lang):
        config = read_config([FOLDER / code / "model_labelled.cfg"])
        for section in config.sections():
            for key, patterns in config[section].items():
                weight = float(key) if section == "weights" else 0.0
                entries += [Entry(term, weight, confidence=1.0) for term in expand(patterns)]
    return Lexicon(entries)
