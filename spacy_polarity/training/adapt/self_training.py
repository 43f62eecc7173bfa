"""Re-centring and self-training a lexicon's weights on unlabelled texts.

Both judge a term by the rest of its text, so that no weight is evidence for itself, and both give
the positive and the negative texts equal shares, so that the corpus's mix of them doesn't matter.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from ...corpus.design import Design
from ...corpus.terms import POLAR
from ...scoring.scorer import Scorer
from ...scoring.shifting import shift
from .prior import Prior

# The limit on the log of the factor that scales blame against praise, and the penalty on it.
_MAX_LOG_SCALE = 1.5
_SCALE_PENALTY = 0.05
# How quickly a text comes to count as wholly positive or negative.
_SHARPNESS = 3.0
# The error in a log-ratio that no amount of text removes.
_BIAS = 0.4
# How many standard errors it takes to turn a term that has a floor.
_FIRM_Z = 3.0
_MIN_NEW_WEIGHT = 0.05


class Mentions(NamedTuple):
    """Arrays with an item for each text and each weight that it uses.

    columns: The weight's number. Of n terms, term i has the weight i, and n + i when negated.
    if_positive, if_negative: The sum of its multipliers there, for each sign of its weight.
    """

    texts: np.ndarray
    columns: np.ndarray
    if_positive: np.ndarray
    if_negative: np.ndarray

    @classmethod
    def read(cls, scorer: Scorer, texts: Iterable[str]) -> "Mentions":
        counts, terms, rules, _ = Design.read(scorer, texts)
        n_terms, is_negated = len(scorer.terms), scorer.shifters.negates[rules[0]]
        if_positive, if_negative = (
            sign
            * shift(scorer.shifters.multipliers, rules, np.full(len(terms), sign), is_negated)[0]
            for sign in (1, -1)
        )
        # As the parts of a complex number, both sums keep one order when SciPy merges the columns.
        both = (if_positive + 1j * if_negative).astype(np.complex64)[counts.indices] * counts.data
        columns = (terms + n_terms * is_negated)[counts.indices]
        merged = sparse.csr_array((both, columns, counts.indptr), (counts.shape[0], 2 * n_terms))
        merged.sum_duplicates()
        rows, columns = (axis.astype(np.intp) for axis in merged.tocoo().coords)
        return cls(rows, columns, merged.data.real.copy(), merged.data.imag.copy())

    def select(self, is_kept: np.ndarray) -> "Mentions":
        return Mentions(*(array[is_kept] for array in self))

    def contributions(self, weights: np.ndarray) -> np.ndarray:
        own = weights[self.columns]
        return own * np.where(own < 0, self.if_negative, self.if_positive)

    def leanings(self, weights: np.ndarray) -> np.ndarray:
        """For each mention, how one-sided the rest of its text is, from -1 to 1."""
        own = self.contributions(weights)
        net, size = (np.bincount(self.texts, part)[self.texts] - part for part in (own, abs(own)))
        return net / (size + 0.5)


def self_train(mentions: Mentions, prior: Prior, rounds: int) -> tuple[np.ndarray, float]:
    """Learn the weights. Each round blends the prior with what the texts say under the last.

    RETURNS: The weights, and the factor by which re-centring has scaled blame against praise.
    """
    signs = np.sign(prior.weights)
    weights, blame_scale = _recentre(mentions, prior.weights, prior)
    for _ in range(rounds):
        evidence, variances = _evidence(mentions, weights, prior)
        trust = prior.spreads**2 / (prior.spreads**2 + variances)
        weights = (prior.weights + trust * (evidence - prior.weights)).clip(prior.lows, prior.highs)
        weights[(signs == 0) & (abs(weights) < _MIN_NEW_WEIGHT)] = 0
        is_turned = (weights * signs < 0) & (evidence * signs < -_FIRM_Z * variances**0.5)
        floors = prior.floors * ~is_turned
        weights = np.where((floors > 0) & (weights * signs < floors), signs * floors, weights)
        weights, blame_scale = _recentre(mentions, weights, prior._replace(floors=floors))
    return weights, blame_scale


def _recentre(mentions: Mentions, weights: np.ndarray, prior: Prior) -> tuple[np.ndarray, float]:
    """Scale blame against praise.

    The best scale puts the texts around clearly positive terms above 0, and those around clearly
    negative terms below it.

    Labels with noise that depends only on the class leave the best balanced threshold where it is.
    Centring on the corpus's mean would instead call half of a happy corpus negative.
    """

    def rescaled(log_scale: float) -> np.ndarray:
        sizes = (abs(weights) * np.exp(-np.sign(weights) * log_scale / 2)).clip(prior.floors)
        return (np.sign(weights) * sizes).clip(prior.lows, prior.highs)

    mentions = mentions.select(weights[mentions.columns] != 0)
    contributions = mentions.contributions(weights)
    n_terms = np.bincount(mentions.texts)[mentions.texts]
    votes = (abs(contributions) - POLAR).clip(0, 1) * (n_terms > 1) / n_terms**0.5
    praise, blame = votes * (contributions > 0), votes * (contributions < 0)
    if not (praise.any() and blame.any()):
        return rescaled(0), 1.0
    votes = praise / praise.sum() - blame / blame.sum()
    # At least the standard error, so that few texts change little.
    penalty = max(_SCALE_PENALTY, float(np.linalg.norm(votes)))
    # In a one-sided corpus, the other side's terms mostly mark a topic, such as horror films.
    sums = np.bincount(mentions.texts, contributions)
    share = ((sums > 0).sum() + 1) / (np.count_nonzero(sums) + 2)
    penalty /= _evenness(share) ** 4 if prior.is_general else 10

    def loss(log_scale: float) -> float:
        return penalty * log_scale**2 - votes @ np.tanh(mentions.leanings(rescaled(log_scale)))

    bounds = -_MAX_LOG_SCALE, _MAX_LOG_SCALE
    log_scale = optimize.minimize_scalar(loss, bounds=bounds, options={"xatol": 0.03}).x
    return rescaled(log_scale), float(np.exp(log_scale))


def _evidence(
    mentions: Mentions, weights: np.ndarray, prior: Prior
) -> tuple[np.ndarray, np.ndarray]:
    """Estimate each weight from the texts alone, and the estimate's variance.

    It is the log-ratio of its rates in texts whose other terms are positive and negative, on the
    scale that best matches the prior. Where texts have few terms, the variances are huge.
    """
    # The cube leaves mixed texts out, which seeds alone can't afford.
    votes = np.tanh(_SHARPNESS * mentions.leanings(weights)) ** (3 if prior.is_general else 1)
    votes *= ((mentions.if_positive + mentions.if_negative) / 2).clip(-1, 1)
    praise, blame = (
        np.bincount(mentions.columns, (s * votes).clip(0), len(weights)) for s in (1, -1)
    )
    total = praise.sum() + blame.sum() + 2
    share = (praise.sum() + 1) / total
    ratios = np.log((praise / share + 1) / (blame / (1 - share) + 1))
    variances = 1 / (share * (1 - share) * (praise + blame + 1e-9)) + _BIAS**2
    known = prior.weights * (abs(prior.weights) > POLAR) / (variances + 0.3)
    slope = max(known @ ratios / (known @ prior.weights + 1e-30), 0.01)
    doubt = 1 / (_evenness(share) ** 3 * min(slope, 1) ** 2) if prior.is_general else 1
    return ratios / slope, doubt * variances / slope**2


def _evenness(share: float) -> float:
    """1 for two equal sides, and 0 for one alone."""
    return 4 * share * (1 - share)
