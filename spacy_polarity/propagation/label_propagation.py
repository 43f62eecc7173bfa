"""Label propagation with clamped seeds (Zhu and Ghahramani 2002)."""

import numpy as np

from ..errors import check_range
from ..graphs.graph import Graph, inverse
from .base import Propagation, configurable, solve, warn_unless_converged


@configurable("spacy_polarity.LabelPropagation.v1")
def label_propagation(
    graph: Graph, seeds: np.ndarray, damping: float = 1.0, tol: float = 1e-6, max_iter: int = 2000
) -> Propagation:
    """Solve f_i = damping * sum_j w_ij f_j / sum_j |w_ij|, with each seed held at its value.

    damping: Below 1, polarity fades with distance from the seeds.
    """
    check_range("damping", damping, 0.01, 1)
    return warn_unless_converged("Label propagation", clamped(graph, seeds, damping, tol, max_iter))


def clamped(
    graph: Graph, seeds: np.ndarray, damping: float, tol: float, max_iter: int
) -> Propagation:
    factors = damping * inverse(graph.degrees.astype(float)) * (seeds == 0)
    symmetric = graph.is_symmetric
    return solve(graph.weights, factors, seeds, symmetric=symmetric, tol=tol, max_iter=max_iter)
