"""Hitting time (Hassan and Radev 2010)."""

import numpy as np

from ..errors import check_range
from ..graphs.graph import Graph
from .base import Propagation, combined, configurable, positive_part, ratio, warn_unless_converged
from .label_propagation import clamped


@configurable("spacy_polarity.HittingTime.v1")
def hitting_time(
    graph: Graph, seeds: np.ndarray, horizon: float = 100, tol: float = 1e-7, max_iter: int = 2000
) -> Propagation:
    """The polarity whose seeds a random walk along positive links reaches sooner.

    The time to a seed set S is h_i = 1 + (1 - 1 / horizon) * sum_j P_ij h_j, and 0 on S. With the
    nearness g = 1 - h / horizon, the score is (g+ - g-) / (g+ + g-).

    horizon: The mean number of steps after which a walk gives up, which keeps every time finite.
    """
    check_range("horizon", horizon, 1, exclusive=True)
    graph = positive_part(graph)
    praise, blame = (
        clamped(graph, side.astype(float), 1 - 1 / horizon, tol, max_iter)
        for side in (seeds > 0, seeds < 0)
    )
    scores = ratio(praise.scores - blame.scores, praise.scores + blame.scores)
    return warn_unless_converged("Hitting time", combined(scores, praise, blame))
