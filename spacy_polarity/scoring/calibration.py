"""From a text's totals to its label, the confidence in that label, and its density."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly

from .aggregate import DOUBT, LABELS, Totals

DEFAULT_FILE = Path(__file__).with_name("calibration.json")
_LABELS = np.array(LABELS, object)


class Calibration(NamedTuple):
    """The neutral band, and a logistic regression for the chance that each label is right.

    low, high: A score up to `low` is negative, and one from `high` positive.
    coefficients: For each label in turn, one for each of `confidence_features`.
    """

    low: float
    high: float
    coefficients: Sequence[float]

    def classes(self, scores: Any) -> Any:
        """Each score's place in LABELS."""
        return 1 + (scores >= self.high) * 1 - (scores <= self.low)

    def labels(self, scores: np.ndarray) -> np.ndarray:
        """Each score's label, and None for NaN."""
        labels = _LABELS[self.classes(scores)]
        labels[np.isnan(scores)] = None
        return labels

    def confidence(self, totals: Totals, n_words: Any) -> Any:
        weights = np.array(self.coefficients).reshape(len(LABELS), -1)[self.classes(totals.score)]
        log_odds = (weights * confidence_features(totals, n_words)).sum(axis=-1)
        # Rounded, so that floats and arrays agree.
        return np.rint(1e4 / (1 + np.exp(-log_odds))) / 1e4


@cache
def default_calibration() -> Calibration:
    """That of a lexicon without a context, measured on the English one."""
    return calibration_from(srsly.read_json(DEFAULT_FILE))


def calibration_from(stored: Any) -> Calibration:
    low, high, coefficients = stored
    return Calibration(low, high, tuple(coefficients))


def confidence_features(totals: Totals, n_words: Any) -> np.ndarray:
    size, mass = abs(totals.score), totals.praise + totals.blame
    one_sidedness = abs(totals.praise - totals.blame) / (mass + DOUBT)
    # Beyond a long review, more text says no more of how often a label is right.
    length, mass = np.log1p(np.minimum(n_words, 400)), np.log1p(np.minimum(mass, 20))
    # Past a sentence or two, few texts are neutral.
    beyond = np.maximum(length - 3.5, 0)
    return np.array([size**0, size, one_sidedness, mass, length, beyond]).T


def density_of(totals: Totals, n_words: Any) -> Any:
    """The net contribution per 100 words. A text of symbols alone counts as one word."""
    return np.rint(100 * (totals.praise - totals.blame) / (n_words + (n_words == 0)) * 1e8) / 1e8
