"""Metrics for a classifier, which may abstain."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import srsly
from wasabi import table

from ..formats.files import write_whole


def evaluate_choices(
    choices: np.ndarray, gold: np.ndarray, classes: Sequence[str]
) -> dict[str, float]:
    """Compare numbers of classes. A choice below 0 is no answer: it lowers only the recall.

    precision, recall, macro_f1: Means over the classes that the gold labels use.
    polar_f1: SemEval's score, the mean F1 of "positive" and "negative", if those are classes.
    """
    right, chosen, support = (
        np.bincount(numbers, minlength=len(classes))
        for numbers in (gold[choices == gold], choices[choices >= 0], gold)
    )
    f1, present = 2 * right / np.maximum(chosen + support, 1), support > 0
    metrics = {
        "accuracy": right.sum() / len(gold),
        "precision": (right / np.maximum(chosen, 1))[present].mean(),
        "recall": (right[present] / support[present]).mean(),
        "macro_f1": f1[present].mean(),
    }
    if {"positive", "negative"} <= set(classes):
        metrics["polar_f1"] = f1[np.isin(classes, ["positive", "negative"])].mean()
    return {name: float(value) for name, value in metrics.items()}


def calibration_error(probabilities: np.ndarray, gold: np.ndarray, n_bins: int = 10) -> float:
    """The mean gap between the chosen class's probability and how often it is right (ECE)."""
    confidences = probabilities.max(axis=1)
    gaps = confidences - (probabilities.argmax(axis=1) == gold)
    return float(abs(np.bincount((confidences * n_bins).astype(int), gaps)).sum() / len(gold))


def write_report(results: Mapping[str, Mapping[str, float]], path: str | Path) -> str:
    """Save the metrics of some named runs as JSON, and return them as a table of percentages."""
    with write_whole(path) as scratch:
        srsly.write_json(scratch, results)
    columns = list(dict.fromkeys(name for metrics in results.values() for name in metrics))
    rows = [
        [run, *(f"{100 * metrics[name]:.2f}" if name in metrics else "" for name in columns)]
        for run, metrics in results.items()
    ]
    return table(rows, header=["", *columns], divider=True, max_col=60)
