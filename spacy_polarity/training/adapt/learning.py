"""The steps of adaptation: find the corpus's terms, learn their weights and store them."""

from collections.abc import Sequence

import numpy as np

from ...corpus.occurrences import term_finder
from ...corpus.terms import frequent_terms
from ...errors import PolarityError, check_range
from ...lexicon import Entry, Lexicon
from ...model import Model
from ...scoring.grammar import Grammar
from ...scoring.shifting import negate
from ..spellings import align_spellings
from .entries import as_scored, with_new_entries
from .prior import LABELLING_WEIGHT, Prior, make_prior
from .self_training import Mentions, self_train

# Self-training takes each text for praise or blame. In mostly neutral text, such as news, it would
# learn what is merely reported together. So it fades out between these shares of opinions.
_OPINION_SHARES = 0.55, 0.75
_MIN_USES = 10
# A term gets a weight of its own under negation from this many uses and this difference.
_MIN_NEGATIONS, _MIN_NEGATED_DIFFERENCE = 5, 0.1


def adapt_lexicon(model: Model, texts: Sequence[str], rounds: int, spread: float) -> Lexicon:
    """Re-centre and self-train the weights. Pinned terms change only by the re-centring.

    texts: As `sample_texts` gives them.
    RETURNS: A lexicon whose `meta["adapted"]` says what was done.
    """
    check_range("rounds", rounds, 0, 100, integer=True)
    check_range("spread", spread, 0, exclusive=True)
    start, grammar = model.lexicon, model.grammar
    kinds = frequent_terms(texts, model.lang, grammar, start)
    new = as_scored(start, grammar, [term for term in kinds if term not in start])
    entries = [*map(start.entry, start), *new]
    mentions = Mentions.read(term_finder((entry.term for entry in entries), grammar), texts)
    prior = make_prior(entries, kinds, grammar, spread)
    _check_both_sides(mentions, prior, model.lang)

    sums = np.bincount(mentions.texts, mentions.contributions(prior.weights))
    opinions = float((abs(sums) >= LABELLING_WEIGHT).sum() / len(texts))
    learning_share = np.interp(opinions, _OPINION_SHARES, (0, 1)) if prior.is_general else 1
    facts = {"texts": len(texts), "opinions": round(opinions, 2), "changed": bool(learning_share)}
    if not learning_share:
        return Lexicon(start, start.meta | {"adapted": facts | {"blame_scale": 1.0}})

    prior = prior._replace(spreads=prior.spreads * learning_share)
    weights, blame_scale = self_train(mentions, prior, rounds)
    negations = np.bincount(mentions.columns, minlength=len(weights))[len(entries) :]
    entries = _reweighted(entries, weights, (negations >= _MIN_NEGATIONS) & (rounds > 0), grammar)
    meta = start.meta | {"adapted": facts | {"blame_scale": round(blame_scale, 2)}}
    return Lexicon(with_new_entries(entries[: len(start)], entries[len(start) :], grammar), meta)


def _check_both_sides(mentions: Mentions, prior: Prior, lang: str) -> None:
    """Refuse a one-sided corpus, in which any difference would be taken for the other side."""
    weights = prior.weights[mentions.columns]
    for side, uses in (("positive", weights > 0), ("negative", weights < 0)):
        if uses.sum() < _MIN_USES:
            raise PolarityError(
                f"The corpus is too small or too one-sided to learn from: it has {uses.sum()} uses "
                f"of {side} terms, and {_MIN_USES} are needed. Give more text, and check that the "
                f"corpus and any seeds are in the language {lang!r}."
            )


def _reweighted(
    entries: list[Entry], weights: np.ndarray, is_often_negated: np.ndarray, grammar: Grammar
) -> list[Entry]:
    """Put the learned weights into the entries, with a negated one where it says something new."""
    # Adding 0 turns -0.0 into 0.0.
    plain, negated = weights.round(2).reshape(2, -1) + 0.0
    differs = abs(negated - negate(plain, grammar)) >= _MIN_NEGATED_DIFFERENCE
    has_own = is_often_negated & differs | [entry.negated is not None for entry in entries]
    reweighted = [
        entry._replace(weight=plain[i], negated=negated[i] if has_own[i] else None)
        for i, entry in enumerate(entries)
    ]
    return align_spellings(reweighted, grammar)
