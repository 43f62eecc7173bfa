"""The learned context, which rescales a lexicon's terms and finds opinions that use none.

It reads only the words of its vocabulary and the lexicon's terms. Names, identity terms, topics and
numbers are left out before the network runs, so they cannot move a score.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .aggregate import totals_by_text, totals_of
from .matching import Matcher, Trie
from .network import N_FEATURES, Network, Passage, continues_term, effects_of

# The rows of the vectors: for words that aren't read, for any term whose word has no row, and
# then for the vocabulary.
UNREAD, ANY_TERM, FIRST_WORD_ROW = range(3)
_FEATURE_STEPS = 16
# A sentence that scores under the first, and has no term as large as the second, keeps no term
# larger than the third. As a text's largest term caps its score, that is within the neutral band.
_LEAST_OPINION, _STRONG_TERM, _QUIET_TERM = 0.11, 0.6, 0.09
# A negated term is rescaled as if it were at least this large, or a faint one such as "never
# arrived" could not become a complaint.
_LEAST_NEGATED = 0.3
# Words with own opinions make one term if they are this close, and it takes in a negator as close.
_JOINING_DISTANCE, _NEGATOR_DISTANCE = 2, 3


@dataclass(frozen=True, eq=False)
class Context:
    """A vocabulary and a network.

    rows: For each node of the vocabulary, its row in the network's vectors.
    may_find: For each row, whether its words may have an opinion of their own.
    """

    vocabulary: Trie
    rows: np.ndarray
    may_find: np.ndarray
    network: Network

    @cached_property
    def match(self) -> Matcher:
        return Matcher(self.vocabulary)

    def to_dict(self) -> dict[str, Any]:
        return {
            "vocabulary": list(self.vocabulary),
            "rows": self.rows,
            "may_find": self.may_find,
            "network": self.network.to_dict(),
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Context":
        network = Network.from_dict(stored["network"])
        return cls(Trie(*stored["vocabulary"]), stored["rows"], stored["may_find"], network)


class Reading(NamedTuple):
    """A Passage, and where its words stand.

    places: Each word's place among all the words of the batch.
    lengths: The number of words in the unit that starts at each of all those words.
    terms: The place in the passage of each of the lexicon's terms.
    is_negator: For each word of the passage.
    enlargements: For each term, its contribution in the passage over that in the lexicon.
    """

    passage: Passage
    places: np.ndarray
    lengths: np.ndarray
    terms: np.ndarray
    is_negator: np.ndarray
    enlargements: np.ndarray


class Found(NamedTuple):
    """The terms that the context found, by the places of their first and last words."""

    firsts: np.ndarray
    lasts: np.ndarray
    contributions: np.ndarray


NOTHING_FOUND = Found(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))


class Terms(NamedTuple):
    """What the context knows of the lexicon's terms.

    plain: Each one's contribution without "very", "!" or capitals, which thus keep their effect.
    """

    places: np.ndarray
    contributions: np.ndarray
    plain: np.ndarray
    weights: np.ndarray
    is_negated: np.ndarray
    is_pinned: np.ndarray


def read(
    context: Context,
    rows: np.ndarray,
    lengths: np.ndarray,
    terms: Terms,
    ends_sentence: np.ndarray,
    is_negator: np.ndarray,
    is_explained: np.ndarray,
) -> Reading:
    """Gather the words that have a row, and the terms. The arrays have an item for each word.

    is_explained: Whether the lexicon or a rule accounts for it, so that it adds no term.
    """
    rows[terms.places] = np.maximum(rows[terms.places], ANY_TERM)
    places = rows.nonzero()[0]
    rows, is_negator = rows[places], is_negator[places]
    at = places.searchsorted(terms.places)
    sentences = ends_sentence.cumsum()[places] - ends_sentence[places]

    sides = np.maximum(terms.plain, 0.0), np.maximum(-terms.plain, 0.0)
    is_term = np.ones(len(at))
    features = np.array(
        [*sides, terms.weights, terms.is_negated, terms.is_pinned, is_term], np.float32
    )
    word_features = np.zeros((len(places), N_FEATURES), np.float32)
    word_features[at] = np.rint(np.minimum(features.T, 2) * _FEATURE_STEPS) / _FEATURE_STEPS
    contributions = np.zeros(len(places))
    sizes = np.maximum(abs(terms.plain), 0.05)
    enlargements = np.maximum(terms.is_negated * _LEAST_NEGATED / sizes, 1)
    contributions[at] = terms.contributions * enlargements
    may_find = context.may_find[rows] & ~is_explained[places]
    is_near = np.zeros(len(places), bool)
    gaps = places[1:] - places[:-1] - lengths[places[:-1]]
    is_near[1:] = (gaps < _JOINING_DISTANCE) & (sentences[1:] == sentences[:-1])
    passage = Passage(rows, sentences, word_features, contributions, may_find, is_near)
    return Reading(passage, places, lengths, at, is_negator, enlargements)


def apply(context: Context, reading: Reading) -> tuple[np.ndarray, Found]:
    """The multiplier of each of the lexicon's terms, and the terms that the context finds."""
    passage, places = reading.passage, reading.places
    if not places.size:
        return np.zeros(0), NOTHING_FOUND
    effects = effects_of(passage, context.network.predict(passage))
    at = effects.found.nonzero()[0]
    heads = (~continues_term(passage, effects.found)[at]).nonzero()[0]
    firsts, n_terms = at[heads], len(reading.terms)
    found = np.add.reduceat(effects.found[at], heads)
    multipliers = effects.multipliers[reading.terms]
    scales = _quieted(
        np.concatenate([multipliers * passage.contributions[reading.terms], found]),
        passage.sentences[np.concatenate([reading.terms, firsts])],
    )
    multipliers = _hundredths(multipliers * scales[:n_terms] * reading.enlargements)
    if not at.size:
        return multipliers, NOTHING_FOUND
    # The word before the first head, counted round, is the last of all.
    lasts = places[at[np.concatenate([heads[1:], heads[:1]]) - 1]]
    lasts += reading.lengths[lasts] - 1
    firsts = places[_from_negators(reading, firsts, at)]
    return multipliers, Found(firsts, lasts, _hundredths(found * scales[n_terms:]))


def _quieted(contributions: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """A scale for each term, so that no number of neutral sentences adds up to an opinion.

    A sentence that is neutral because strong terms cancel keeps them.
    """
    if not np.count_nonzero(sentences):
        # A few floats take less time than the calls to NumPy would.
        totals = totals_of(contributions.tolist())
    else:
        totals = totals_by_text(contributions, sentences, sentences.max() + 1)
    largest = np.maximum(totals.peak, np.minimum(totals.praise, totals.blame))
    is_quiet = (abs(totals.score) < _LEAST_OPINION) & (largest < _STRONG_TERM)
    return np.where(is_quiet, _QUIET_TERM / np.maximum(largest, _QUIET_TERM), 1).take(sentences)


def _from_negators(reading: Reading, firsts: np.ndarray, found: np.ndarray) -> np.ndarray:
    """Start a term at a negator just before it, as it is "not received" that is the complaint."""
    if not np.count_nonzero(reading.is_negator):
        return firsts
    is_marked = reading.is_negator.copy()
    is_marked[found] = is_marked[reading.terms] = True
    marked = is_marked.nonzero()[0]
    is_free_negator = reading.is_negator.copy()
    is_free_negator[reading.terms] = False
    before = marked[np.maximum(marked.searchsorted(firsts) - 1, 0)]
    distances = reading.places[firsts] - reading.places[before]
    sentences = reading.passage.sentences
    is_close = (distances <= _NEGATOR_DISTANCE) & (sentences[before] == sentences[firsts])
    return np.where(is_free_negator[before] & is_close, before, firsts)


def _hundredths(values: np.ndarray) -> np.ndarray:
    return np.rint(values * 100) / 100
