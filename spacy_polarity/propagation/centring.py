"""Moving a method's border between the polarities to its median word."""

from dataclasses import replace

import numpy as np

from ..graphs.graph import Graph
from .base import Propagation, Propagator, configurable


@configurable("spacy_polarity.Centred.v1")
def centred(graph: Graph, seeds: np.ndarray, propagator: Propagator) -> Propagation:
    """Subtract the median score of the words that the seeds reach.

    In a dense graph a walk forgets its start long before it meets a seed. Every word then gets
    nearly the same score, with the sign of the side whose seeds have more links.
    """
    run = propagator(graph, seeds)
    is_reached = (run.scores != 0) & (seeds == 0)
    if not is_reached.any():
        return run
    return replace(run, scores=run.scores - is_reached * np.median(run.scores[is_reached]))
