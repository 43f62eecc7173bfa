"""The one function from a span's contributions to its score, and from a score to its label."""

from collections.abc import Iterable
from typing import Any

import numpy as np

LABELS = ("negative", "neutral", "positive")
# Scores nearer to 0 than this are neutral.
THRESHOLD = 0.1


def _score(net: Any, opposed: Any, peak: Any) -> Any:
    """How one-sided the text is, times how strong its strongest word is. Takes floats or arrays.

    net: The sum of the contributions.
    opposed: The total size of those on the losing side.
    peak: The size of the largest on the winning side. It caps the score, so that no number of mild
        words outscores a strong one.
    """
    return net / (abs(net) + opposed / 2 + 0.25) * peak / (1 + peak * peak) ** 0.5


def score_of(contributions: Iterable[float]) -> float:
    praise = blame = best = worst = 0.0
    for contribution in contributions:
        if contribution > 0:
            praise, best = praise + contribution, max(best, contribution)
        elif contribution:
            blame, worst = blame - contribution, max(worst, -contribution)
    return _round(_score(praise - blame, min(praise, blame), best if praise > blame else worst))


def scores_of(contributions: np.ndarray, texts: np.ndarray, n_texts: int) -> np.ndarray:
    """`score_of` for a batch. `texts` holds the number of each contribution's text."""
    if n_texts == 1:
        # A few floats take less time than the calls to NumPy would.
        return np.array([score_of(contributions.tolist())])
    sides = 2 * texts + (contributions < 0)
    sizes = abs(contributions)
    totals = np.bincount(sides, sizes, 2 * n_texts)
    peaks = np.zeros(2 * n_texts)
    np.maximum.at(peaks, sides, sizes)
    praise, blame = totals[::2], totals[1::2]
    peak = np.where(praise > blame, peaks[::2], peaks[1::2])
    return _round(_score(praise - blame, np.minimum(praise, blame), peak))


def _round(score: Any) -> Any:
    """To ten decimals, so that floats and arrays agree and terms that cancel give exactly 0."""
    return (score * 1e10 + 0.5) // 1 / 1e10


def label_of(score: float) -> str:
    return LABELS[(score >= THRESHOLD) + 1 - (score <= -THRESHOLD)]
