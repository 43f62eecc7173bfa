"""Carrying English weights over to another language's words, by translations and by vectors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ..formats.dictionaries import read_dictionary
from ..formats.wordnets import read_wordnet
from ..graphs.encoder import encode
from ..graphs.graph import arc_matrix
from ..lang import bundled_grammar
from ..lexicon import Lexicon
from ..progress import progress
from ..scoring.grammar import Grammar
from ..scoring.scorer import Scorer
from .vocabulary import Vocabulary, word_frequencies

# What is carried over: the weight, what negation adds beyond its multiplier, and being fixed at 0.
WEIGHT, UNDER_NEGATION, FIXED = range(3)
_N_ENGLISH_WORDS = 30_000
_NEIGHBOURS = 24
# A neighbour counts e times less for each such drop in its cosine.
_TEMPERATURE = 0.08
_RIDGE = 0.5
_SMOOTHING = 0.3
_BLOCK_ROWS = 512


class Link(NamedTuple):
    """strength: The share of the English word's uses that the term translates."""

    term: str
    english: str
    strength: float


def wordnet_links(wordnet: str | Path | None, lemmas: Sequence[str | Path]) -> Iterator[Link]:
    """Pair the lemmas of OMW files with the English words of their synsets, leaving out names."""
    senses = [sense for sense in read_wordnet(wordnet).senses if sense.lemma.islower()]
    uses = [sense.uses + 1 / (1 + sense.rank) for sense in senses]
    totals: dict[str, float] = defaultdict(float)
    members = defaultdict(list)
    for sense, count in zip(senses, uses):
        totals[sense.lemma] += count
        members[sense.synset].append((sense.lemma, count))
    for sense in read_wordnet(wordnet, lemmas).senses:
        # The Chinese wordnet writes a particle after a plus.
        term = sense.lemma.lower().partition("+")[0]
        for english, count in members[sense.synset]:
            yield Link(term, english, count / totals[english])


def dictionary_links(path: str | Path, english: Lexicon) -> list[Link]:
    """English may come first or second: it is the side that has more of the lexicon's words."""
    pairs = read_dictionary(path)
    known = Counter(side for pair in pairs for side in (0, 1) if pair[side] in english)
    side = int(known[1] > known[0])
    return [Link(pair[1 - side], pair[side], 0.5) for pair in pairs]


def negate(weights: np.ndarray, grammar: Grammar) -> np.ndarray:
    negator = grammar.rules["negator"]
    return weights * np.where(weights < 0, negator.negative, negator.positive)


class English:
    """The values of English words, as the scorer reads them, and a regression from vectors to them.

    encoder: A multilingual sentence-transformers model, or None.
    """

    def __init__(self, lexicon: Lexicon, encoder: str | None) -> None:
        grammar = bundled_grammar("en")
        self._encoder = encoder
        self._scorer = Scorer(lexicon, grammar, match_neutral=True)
        weights = np.array(list(lexicon.values()))
        entries = list(map(lexicon.entry, lexicon))
        negated = np.array([entry.negated for entry in entries], float)
        is_fixed = [entry.confidence == 1 and not entry.weight for entry in entries]
        extra = np.nan_to_num(negated - negate(weights, grammar))
        self._term_values = np.column_stack([weights, extra, is_fixed])
        self.places: dict[str, int] = {}
        if encoder:
            frequent = islice(word_frequencies("en"), _N_ENGLISH_WORDS)
            words = [word for word in frequent if word.isascii() and word.isalpha()]
            self.places = {word: place for place, word in enumerate(words)}
            self._vectors = vectors = encode(words, encoder)
            values = self.values(words)
            gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1])
            self._slopes = np.linalg.solve(gram, vectors.T @ values)
            self._residuals = values - vectors @ self._slopes

    def values(self, terms: Sequence[str]) -> np.ndarray:
        found = self._scorer(terms)
        shape = len(terms), len(self._term_values)
        return arc_matrix(found.texts, found.terms, 1, shape) @ self._term_values

    def by_translation(
        self, vocabulary: Vocabulary, links: Iterable[Link]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each term's mean values over its translations, and their total strength."""
        columns: dict[str, int] = {}
        cells = [
            (row, columns.setdefault(english, len(columns)), strength)
            for term, english, strength in links
            if (row := vocabulary.place(term)) is not None
        ]
        rows, places, sizes = np.reshape(cells, (-1, 3)).T
        strengths = arc_matrix(rows, places, sizes, (len(vocabulary), len(columns)))
        values = self.values([*columns, ""])[:-1]
        # A neutral word takes a little of its vector's slant, as "funeral" and "picnic" have.
        for word in columns.keys() & self.places.keys():
            values[columns[word], WEIGHT] -= _SMOOTHING * self._residuals[self.places[word], WEIGHT]
        totals = strengths.sum(axis=1)
        return strengths @ values / totals.clip(1e-9)[:, None], totals

    def by_vector(self, terms: Sequence[str]) -> np.ndarray:
        """The regression's values, corrected by its errors on the nearest English words."""
        vectors = encode(terms, str(self._encoder))
        nearest, cosines = _nearest(vectors, self._vectors)
        shares = softmax(cosines / _TEMPERATURE, axis=1)
        return vectors @ self._slopes + np.einsum("tn,tnv->tv", shares, self._residuals[nearest])


def _nearest(vectors: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    nearest = np.zeros((len(vectors), _NEIGHBOURS), np.intp)
    cosines = np.zeros(nearest.shape)
    for start in progress(range(0, len(vectors), _BLOCK_ROWS), desc="Comparing with English"):
        block = slice(start, start + _BLOCK_ROWS)
        similarities = vectors[block] @ others.T
        nearest[block] = similarities.argpartition(-_NEIGHBOURS)[:, -_NEIGHBOURS:]
        cosines[block] = np.take_along_axis(similarities, nearest[block], 1)
    return nearest, cosines
