"""Self-training: the surest words become seeds, and the method runs again."""

import numpy as np

from ..errors import check_range
from ..graphs.graph import Graph
from ..progress import progress
from .base import Propagation, Propagator, combined, configurable


@configurable("spacy_polarity.SelfTraining.v1")
def self_training(
    graph: Graph, seeds: np.ndarray, propagator: Propagator, rounds: int = 2, share: float = 0.03
) -> Propagation:
    """Add the strongest words of each polarity to the seeds, and propagate again.

    A few seeds mostly find their own neighbourhood. Thousands of them, even with some wrong, find
    what all those neighbourhoods have in common.

    share: The share of all words that each polarity gains, in each round afresh.
    """
    check_range("rounds", rounds, 1, integer=True)
    check_range("share", share, 0, 0.5, exclusive=True)
    candidates = (graph.is_word & (seeds == 0)).nonzero()[0]
    count = int(share * len(candidates))
    runs = [propagator(graph, seeds)]
    for _ in progress(range(rounds), desc="Self-training"):
        grown = seeds.copy()
        for sign in (1, -1):
            sizes = (sign * runs[-1].scores[candidates]).clip(min=0)
            surest = (-sizes).argsort(kind="stable")[:count]
            grown[candidates[surest]] += sign * np.sqrt(sizes[surest] / (sizes.max(initial=0) or 1))
        runs.append(propagator(graph, grown))
    return combined(runs[-1].scores, *runs, confidence=runs[-1].confidence)
