"""Metrics for a lexicon used as a classifier of sentences or longer texts."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

import numpy as np
from wasabi import table

from ..errors import PolarityError
from ..scoring.aggregate import LABELS, THRESHOLD

_ALIGNS: Final = ("l", "r", "r", "r")
_METRICS = {"sign_error": "Sign error", "accuracy": "Accuracy", "macro_f1": "Macro-F1"}


def evaluate_scores(
    scores: Sequence[float] | np.ndarray, labels: Sequence[str], threshold: float = THRESHOLD
) -> dict[str, Any]:
    """Compare scores with gold labels. Scores nearer to 0 than `threshold` are neutral.

    sign_error: The mean of the error rates on positive and on negative texts, where a score of
        exactly 0 is half wrong. None if every text is neutral.
    macro_f1: The mean F1 of the classes that the gold labels use.
    confusion: The count for each gold label and then each predicted one.
    """
    if unknown := set(labels) - set(LABELS):
        raise PolarityError(f"{unknown.pop()!r} is not a label. Use {', '.join(LABELS)}.")
    scores = np.asarray(scores, float)
    if len(scores) != len(labels) or not len(scores) or np.isnan(scores).any():
        raise PolarityError(
            f"There are {np.isfinite(scores).sum()} scores for {len(labels)} labels. "
            "Give at least one labelled text, and a score for each."
        )
    gold = np.array([LABELS.index(label) for label in labels])
    predicted = 1 + (scores >= threshold) - (scores <= -threshold)
    # `spacy evaluate` must work without extras, so this doesn't use scikit-learn.
    confusion = np.bincount(3 * gold + predicted, minlength=9).reshape(3, 3)
    support = confusion.sum(axis=1)
    present = support.nonzero()[0]
    f1 = 2 * confusion.diagonal()[present] / (support + confusion.sum(axis=0))[present]
    errors = (1 - np.sign(scores) * (gold - 1)) / 2
    class_errors = [errors[gold == side].mean() for side in (0, 2) if support[side]]
    return {
        "texts": len(gold),
        "sign_error": float(np.mean(class_errors)) if class_errors else None,
        "accuracy": float(confusion.trace() / len(gold)),
        "macro_f1": float(f1.mean()),
        "confusion": {
            label: dict(zip(LABELS, row)) for label, row in zip(LABELS, confusion.tolist())
        },
    }


def format_report(results: Mapping[str, Mapping[str, Any]]) -> str:
    """A table of the metrics of some named tools, and a confusion table for each."""
    rows = [
        [name, *("-" if result[key] is None else f"{result[key]:.3f}" for key in _METRICS)]
        for name, result in results.items()
    ]
    tables = [table(rows, header=["", *_METRICS.values()], divider=True, aligns=_ALIGNS)]
    for name, result in results.items():
        counts = [[gold, *row.values()] for gold, row in result["confusion"].items()]
        header = [f"{name}: gold \\ predicted", *LABELS]
        tables.append(table(counts, header=header, divider=True, aligns=_ALIGNS, max_col=80))
    return "".join(tables)
