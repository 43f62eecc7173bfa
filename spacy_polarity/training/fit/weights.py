"""Learning term weights and shifters' multipliers from labelled text, through the scorer."""

from collections.abc import Sequence

import numpy as np
from scipy import optimize, sparse, special

from ...corpus.design import Design
from ...errors import PolarityError
from ...lexicon import Entry, Lexicon
from ...scoring.grammar import Grammar
from ...scoring.scorer import Scorer
from ...scoring.shifting import negate, shift
from ..corpora import Corpus
from ..spellings import align_spellings

# Log-odds for a unit of contribution, and the contribution at which a text stops being neutral.
_SHARPNESS = 3.0
_NEUTRAL_BAND = 0.22
# A text's sum is divided by the root of its length in sentences, as its noise grows like that.
_SENTENCE_LENGTH = 20
# A multiplier may move by this share of its distance from "no effect" or from "silenced", so a
# negator still negates and an intensifier still intensifies.
_MULTIPLIER_RANGE = 0.25
# A term with a stated share of the spread moves by at most this many standard deviations.
_MAX_DEVIATIONS = 2.5
# A term gets a weight of its own under negation only if it is mild, and negated in enough texts.
_MILD_WEIGHT = 0.35
_MIN_NEGATIONS = 4
# Smaller weights and differences are noise, and would only make the lexicon harder to read.
_MIN_WEIGHT = 0.07
_MAX_ITERATIONS = 200


def fit_lexicon(
    prior: Lexicon,
    grammar: Grammar,
    corpora: Sequence[Corpus],
    spread: float,
    sparsity: float,
) -> tuple[Lexicon, Grammar]:
    """Fit by ordinal logistic regression on each text's sum of contributions.

    There is no intercept and the classes are balanced, so a score of 0 stays the border between
    them. Terms that the texts lack keep their weights, and so do pinned terms.

    prior: Its `meta["spread_shares"]` may give terms a share of `spread`, from 0 to 1.
    RETURNS: The lexicon, and the grammar with the fitted multipliers.
    """
    meta = dict(prior.meta)
    stated = meta.pop("spread_shares", {})
    entries = list(map(prior.entry, prior))
    loss = TermLoss(entries, grammar, corpora)

    is_free = np.array([not entry.pinned for entry in entries])
    shares = np.array([stated.get(term, 1.0) for term in prior]) * is_free * (loss.n_texts > 0)
    is_mild = (shares > 0) & (abs(loss.weights) < _MILD_WEIGHT)
    negated_shares = (loss.has_negated | is_mild) & (loss.n_negations >= _MIN_NEGATIONS) & is_free
    table = loss.multipliers.ravel()
    table_scales = _MULTIPLIER_RANGE * np.minimum(abs(table), abs(table - 1))
    limits = np.array([_MAX_DEVIATIONS if term in stated else np.inf for term in prior])
    plain, under_negation, table = np.split(
        _minimize(
            loss,
            scales=np.concatenate([spread * shares, spread * negated_shares, table_scales]),
            limits=np.concatenate([limits, limits, np.ones(len(table))]),
            l1=np.repeat([sparsity * spread, 0], [2 * len(entries), len(table)]),
        ),
        [len(entries), 2 * len(entries)],
    )

    multipliers = dict(zip(grammar.rules, table.reshape(-1, 2)[1:].round(2).tolist()))
    grammar = grammar.with_multipliers(multipliers)
    implied = negate(plain, grammar)
    negated = np.where(loss.has_negated, under_negation, implied + under_negation)
    negated[abs(negated - implied) < _MIN_WEIGHT] = np.nan
    entries = list(map(_updated, entries, plain.tolist(), negated.tolist()))
    return Lexicon(align_spellings(entries, grammar), meta), grammar


class TermLoss:
    """The loss on some corpora, as a function of the weights, negated weights and multipliers.

    For a term with no negated weight, that parameter is added to weight times multiplier instead.
    """

    def __init__(self, entries: list[Entry], grammar: Grammar, corpora: Sequence[Corpus]) -> None:
        self._ratings, self._text_weights = balanced_targets(corpora)
        weights = {entry.term: entry.weight for entry in entries}
        scorer = Scorer(Lexicon(weights), grammar, match_neutral=True)
        texts = (text for corpus in corpora for text in corpus.texts)
        counts, terms, rules, lengths = Design.read(scorer, texts)
        if not terms.size:
            raise PolarityError("The texts have no term of the lexicon. Check their language.")
        scales = np.maximum(lengths / _SENTENCE_LENGTH, 1) ** -0.5
        self._design = sparse.diags_array(scales) @ counts, terms, rules

        self.weights = np.array(list(weights.values()))
        self.multipliers = scorer.shifters.multipliers
        negated = np.array([entry.negated for entry in entries], float)
        self.has_negated = ~np.isnan(negated)
        self.prior = np.concatenate(
            [self.weights, np.nan_to_num(negated), self.multipliers.ravel()]
        )
        self._is_negated = scorer.shifters.negates[rules[0]]
        self._is_replaced = self._is_negated & self.has_negated[terms]
        n_texts = np.bincount(counts.indices, minlength=len(terms))
        self.n_texts = np.bincount(terms, n_texts, len(entries))
        self.n_negations = np.bincount(terms, n_texts * self._is_negated, len(entries))

    def value_and_gradient(self, parameters: np.ndarray) -> tuple[float, np.ndarray]:
        counts, terms, rules = self._design
        n = len(self.weights)
        plain, under_negation, table = np.split(parameters, [n, 2 * n])
        base = np.where(self._is_replaced, 0.0, plain[terms])
        negated, (flips,), (flip_indices,) = shift(table, rules[:1], base, self._is_replaced)
        after_negation = negated + self._is_negated * under_negation[terms]
        contributions, factors, indices = shift(table, rules, after_negation, np.True_)

        losses, slopes = _ordinal_loss(_SHARPNESS * (counts @ contributions), self._ratings)
        pull = _SHARPNESS * (counts.T @ (slopes * self._text_weights)) * factors.prod(axis=0)
        pull_on_factors = pull * after_negation / np.where(factors == 0, 1, factors)
        gradients = [
            np.bincount(terms, pull * flips * ~self._is_replaced, n),
            np.bincount(terms, pull * self._is_negated, n),
            np.bincount(flip_indices, pull * base, len(table))
            + np.bincount(indices.ravel(), pull_on_factors.ravel(), len(table)),
        ]
        return losses @ self._text_weights, np.concatenate(gradients)


def _minimize(loss: TermLoss, scales: np.ndarray, limits: np.ndarray, l1: np.ndarray) -> np.ndarray:
    """Searches in steps of each parameter's own scale, which conditions the problem well."""
    free = scales.nonzero()[0]
    scales, limits, l1 = scales[free], limits[free], l1[free]

    def parameters(steps: np.ndarray) -> np.ndarray:
        values = loss.prior.copy()
        values[free] += steps * scales
        return values

    def penalized(steps: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss.value_and_gradient(parameters(steps))
        smooth_size = np.sqrt(steps**2 + 0.01)
        return (
            value + steps @ steps / 2 + l1 @ smooth_size,
            gradient[free] * scales + steps + l1 * steps / smooth_size,
        )

    result = optimize.minimize(
        penalized,
        np.zeros(len(free)),
        jac=True,
        method="L-BFGS-B",
        bounds=optimize.Bounds(-limits, limits),
        options={"maxiter": _MAX_ITERATIONS, "ftol": 1e-6},
    )
    return parameters(result.x)


def balanced_targets(corpora: Sequence[Corpus]) -> tuple[np.ndarray, np.ndarray]:
    """Every text's rating, and a weight that balances the classes within its corpus."""
    if not corpora:
        raise PolarityError("There are no corpora to fit to. Give at least one.")
    all_ratings, weights = [], []
    for corpus in corpora:
        ratings = np.asarray(corpus.ratings, float)
        if len(ratings) != len(corpus.texts) or not (abs(ratings) <= 1).all():
            raise PolarityError(
                f"Give a rating from -1 to 1 for each of {len(corpus.texts)} texts."
            )
        classes = np.sign(ratings).astype(int) + 1
        n_negative, n_neutral, n_positive = np.bincount(classes, minlength=3)
        if not n_negative or not n_positive:
            raise PolarityError(
                f"There are {n_positive} positive and {n_negative} negative texts. "
                "Label some of each."
            )
        balanced = (n_negative + n_positive) / 2
        # A rare neutral class isn't blown up to the size of the others.
        per_class = balanced / np.array([n_negative, max(n_neutral, balanced), n_positive])
        all_ratings.append(ratings)
        weights.append(corpus.weight * per_class[classes])
    return np.concatenate(all_ratings), np.concatenate(weights)


def _ordinal_loss(logits: np.ndarray, ratings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A polar text should clear a margin that grows with its rating, and a neutral one not."""
    band = _SHARPNESS * _NEUTRAL_BAND
    floors = np.select([ratings > 0, ratings == 0], [band * ratings, -band], -np.inf)
    ceilings = np.select([ratings < 0, ratings == 0], [band * ratings, band], np.inf)
    too_low, too_high = floors - logits, logits - ceilings
    losses = np.logaddexp(0, too_low) + np.logaddexp(0, too_high)
    return losses, special.expit(too_high) - special.expit(too_low)


def _updated(entry: Entry, weight: float, negated: float) -> Entry:
    if weight != entry.weight:
        limit = max(1.0, abs(entry.weight))
        weight = round(min(max(weight, -limit), limit), 2) if abs(weight) >= _MIN_WEIGHT else 0.0
    own_negated = None if np.isnan(negated) else round(negated, 2)
    # The prior's confidence says nothing of the fitted weight.
    return Entry(entry.term, weight, negated=own_negated, pinned=entry.pinned)
