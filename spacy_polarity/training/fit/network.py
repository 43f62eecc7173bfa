"""Training the context's network on labelled texts, in NumPy."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from ...scoring import network as net
from ...scoring.aggregate import DOUBT, OPPOSITION, totals_by_text
from ...scoring.network import Network, Passage
from ...scoring.scorer import Scorer
from ...scoring.streams import in_batches
from ...scoring.text.encoding import END

# The length of a sentence, in the words that the network reads.
_SENTENCE_LENGTH = 12


class Objective(NamedTuple):
    """A softmax over the labels, from a text's score, and penalties that keep terms few and plain.

    sharpness: Log-odds for a unit of evidence.
    border: The evidence at which a text stops being neutral.
    sum_share: The evidence is the score plus this much of the contributions' sum, because the
        score is flat around 0 and would give a text without terms no gradient.
    finding_cost, rescaling_cost: For a unit of found contribution, and of a multiplier's squared
        distance from 1.
    tolerance: The power in the generalised cross-entropy. Near 0, a text that is surely polar but
        of doubtful sign would be trained to a neutral score. Near 1, only the label counts.
    """

    sharpness: float = 6.0
    border: float = 0.25
    sum_share: float = 0.3
    finding_cost: float = 0.025
    rescaling_cost: float = 0.05
    tolerance: float = 0.7


class Examples(NamedTuple):
    """Labelled texts, as the network reads them.

    ends: Where each text ends in the passage.
    targets: The probability of each label. The neutral one is NaN in a corpus that has none.
    """

    passage: Passage
    ends: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def read(
        cls, scorer: Scorer, texts: Iterable[str], targets: np.ndarray, weights: np.ndarray
    ) -> "Examples":
        """Run a scorer that has a context, which need only have its vocabulary."""
        parts, done = [], 0
        for batch, _ in in_batches(texts):
            analysis, rows = scorer(batch, locate=False), slice(done, done + len(batch))
            assert analysis.reading
            ends = analysis.reading.places.searchsorted((analysis.words.ids == END).nonzero()[0])
            parts.append(cls(analysis.reading.passage, ends, targets[rows], weights[rows]))
            done += len(batch)
        return cls.joined(parts)

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        passages, ends, targets, weights = zip(*parts)
        sizes = np.concatenate([np.diff(each, prepend=0) for each in ends])
        passage = Passage(*map(np.concatenate, zip(*passages)))
        joined = cls(passage, sizes.cumsum(), np.concatenate(targets), np.concatenate(weights))
        return joined.take(np.arange(len(sizes)))

    def take(self, texts: np.ndarray) -> "Examples":
        """Some of the texts, with their sentences numbered afresh."""
        sizes = self.ends[texts] - np.where(texts > 0, self.ends[texts - 1], 0)
        ends = sizes.cumsum()
        words = (self.ends[texts] - ends).repeat(sizes) + np.arange(sizes.sum())
        passage = Passage(*(array[words] for array in self.passage))
        is_first = np.diff(passage.sentences, prepend=-1) != 0
        is_first[(ends - sizes)[sizes > 0]] = True
        passage = passage._replace(sentences=is_first.cumsum() - 1)
        return Examples(passage, ends, self.targets[texts], self.weights[texts])

    def text_numbers(self) -> np.ndarray:
        return np.arange(len(self.ends)).repeat(np.diff(self.ends, prepend=0))


def loss_and_gradient(
    network: Network, examples: Examples, objective: Objective
) -> tuple[float, Network]:
    """The weighted loss, and its gradient, which ignores the cutting of small terms."""
    passage, texts = examples.passage, examples.text_numbers()
    tape: list = []
    outputs = network.outputs(passage, tape)
    effects = net.effects_of(passage, outputs)
    contributions = effects.multipliers * passage.contributions + effects.found
    terms = (~net.continues_term(passage, effects.found)).cumsum() - 1
    lengths = np.sqrt(
        np.maximum(np.bincount(texts, None, len(examples.ends)) / _SENTENCE_LENGTH, 1)
    )

    scores, slopes = _scores_and_slopes(np.bincount(terms, contributions)[terms], terms, examples)
    sums = np.bincount(texts, contributions, len(lengths))
    losses, pulls = _label_losses(
        scores + objective.sum_share * sums / lengths, examples, objective
    )
    pull = pulls[texts] * (slopes + objective.sum_share / lengths[texts])

    shifted = outputs[net.RESCALING] + net.MULTIPLIER_BIAS
    rescaling = net.MULTIPLIER_MIDDLE + net.MULTIPLIER_RANGE * net.squash(shifted)
    own = net.squash(outputs[net.OWN_OPINION]) * passage.may_find
    costs = (examples.weights / lengths**2)[texts]
    finding_costs = objective.finding_cost * costs
    rescaling_costs = objective.rescaling_cost * costs * (passage.contributions != 0)
    excess = effects.subjectivity * rescaling - 1
    pull_on_multipliers = pull * passage.contributions + 2 * rescaling_costs * excess
    evidence, roots = net.sentence_evidence(passage, outputs)
    on_sentences = np.bincount(passage.sentences, pull_on_multipliers * rescaling + pull * own)
    on_outputs = np.empty_like(outputs)
    on_outputs[net.RESCALING] = pull_on_multipliers * effects.subjectivity * net.MULTIPLIER_RANGE
    on_outputs[net.RESCALING] *= _squash_slope(shifted)
    on_outputs[net.OWN_OPINION] = pull * effects.subjectivity + finding_costs * np.sign(own)
    on_outputs[net.OWN_OPINION] *= _squash_slope(outputs[net.OWN_OPINION]) * passage.may_find
    on_sentences *= net.NEUTRAL_SCALE * _squash_slope(evidence) / roots
    on_outputs[net.SUBJECTIVITY] = on_sentences[passage.sentences]
    loss = losses.sum() + finding_costs @ abs(own) + rescaling_costs @ excess**2
    return float(loss), _backward(network, passage, tape, on_outputs)


def _scores_and_slopes(
    sizes: np.ndarray, terms: np.ndarray, examples: Examples
) -> tuple[np.ndarray, np.ndarray]:
    """Each text's score, and its slope at each word. `sizes` holds the word's whole term."""
    texts, is_first = examples.text_numbers(), np.diff(terms, prepend=-1) > 0
    totals = totals_by_text(sizes * is_first, texts, len(examples.ends))
    praise, blame, peak = (array[texts] for array in totals)
    net_sum, root = praise - blame, np.sqrt(1 + peak**2)
    divisor = abs(net_sum) + OPPOSITION * np.minimum(praise, blame) + DOUBT
    is_losing = sizes * net_sum < 0
    one_sidedness_slope = (divisor - abs(net_sum) * (1 - OPPOSITION * is_losing)) / divisor**2
    is_peak = (abs(sizes) == peak) & (sizes * net_sum > 0)
    return totals.score, one_sidedness_slope * peak / root + is_peak * abs(
        net_sum
    ) / divisor / root**3


def _label_losses(
    evidence: np.ndarray, examples: Examples, objective: Objective
) -> tuple[np.ndarray, np.ndarray]:
    """Each text's weighted, generalised cross-entropy, and its slope in the evidence."""
    has_neutral = ~np.isnan(examples.targets[:, 1])
    neutral = np.where(has_neutral, objective.border, -100)
    logits = objective.sharpness * np.column_stack([-evidence, neutral, evidence])
    chances, tolerance = special.softmax(logits, axis=1), objective.tolerance
    gains = np.nan_to_num(examples.targets) * chances**tolerance
    errors = chances * gains.sum(axis=1, keepdims=True) - gains
    slopes = objective.sharpness * (errors[:, 2] - errors[:, 0])
    losses = (1 - gains.sum(axis=1)) / tolerance
    return losses * examples.weights, slopes * examples.weights


def _squash_slope(values: np.ndarray) -> np.ndarray:
    return (1 + values * values) ** -1.5


def _backward(network: Network, passage: Passage, tape: list, on_outputs: np.ndarray) -> Network:
    *layers, states = tape
    n_words, width = states.shape
    on_head, on_states = states.T @ on_outputs.T, on_outputs.T @ network.head.T
    on_layers = np.empty_like(network.layers)
    padded = np.zeros((3, n_words + 1, width), states.dtype)
    for depth, (neighbours, window, change) in reversed(list(enumerate(layers))):
        on_change = on_states * (change > 0)
        on_layers[depth] = window.T @ on_change
        weights = network.layers[depth].reshape(3, width, width).transpose(0, 2, 1)
        np.matmul(on_change, weights, out=padded[:, :-1])
        # A word is the left neighbour of its own right one.
        left, _, right = np.minimum(neighbours.T, n_words)
        on_states += padded[0].take(right, axis=0) + padded[1, :-1] + padded[2].take(left, axis=0)
    cells = np.ones(n_words, states.dtype), passage.rows, np.arange(n_words + 1)
    rows = sparse.csc_array(cells, (len(network.vectors), n_words))
    return Network(rows @ on_states, passage.features.T @ on_states, on_layers, on_head)
