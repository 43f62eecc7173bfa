"""Links between words whose vectors are near (Hamilton, Clark, Leskovec and Jurafsky 2016)."""

import numpy as np
from scipy import sparse

from .. import registry
from ..errors import check_range
from ..progress import progress
from .graph import Graph, arc_matrix

_BLOCK_ROWS = 256


@registry.polarity_graphs("spacy_polarity.NearestNeighbours.v1")
def nearest_neighbours(
    graph: Graph, k: int = 25, weight: float = 1.0, directed: bool = False, keep_links: bool = True
) -> Graph:
    """Link each word that has a vector to its k nearest, by weight * arccos(-cosine) / pi.

    directed: Whether a word's arcs go to its own k nearest only. Otherwise two words are linked
        both ways if either is among the other's nearest.
    keep_links: Whether the graph's own links stay.
    """
    check_range("k", k, 1, integer=True)
    check_range("weight", weight, 0, exclusive=True)
    words, rows = graph.require_vectors("NearestNeighbours")
    arcs = _nearest(rows, min(k, len(words) - 1))
    nodes = graph.nodes_of(words)
    links = weight * (nodes.T @ (arcs if directed else arcs.maximum(arcs.T)) @ nodes)
    return graph.with_weights(graph.weights + links if keep_links else links)


def _nearest(rows: np.ndarray, k: int) -> sparse.csr_array:
    """Compares a block of words with all the others at a time, so memory stays linear."""
    size = len(rows)
    nearest, cosines = np.zeros((size, k), np.int32), np.zeros((size, k), np.float32)
    for start in progress(range(0, size if k else 0, _BLOCK_ROWS), desc="Finding neighbours"):
        block = slice(start, start + _BLOCK_ROWS)
        similarities = rows[block] @ rows.T
        np.fill_diagonal(similarities[:, start:], -np.inf)
        nearest[block] = similarities.argpartition(-k)[:, -k:]
        cosines[block] = np.take_along_axis(similarities, nearest[block], 1)
    values = np.arccos(-cosines.clip(-1, 1)) / np.pi
    return arc_matrix(np.arange(size).repeat(k), nearest.ravel(), values.ravel(), (size, size))
