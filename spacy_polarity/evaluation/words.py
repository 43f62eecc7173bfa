"""Metrics for a lexicon against a gold lexicon, word by word."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import kendalltau, rankdata
from wasabi import table

from ..errors import PolarityError, check_range
from ..lexicon import Entry, Lexicon
from ..progress import progress

TOP = (100, 500, 1000, 2000, 3000)


class Comparison(NamedTuple):
    """One value for each gold word, with the words that the lexicon is surest of first.

    gold: 0 for a neutral word. weights: 0 for a word that the lexicon lacks.
    """

    gold: np.ndarray
    weights: np.ndarray

    def credit(self, predicted_sign: int | None = None) -> np.ndarray:
        """1 for each right sign, 0 for a wrong one and 0.5 for none, over the polar gold words.

        predicted_sign: Instead, whether each word that the lexicon gives this sign has it.
        """
        if predicted_sign is not None:
            return np.sign(self.gold[np.sign(self.weights) == predicted_sign]) == predicted_sign
        return ((1 + np.sign(self.gold) * np.sign(self.weights)) / 2)[self.gold != 0]


def compare(
    lexicon: Mapping[str, float],
    gold: Mapping[str, float],
    exclude: Iterable[str] | None = None,
    neutral: float = 0.0,
) -> Comparison:
    """Line up the gold words with the lexicon's weights.

    exclude: Words to leave out. By default, the seeds of an induced lexicon.
    neutral: A gold weight no larger than this in size is neutral.
    """
    check_range("neutral", neutral, 0)
    lexicon = Lexicon.of(lexicon)
    left_out = set(map(str.lower, lexicon.meta.get("seeds", ()) if exclude is None else exclude))
    rows = []
    for word, rating in sorted(Lexicon.of(gold).items()):
        if word.lower() not in left_out:
            term = word if word in lexicon else word.lower()
            entry = lexicon.entry(term) if term in lexicon else Entry(term, 0.0)
            confidence = abs(entry.weight) if entry.confidence is None else entry.confidence
            rows.append((rating * (abs(rating) > neutral), entry.weight, confidence))
    ratings, weights, confidences = np.array(rows).reshape(-1, 3).T
    if not ratings.any():
        raise PolarityError(
            "The gold has no positive or negative word besides the seeds. Add some."
        )
    order = np.lexsort((-abs(weights), -confidences))
    return Comparison(ratings[order], weights[order])


def evaluate_words(
    lexicon: Mapping[str, float],
    gold: Mapping[str, float],
    exclude: Iterable[str] | None = None,
    neutral: float = 0.0,
    top: Sequence[int] = TOP,
) -> dict[str, Any]:
    """Measure a lexicon. A metric that the gold can't support is None. See `compare`.

    accuracy: The share of polar gold words with the right sign. A missing or zero word counts half.
    top, top_positive, top_negative: For each k, the accuracy on the k most confident gold words,
        and the precision of the k most confident that the lexicon gives each sign.
    auc_positive, auc_negative: The area under the ROC curve of one polarity against the rest.
    kendall_tau: Among the pairs that the gold orders, the share in order less the share reversed.
    kendall_distance: The share reversed, where a tie counts half.
    """
    words = compare(lexicon, gold, exclude, neutral)
    tau = _kendall_tau(words.gold, words.weights)
    return {
        "words": len(words.gold),
        "coverage": float((words.weights != 0).mean()),
        "accuracy": float(words.credit().mean()),
        "auc_positive": _auc(words.gold > 0, words.weights),
        "auc_negative": _auc(words.gold < 0, -words.weights),
        "kendall_tau": tau,
        "kendall_distance": None if tau is None else (1 - tau) / 2,
        "top": _top(words.credit(), top),
        "top_positive": _top(words.credit(1), top),
        "top_negative": _top(words.credit(-1), top),
    }


def cross_validate(
    induce: Callable[[Mapping[str, float]], Mapping[str, float]],
    gold: Mapping[str, float],
    folds: int = 10,
    random_seed: int = 0,
) -> Lexicon:
    """Each gold word's entry in a lexicon that was induced with the other folds as its seeds.

    induce: Makes a lexicon from seeds. Pass the result to `evaluate_words`.
    """
    words = sorted({word.lower() for word in gold})
    check_range("folds", folds, 2, len(words), integer=True)
    fold_of = dict(zip(words, np.random.default_rng(random_seed).permutation(len(words)) % folds))
    entries = []
    for fold in progress(range(folds), desc="Cross-validating"):
        lexicon = Lexicon.of(induce({w: gold[w] for w in gold if fold_of[w.lower()] != fold}))
        entries += [lexicon.entry(w) for w in words if fold_of[w] == fold and w in lexicon]
    return Lexicon(entries)


def format_report(result: Mapping[str, Any]) -> str:
    names = {
        "coverage": "Coverage",
        "accuracy": "Accuracy",
        "auc_positive": "AUC, positive",
        "auc_negative": "AUC, negative",
        "kendall_tau": "Kendall's tau",
        "kendall_distance": "Kendall's distance",
    }
    rows = [("Gold words", f"{result['words']:,}")]
    rows += [(name, _figure(result[key])) for key, name in names.items()]
    columns = [result[key] for key in ("top", "top_positive", "top_negative")]
    tops = [(f"{k:,}", *(_figure(column.get(k)) for column in columns)) for k in result["top"]]
    header = ("Most confident", "Accuracy", "Positive", "Negative")
    ranked = table(tops, header=header, divider=True, aligns=("r",) * 4) if tops else ""
    return table(rows, aligns=("l", "r")) + ranked


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def _top(credit: np.ndarray, sizes: Sequence[int]) -> dict[int, float]:
    for size in sizes:
        check_range("top", size, 1, integer=True)
    return {size: float(credit[:size].mean()) for size in sizes if size <= len(credit)}


def _auc(is_target: np.ndarray, scores: np.ndarray) -> float | None:
    """The Mann-Whitney statistic, which needs no extra."""
    n, n_others = int(is_target.sum()), int((~is_target).sum())
    if not (n and n_others):
        return None
    return float((rankdata(scores)[is_target].mean() - (n + 1) / 2) / n_others)


def _kendall_tau(gold: np.ndarray, scores: np.ndarray) -> float | None:
    """SciPy's tau-b also discounts the pairs that the lexicon ties, so that is undone."""
    ordered, ordered_by_scores = (
        (len(values) ** 2 - np.square(np.unique(values, return_counts=True)[1]).sum()) / 2
        for values in (gold, scores)
    )
    if not (ordered and ordered_by_scores):
        return 0.0 if ordered else None
    return float(kendalltau(gold, scores).statistic * np.sqrt(ordered_by_scores / ordered))
