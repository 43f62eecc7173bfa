"""Learning term weights and shifters' multipliers from labelled text, through the scorer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from ..errors import PolarityError, check_range
from ..lexicon import Entry, Lexicon
from ..progress import progress
from ..scoring.grammar import Grammar
from ..scoring.scorer import Scorer
from ..scoring.shifting import shift_factors
from ..scoring.streams import in_batches
from .corpora import Corpus

# Log-odds for a unit of contribution, and the contribution at which a text stops being neutral.
_SHARPNESS = 3.0
_NEUTRAL_BAND = 0.22
# A text's sum is divided by the root of its length in sentences, as its noise grows like that.
_SENTENCE_LENGTH = 20
_MAX_WEIGHT = 1.0
# A multiplier may move by this share of its distance from "no effect" or from "silenced".
_MULTIPLIER_FREEDOM = 0.25
_MIN_NEGATIONS = 4
# Smaller weights and differences are noise, and would only make the lexicon harder to read.
_MIN_WEIGHT = 0.1
_MILD_WEIGHT = 0.35


class _Design(NamedTuple):
    """A row for each text, and a column for each pair of a term and a context that it has."""

    counts: sparse.csr_array
    terms: np.ndarray
    rules: np.ndarray


def fit_lexicon(
    prior: Lexicon,
    grammar: Grammar,
    corpora: Sequence[Corpus],
    *,
    spread: float = 0.15,
    sparsity: float = 2.0,
    max_iter: int = 200,
) -> Lexicon:
    """Fit by ordinal logistic regression on each text's sum of contributions.

    There is no intercept and the classes are balanced, so a score of 0 stays the border between
    them. Terms that the texts lack keep their weights, and so do terms with confidence 1.

    spread: The standard deviation of a weight around its prior, at confidence 0.
    sparsity: The evidence that it takes to move a weight at all.
    RETURNS: The lexicon, with each rule's multipliers in `meta["multipliers"]`.
    """
    check_range("spread", spread, 0, exclusive=True)
    check_range("sparsity", sparsity, 0)
    check_range("max_iter", max_iter, 1, integer=True)
    ratings, text_weights = _targets(corpora)
    entries = list(map(prior.entry, prior))
    # Without negated weights, the scorer reports the rules that a term meets either way.
    scorer = Scorer(Lexicon(dict(prior)), grammar, match_neutral=True)
    design = _design(scorer, (text for corpus in corpora for text in corpus.texts))

    weights = np.array([entry.weight for entry in entries])
    negated = np.array([entry.negated for entry in entries], float)
    freedom = spread * (1 - np.array([entry.confidence or 0.0 for entry in entries]))
    freedom[freedom < spread / 20] = 0
    multipliers = scorer.shifters.multipliers
    is_negated = scorer.shifters.negates[design.rules[0]]
    n_texts = np.diff(design.counts.tocsc().indptr)
    n_negations = np.bincount(design.terms, n_texts * is_negated, len(entries))
    has_negated = ~np.isnan(negated)
    # A strong word's weight under negation follows from its plain weight.
    is_mild = (abs(weights) < _MILD_WEIGHT) & (freedom > 0)
    negated_freedom = spread * ((n_negations >= _MIN_NEGATIONS) & (has_negated | is_mild))
    is_replaced = is_negated & has_negated[design.terms]
    signs, margins = np.sign(ratings), _SHARPNESS * _NEUTRAL_BAND * abs(ratings)

    # The parameters are steps in units of each one's freedom, which conditions the problem well.
    scales = np.concatenate([freedom, negated_freedom, _multiplier_freedom(multipliers).ravel()])
    origin = np.concatenate([weights, np.nan_to_num(negated), multipliers.ravel()])
    n = len(entries)
    seen = np.bincount(design.terms, minlength=n) > 0
    free = (scales * np.concatenate([seen, seen, np.ones(multipliers.size)])).nonzero()[0]
    is_multiplier = free >= 2 * n
    l1 = sparsity * spread * ~is_multiplier

    def unpack(steps: np.ndarray) -> list[np.ndarray]:
        values = origin.copy()
        values[free] += steps * scales[free]
        return np.split(values, [n, 2 * n])

    def loss_and_gradient(steps: np.ndarray) -> tuple[float, np.ndarray]:
        # For a term with no negated weight, the second block is added to weight x multiplier.
        plain, under_negation, table = unpack(steps)
        base = np.where(is_replaced, 0.0, plain[design.terms])
        flips, flip_indices = shift_factors(table, design.rules[:1], base, is_replaced)
        after_negation = base * flips[0] + is_negated * under_negation[design.terms]
        factors, indices = shift_factors(table, design.rules, after_negation, np.True_)
        context = factors.prod(axis=0)
        logits = _SHARPNESS * (design.counts @ (after_negation * context))

        losses, slopes = _ordinal_loss(logits, signs, margins)
        pull = _SHARPNESS * (design.counts.T @ (slopes * text_weights)) * context
        others = pull * after_negation / np.where(factors == 0, 1, factors)
        gradient = np.concatenate(
            [
                np.bincount(design.terms, pull * flips[0] * ~is_replaced, n),
                np.bincount(design.terms, pull * is_negated, n),
                np.bincount(flip_indices[0], pull * base, table.size)
                + np.bincount(indices.ravel(), others.ravel(), table.size),
            ]
        )
        smooth_size = np.sqrt(steps**2 + 0.01)
        return (
            losses @ text_weights + steps @ steps / 2 + l1 @ smooth_size,
            gradient[free] * scales[free] + steps + l1 * steps / smooth_size,
        )

    limits = np.where(is_multiplier, 1.0, np.inf)
    steps = optimize.minimize(
        loss_and_gradient,
        np.zeros(len(free)),
        jac=True,
        method="L-BFGS-B",
        bounds=optimize.Bounds(-limits, limits),
        options={"maxiter": max_iter, "ftol": 1e-6},
    ).x
    plain, under_negation, table = unpack(steps)
    fitted = grammar.with_multipliers(
        dict(zip(grammar.rules, table.reshape(-1, 2)[1:].round(2).tolist()))
    )
    negator = fitted.rules["negator"]
    implied = plain * np.where(plain < 0, negator.negative, negator.positive)
    negated = np.where(has_negated, under_negation, implied + under_negation)
    negated[abs(negated - implied) < _MIN_WEIGHT] = np.nan
    meta = {"multipliers": {name: [it.positive, it.negative] for name, it in fitted.rules.items()}}
    return Lexicon(map(_updated, entries, plain.tolist(), negated.tolist()), prior.meta | meta)


def _targets(corpora: Sequence[Corpus]) -> tuple[np.ndarray, np.ndarray]:
    """Every text's rating, and a weight that balances the classes within its corpus."""
    all_ratings, weights = [], []
    for corpus in corpora:
        ratings = np.asarray(corpus.ratings, float)
        if len(ratings) != len(corpus.texts) or not (abs(ratings) <= 1).all():
            raise PolarityError(
                f"Give a rating from -1 to 1 for each of {len(corpus.texts)} texts."
            )
        classes = np.sign(ratings).astype(int) + 1
        sizes = np.bincount(classes, minlength=3)
        if not sizes[0] or not sizes[2]:
            raise PolarityError(
                f"There are {sizes[2]} positive and {sizes[0]} negative texts. Label some of each."
            )
        # A rare neutral class isn't blown up to the size of the others.
        balanced = (sizes[0] + sizes[2]) / 2
        per_class = np.array(
            [balanced / sizes[0], min(1, balanced / max(sizes[1], 1)), balanced / sizes[2]]
        )
        all_ratings.append(ratings)
        weights.append(corpus.weight * per_class[classes])
    return np.concatenate(all_ratings), np.concatenate(weights)


def _design(scorer: Scorer, texts: Iterable[str]) -> _Design:
    rows, keys, sizes = [], [], []
    n_texts = 0
    for batch, _ in in_batches(progress(texts, desc="Reading", unit=" texts")):
        analysis = scorer(batch)
        lengths = np.array([len(text.split()) for text in batch])
        sizes.append(np.sqrt(np.maximum(lengths / _SENTENCE_LENGTH, 1))[analysis.texts])
        rows.append(analysis.texts + n_texts)
        keys.append(np.vstack([analysis.terms, analysis.shifts.rules]).astype(np.int32).T)
        n_texts += len(batch)
    occurrences = np.ascontiguousarray(np.concatenate(keys))
    # Viewing each row as one value makes `unique` ten times as fast as `axis=0` does.
    packed = occurrences.view(f"V{occurrences.shape[1] * 4}").ravel()
    _, firsts, columns = np.unique(packed, return_index=True, return_inverse=True)
    counts = sparse.csr_array(
        (1 / np.concatenate(sizes), (np.concatenate(rows), columns)), (n_texts, len(firsts))
    )
    cells = occurrences[firsts].T.astype(np.intp, order="C")
    return _Design(counts, cells[0], cells[1:])


def _ordinal_loss(
    logits: np.ndarray, signs: np.ndarray, margins: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A polar text should clear its margin, and a neutral one stay inside the band."""
    band = _SHARPNESS * _NEUTRAL_BAND
    is_neutral = signs == 0
    too_low = np.where(is_neutral, -band, np.where(signs > 0, margins, -np.inf)) - logits
    too_high = logits - np.where(is_neutral, band, np.where(signs < 0, -margins, np.inf))
    losses = np.logaddexp(0, too_low) + np.logaddexp(0, too_high)
    return losses, special.expit(too_high) - special.expit(too_low)


def _multiplier_freedom(multipliers: np.ndarray) -> np.ndarray:
    """Small enough that a negator still negates, and an intensifier still intensifies."""
    return _MULTIPLIER_FREEDOM * np.minimum(abs(multipliers), abs(multipliers - 1))


def _updated(entry: Entry, weight: float, negated: float) -> Entry:
    if weight != entry.weight:
        limit = max(_MAX_WEIGHT, abs(entry.weight))
        weight = round(min(max(weight, -limit), limit), 2) * (abs(weight) >= _MIN_WEIGHT) + 0.0
    # The prior's confidence says nothing of the fitted weight, unless it pinned it.
    confidence = 1.0 if entry.confidence == 1 else None
    return Entry(
        entry.term, weight, None, confidence, None if np.isnan(negated) else round(negated, 2)
    )
