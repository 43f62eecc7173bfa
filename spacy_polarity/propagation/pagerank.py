"""Signed PageRank (Jijkoun and Hofmann 2009)."""

from functools import partial
from typing import Literal

import numpy as np

from ..errors import PolarityError, check_range
from ..graphs.graph import Graph
from .base import Propagation, combined, configurable, solve, warn_unless_converged


@configurable("spacy_polarity.SignedPageRank.v1")
def signed_pagerank(
    graph: Graph,
    seeds: np.ndarray,
    damping: float = 0.8,
    polarities: Literal["together", "apart"] = "together",
    degree_power: float = 0.0,
    tol: float = 1e-5,
    max_iter: int = 1000,
) -> Propagation:
    """Solve a_i = damping * sum_j a_j w_ji / sum_m |w_jm| + (1 - damping) * seed_i, then divide
    by the largest |a_i|.

    polarities: "apart" spreads each alone and gives both the same total size, so that the side
        with more or better linked seeds can't swamp the other.
    degree_power: Multiply each seed by this power of its degree, and divide each score by it.
        Mass collects on hubs: 1 takes that out fully, and 0.5 is label spreading.
    """
    if polarities not in ("together", "apart"):
        raise PolarityError(f"polarities is {polarities!r}. Set it to 'together' or 'apart'.")
    check_range("damping", damping, 0, 1, exclusive=True)
    check_range("degree_power", degree_power, 0, 1)
    degrees = np.where(graph.degrees > 0, graph.degrees, 1)
    symmetric = graph.is_symmetric
    inflow = graph.weights if symmetric else graph.weights.T
    sides = [seeds.clip(min=0), seeds.clip(max=0)] if polarities == "apart" else [seeds]
    # The unknown is a / degree, which makes the system symmetric.
    spread = partial(solve, inflow, damping / degrees, symmetric=symmetric, max_iter=max_iter)
    sizes = degrees**degree_power
    runs = [spread(side * sizes / degrees, tol=tol) for side in sides]
    masses = [run.scores * degrees for run in runs]
    scores = sum(mass / (abs(mass).sum() or 1) for mass in masses) / sizes
    scores /= abs(scores).max(initial=0) or 1
    return warn_unless_converged("Signed PageRank", combined(scores, *runs))
