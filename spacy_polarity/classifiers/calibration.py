"""From a learner's scores to probabilities, and from those to a choice that may be no answer."""

import numpy as np
from scipy.special import log_softmax

from ..errors import PolarityError

# As a choice of class, this is no answer.
ABSTAIN = -1


def fit_sharpness(scores: np.ndarray, gold: np.ndarray) -> float:
    """The factor on held-out scores whose softmax fits best (temperature scaling).

    One factor for all classes leaves the learner's choices as they are.
    """
    from scipy.optimize import minimize_scalar  # Slow to import, and not needed to predict.

    n_texts, n_classes = scores.shape
    # As in Platt scaling, so that a few easy examples don't give certainty.
    targets = (np.eye(n_classes)[gold] * n_texts + 1) / (n_texts + n_classes)

    def loss(log_factor: float) -> float:
        return -(targets * log_softmax(np.exp(log_factor) * scores, axis=1)).sum()

    return float(np.exp(minimize_scalar(loss, bounds=(-6, 6), method="bounded").x))


def confidence_for_recall(probabilities: np.ndarray, gold: np.ndarray, recall: float) -> float:
    """The highest floor on the chosen class's probability that leaves this macro recall."""
    confidences = probabilities.max(axis=1)
    gains = (probabilities.argmax(axis=1) == gold) / np.bincount(gold)[gold]
    order = np.argsort(-confidences)
    recalls = gains[order].cumsum() / probabilities.shape[1]
    if recalls[-1] < recall - 1e-9:
        raise PolarityError(
            f"recall is {recall}, and answering every text gives {recalls[-1]:.2f}. Set it lower."
        )
    return float(confidences[order[recalls.searchsorted(recall - 1e-9)]])
