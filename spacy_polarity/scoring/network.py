"""The context's network: residual convolutions over the words of a sentence."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

# Each layer reads a word and the two at this distance from it.
DILATIONS = (1, 2, 4)
_REACH, _PAST_THE_END = max(DILATIONS), 2**40
# For each layer, and each number of words before and after a word in its sentence, the steps to the
# three words that it reads.
_STEPS = np.array(
    [
        [
            (-far if before >= far else _PAST_THE_END, 0, far if after >= far else _PAST_THE_END)
            for before, after in np.ndindex(_REACH + 1, _REACH + 1)
        ]
        for far in DILATIONS
    ]
)
# States are whole numbers of this fraction, and weights of the next. Sums of their products are
# then exact in single precision, so no score depends on the order in which a library adds them.
_STATE_STEPS, _WEIGHT_STEPS = 64, 256
_SHORT_TEXT, _BLOCK_WORDS = 64, 3000
N_FEATURES = 6
# The columns of the outputs.
RESCALING, OWN_OPINION, SUBJECTIVITY = range(3)
# A multiplier is 1 for an output of 0, and stays between -1 and 2.
MULTIPLIER_MIDDLE, MULTIPLIER_RANGE, MULTIPLIER_BIAS = 0.5, 1.5, 8**-0.5
SUBJECTIVITY_BIAS = 2.0
# Smaller contributions would only make an explanation longer.
_LEAST_FOUND, _LEAST_RESCALED = 0.07, 0.015
# The share of the way from -1 to 1 at which the squashed bias stands.
NEUTRAL_SCALE = 1 / (1 + SUBJECTIVITY_BIAS / (1 + SUBJECTIVITY_BIAS**2) ** 0.5)


class Passage(NamedTuple):
    """What the network reads of a batch. Each array has an item for each word that it reads.

    rows: In the network's vectors.
    sentences: Rising numbers, which may skip some.
    features: What the lexicon and the rules make of the term that starts at the word, if any.
    contributions: That term's, before the context.
    may_find: Whether the word may have an opinion of its own.
    is_near: Whether it is close enough to the word before for both to make one term.
    """

    rows: np.ndarray
    sentences: np.ndarray
    features: np.ndarray
    contributions: np.ndarray
    may_find: np.ndarray
    is_near: np.ndarray


class Network(NamedTuple):
    """The weights.

    vectors: A row for each word.
    term_inputs: A row for each feature of a term.
    layers: A matrix for each dilation, from three words' states to one.
    head: From a state to the three outputs.
    """

    vectors: np.ndarray
    term_inputs: np.ndarray
    layers: np.ndarray
    head: np.ndarray

    def predict(self, passage: Passage) -> np.ndarray:
        """`outputs`, for a few sentences at a time, so that the states stay in the cache."""
        sentences = passage.sentences
        if len(sentences) <= _BLOCK_WORDS:
            return self.outputs(passage)
        starts = np.unique(sentences.searchsorted(sentences[::_BLOCK_WORDS])).tolist()
        blocks = map(slice, starts, [*starts[1:], None])
        parts = (Passage(*(array[block] for array in passage)) for block in blocks)
        return np.hstack(list(map(self.outputs, parts)))

    def outputs(self, passage: Passage, tape: list | None = None) -> np.ndarray:
        """A row for each output, and a column for each word.

        tape: Gains what training needs of each layer. States are then not rounded.
        """
        n_words = len(passage.rows)
        # The last row stands for whatever lies outside the sentence.
        padded = np.zeros((n_words + 1, self.vectors.shape[1]), self.vectors.dtype)
        states = padded[:-1]
        np.matmul(passage.features, self.term_inputs, out=states)
        states += self.vectors.take(passage.rows, axis=0)
        if tape is None:
            np.rint(np.multiply(states, _STATE_STEPS, out=states), out=states)
        # NumPy compares with an array four times as fast as with a number.
        zeros = np.zeros(states.shape, states.dtype)
        for weights, neighbours in zip(self.layers, _neighbours(passage.sentences)):
            window = padded.take(neighbours, axis=0, mode="clip").reshape(n_words, -1)
            change = window @ weights
            np.maximum(change, zeros, out=change)
            if tape is None:
                np.rint(change, out=change)
            else:
                tape.append((neighbours, window, change))
            states += change
        if tape is None:
            return (self.head.T / _STATE_STEPS) @ states.T
        tape.append(states)
        return self.head.T @ states.T

    @classmethod
    def blank(cls, n_rows: int, width: int, spread: float = 0.0) -> "Network":
        """Random layers under a head of zeros, which changes no contribution.

        spread: Of the vectors. From zeros, a sentence with no term would give no gradient.
        """
        rng = np.random.default_rng(0)
        weights = (
            np.random.default_rng(0).normal(0, spread, (n_rows, width)),
            rng.normal(0, 0.3, (N_FEATURES, width)),
            rng.normal(0, (6 * width) ** -0.5, (len(DILATIONS), 3 * width, width)),
            np.zeros((width, 3)),
        )
        return cls(*(array.astype(np.float32) for array in weights))

    def to_dict(self) -> dict[str, np.ndarray]:
        """Whole numbers, which are exact and compress well."""
        return {
            name: np.rint(weights * _steps(name)).astype(np.int16)
            for name, weights in self._asdict().items()
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Network":
        return cls(*(stored[name] / np.float32(_steps(name)) for name in cls._fields))

    def rounded(self) -> "Network":
        return self.from_dict(self.to_dict())


class Effects(NamedTuple):
    """What the context does at each word of a Passage.

    subjectivity: Scales all of a sentence's terms, and is near 0 for a plain fact.
    multipliers: For the word's term, with the subjectivity.
    found: The word's own contribution, with the subjectivity.
    """

    subjectivity: np.ndarray
    multipliers: np.ndarray
    found: np.ndarray


def squash(values: np.ndarray) -> np.ndarray:
    """Like tanh, but from operations that every processor rounds alike."""
    return values / np.sqrt(1 + values * values)


def sentence_evidence(passage: Passage, outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's evidence of being an opinion, and the root of its length."""
    roots = np.sqrt(np.maximum(np.bincount(passage.sentences), 1))
    return np.bincount(passage.sentences, outputs[SUBJECTIVITY]) / roots + SUBJECTIVITY_BIAS, roots


def effects_of(passage: Passage, outputs: np.ndarray) -> Effects:
    evidence, _ = sentence_evidence(passage, outputs)
    subjectivity = ((1 + squash(evidence)) * NEUTRAL_SCALE)[passage.sentences]
    rescaling = MULTIPLIER_MIDDLE + MULTIPLIER_RANGE * squash(outputs[RESCALING] + MULTIPLIER_BIAS)
    multipliers = subjectivity * rescaling
    multipliers *= abs(multipliers * passage.contributions) >= _LEAST_RESCALED
    found = subjectivity * squash(outputs[OWN_OPINION])
    found *= (abs(found) >= _LEAST_FOUND) & passage.may_find
    return Effects(subjectivity, multipliers, found)


def continues_term(passage: Passage, found: np.ndarray) -> np.ndarray:
    """Whether each word's own opinion is part of one term with that of the word before."""
    continues = passage.is_near.copy()
    continues[1:] &= found[1:] * found[:-1] > 0
    return continues


def _steps(name: str) -> int:
    return _STATE_STEPS if name == "vectors" else _WEIGHT_STEPS


def _neighbours(sentences: np.ndarray) -> np.ndarray:
    """For each layer and word, the places of its left neighbour, itself and its right neighbour."""
    if len(sentences) < _SHORT_TEXT and sentences[0] == sentences[-1]:
        return _neighbours_in_one_sentence(len(sentences))
    return _find_neighbours(sentences - sentences[0])


@cache
def _neighbours_in_one_sentence(n_words: int) -> np.ndarray:
    return _find_neighbours(np.zeros(n_words, np.intp))


def _find_neighbours(sentences: np.ndarray) -> np.ndarray:
    sizes, places = np.bincount(sentences), np.arange(len(sentences))
    ends = sizes.cumsum()
    before = np.minimum(places - (ends - sizes).take(sentences), _REACH)
    after = np.minimum((ends - 1).take(sentences) - places, _REACH)
    steps = _STEPS.take(before * (_REACH + 1) + after, axis=1)
    steps += places.repeat(3).reshape(-1, 3)
    return steps
