"""Shortest paths to the seeds (Kamps, Marx, Mokken and de Rijke 2004)."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from ..graphs.graph import Graph, inverse
from ..progress import progress
from .base import Propagation, configurable, positive_part, ratio


@configurable("spacy_polarity.ShortestPath.v1")
def shortest_path(graph: Graph, seeds: np.ndarray) -> Propagation:
    """Score (d- - d+) / (d- + d+), where d is the mean number of positive links to the seeds of
    one polarity. Seeds that a node can't reach are left out of its mean.
    """
    inward = sparse.csr_array(positive_part(graph).weights.T, dtype=float)
    inward.data[:] = 1
    praise, blame = (_nearness(inward, side.nonzero()[0]) for side in (seeds > 0, seeds < 0))
    return Propagation(np.where(seeds, np.sign(seeds), ratio(praise - blame, praise + blame)))


def _nearness(inward: sparse.csr_array, seeds: np.ndarray) -> np.ndarray:
    """1 / the mean distance, and 0 where no seed is in reach."""
    totals, counts = np.zeros((2, inward.shape[0]))
    for seed in progress(seeds, desc="Finding shortest paths"):
        distances = dijkstra(inward, indices=seed)
        reached = np.isfinite(distances)
        totals[reached] += distances[reached]
        counts += reached
    return counts * inverse(totals)
