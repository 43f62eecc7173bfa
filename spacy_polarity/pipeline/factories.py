"""The entry points of the components.

spaCy imports this module for every pipeline that anyone makes, so the components themselves are
imported only when they are added.
"""

from collections.abc import Callable, Iterable
from typing import Any

import spacy
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.training import Example

from .annotations import register_extensions

# Docs loaded from a DocBin need the extensions, even in a process that has no component.
register_extensions()


@Language.factory(
    "polarity",
    assigns=[
        "token._.polarity_score",
        "doc._.polarity_score",
        "doc._.polarity_label",
        "doc._.polarity_explanation",
    ],
    default_config={"overrides": [], "scorer": {"@scorers": "spacy_polarity.PolarityScorer.v1"}},
    default_score_weights={
        "polarity_macro_f1": 1.0,
        "polarity_accuracy": 0.0,
        "polarity_sign_error": None,
        "polarity_confusion": None,
    },
)
def make_polarity(nlp: Language, name: str, overrides: list, scorer: Callable | None) -> Pipe:
    from .polarity import Polarity

    return Polarity(nlp.lang, name, overrides=overrides, scorer=scorer)


@spacy.registry.scorers("spacy_polarity.PolarityScorer.v1")
def make_polarity_scorer() -> Callable[[Iterable[Example]], dict[str, Any]]:
    from .polarity import score_examples

    return score_examples
