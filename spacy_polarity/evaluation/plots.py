"""Plots of word-level results. Each function returns a matplotlib Figure."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import import_extra
from ..formats.files import write_whole
from .words import Comparison


def plot_roc(words: Comparison) -> Any:
    """Each polarity against the rest."""
    figure, axes = _figure("False positive rate", "True positive rate")
    for name, sign in (("positive", 1), ("negative", -1)):
        is_target = sign * words.gold > 0
        if is_target.any() and not is_target.all():
            _, levels = np.unique(-sign * words.weights, return_inverse=True)
            counts = (np.bincount(levels, side).cumsum() for side in (~is_target, is_target))
            axes.plot(*(np.append(0, count / count[-1]) for count in counts), label=name)
    axes.plot([0, 1], [0, 1], ":", color="grey", label="chance")
    axes.legend()
    return figure


def plot_precision(words: Comparison) -> Any:
    """The share of right signs among the most confident words."""
    figure, axes = _figure("Rank by confidence", "Precision")
    for name, sign in (("all", None), ("positive", 1), ("negative", -1)):
        credit = words.credit(sign)
        ranks = np.arange(1, len(credit) + 1)
        axes.plot(ranks, credit.cumsum() / ranks, label=name)
    axes.legend()
    return figure


def plot_magnetization(tried: Sequence[Mapping[str, float]]) -> Any:
    """tried: A "beta" and a "magnetization" for each run, as in the meta["tried"] of a spin model's
    lexicon. An "accuracy" is drawn too.
    """
    figure, axes = _figure("Beta", "")
    for name in ("magnetization", "accuracy"):
        if name in tried[0]:
            axes.plot(*zip(*((run["beta"], run[name]) for run in tried)), "o-", label=name)
    axes.legend()
    return figure


def save_plot(figure: Any, path: str | Path) -> None:
    with write_whole(path) as scratch:
        figure.savefig(scratch, dpi=150)


def _figure(x_label: str, y_label: str) -> tuple[Any, Any]:
    figure = import_extra("matplotlib.figure", "plot").Figure((5, 4), layout="constrained")
    axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
    axes.grid(alpha=0.3)
    return figure, axes
