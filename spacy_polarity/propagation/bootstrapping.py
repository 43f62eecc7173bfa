"""Bootstrapping along synonyms and antonyms (Hu and Liu 2004)."""

import numpy as np

from ..graphs.graph import Graph
from .base import Propagation, configurable


@configurable("spacy_polarity.Bootstrapping.v1")
def bootstrapping(graph: Graph, seeds: np.ndarray) -> Propagation:
    """Copy signs along positive links and flip them along negative ones, until no node is added.

    A node keeps the first sign that its neighbours' weighted vote gives it. One that is added in
    round n scores 1 / (n + 1) in size.
    """
    signs = np.sign(seeds).astype(np.float32)
    scores = signs.copy()
    rounds = 0
    while (added := np.sign(graph.weights @ signs) * (signs == 0)).any():
        rounds += 1
        signs += added
        scores += added / (rounds + 1)
    return Propagation(scores, n_iter=rounds)
