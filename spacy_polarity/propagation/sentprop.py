"""SentProp (Hamilton, Clark, Leskovec and Jurafsky 2016)."""

from functools import partial

import numpy as np

from ..errors import check_range
from ..graphs.graph import Graph
from .base import Propagation, combined, configurable, ratio, solve, warn_unless_converged


@configurable("spacy_polarity.SentProp.v1")
def sentprop(
    graph: Graph, seeds: np.ndarray, damping: float = 0.9, tol: float = 1e-7, max_iter: int = 1000
) -> Propagation:
    """Solve p = damping * T p + (1 - damping) * s for each polarity's seeds s, which sum to 1,
    where T_ij = w_ij / sqrt(d_i d_j).

    The score is the paper's p+ / (p+ + p-), stretched to [-1, 1]. Mass that crosses a negative
    link changes sides.
    """
    check_range("damping", damping, 0, 1, exclusive=True)
    degrees = np.where(graph.degrees > 0, graph.degrees, 1).astype(float)
    totals = np.where(seeds > 0, seeds.clip(min=0).sum(), -seeds.clip(max=0).sum())
    # The unknown is p / sqrt(degree), which leaves the ratio as it is.
    source = ratio(seeds.astype(float), totals) / np.sqrt(degrees)
    spread = partial(solve, symmetric=graph.is_symmetric, tol=tol, max_iter=max_iter)
    net = spread(graph.weights, damping / degrees, source)
    total = spread(abs(graph.weights), damping / degrees, abs(source))
    return warn_unless_converged("SentProp", combined(ratio(net.scores, total.scores), net, total))
