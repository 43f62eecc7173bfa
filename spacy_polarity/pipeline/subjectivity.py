"""The `subjectivity` component."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from ..classifiers.abstaining import SUBJECTIVITY_LABELS
from ..classifiers.calibration import ABSTAIN
from ..classifiers.classifier import Classifier, Prediction, TextClassifier
from ..classifiers.examples import Examples, plain_label
from ..classifiers.learners import Logistic
from ..classifiers.presets import subjectivity_classifier
from ..errors import PolarityError
from ..formats.files import open_bytes
from ..formats.tables.reading import top_category
from ..lang import FOLDER
from .classifier import SUBJECTIVITY_NAMES, Bounds, MessageClassifier

BUNDLED_FILE = "subjectivity.msgpack.gz"
_SENTENCIZER = Sentencizer()


def _is_default(model: TextClassifier) -> bool:
    """Other features or a recall need training, and the bundled model would ignore them."""
    return (
        isinstance(model, Classifier)
        and isinstance(model.learner, Logistic)
        and model.features.keys() == subjectivity_classifier().features.keys()
        and model.recall is None
    )


class Subjectivity(MessageClassifier):
    """Tells opinion from fact in each sentence. A Doc gets the mean of its sentences."""

    prefix = "subjectivity"
    _example_cats = {"subjective": 1.0, "objective": 0.0}
    _blank_probabilities = (1.0, 0.0)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(SUBJECTIVITY_LABELS)

    def _available(self) -> TextClassifier | None:
        """Load the bundled model at first use: a saved or trained pipeline never needs it."""
        path = FOLDER / self.lang / BUNDLED_FILE
        if self._trained is None and _is_default(self.untrained) and path.exists():
            with open_bytes(path) as file:
                self.from_bytes(file.read())
        return super()._available()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._available()
        return super().to_bytes()

    def _gold_label(self, cats: Mapping[str, float], others: list) -> str | None:
        names = {key: SUBJECTIVITY_NAMES.get(plain_label(key)) for key in cats}
        return top_category({name: cats[key] for key, name in names.items() if name})

    def _checked_labels(self, examples: Examples) -> list[str]:
        labels = [SUBJECTIVITY_NAMES.get(label, label) for label in examples.labels]
        if unknown := sorted(set(labels) - set(self.labels)):
            raise PolarityError(
                f"{unknown[0]!r} is not a label of subjectivity. Use subjective and objective, or "
                "train a message_classifier, which takes any labels."
            )
        return labels

    def score_texts(self, texts: Iterable[Any]) -> np.ndarray:
        """The probability that each string, taken as one sentence, is subjective."""
        return self.predict_texts(texts)[:, 1]

    def _sentences(self, doc: Doc) -> Iterable[Span]:
        if doc.has_annotation("SENT_START"):
            spans = list(doc.sents)
        else:
            # The model is trained on sentences, and any long text would look subjective to it.
            starts = np.flatnonzero(_SENTENCIZER.predict([doc])[0]).tolist()
            spans = [doc[start:end] for start, end in pairwise([*starts, len(doc)])]
        return [span for span in spans if len(span) > 1 or not span[0].is_space]

    def _classify(self, texts: list[str], bounds: list[Bounds]) -> Prediction:
        parts = [text[start:end] for text, each in zip(texts, bounds) for start, end in each]
        probabilities, choices = self._predict(parts)
        owners = np.arange(len(texts)).repeat(list(map(len, bounds)))
        sizes = np.array(list(map(len, parts)), float)

        def means(values: np.ndarray) -> np.ndarray:
            totals = np.bincount(owners, sizes, len(texts))
            return np.bincount(owners, sizes * values, len(texts)) / np.maximum(totals, 1)

        scores = means(probabilities[:, 1])
        # A Doc has the likelier label, provided that one of its sentences has it.
        labels = (scores > 0.5).astype(int)
        labels[means(choices == labels[owners]) == 0] = ABSTAIN
        return Prediction(
            np.vstack([np.column_stack([1 - scores, scores]), probabilities]),
            np.concatenate([labels, choices]),
        )
