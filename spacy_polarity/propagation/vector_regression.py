"""A second opinion on a propagator's scores, from word vectors."""

import numpy as np

from ..errors import check_range
from ..graphs.graph import Graph, inverse
from .base import Propagation, Propagator, combined, configurable
from .label_propagation import label_propagation
from .ridge import ridge_slopes


@configurable("spacy_polarity.VectorRegression.v1")
def vector_regression(
    graph: Graph,
    seeds: np.ndarray,
    propagator: Propagator,
    ridge: float = 1.0,
    graph_weight: float = 0.5,
) -> Propagation:
    """Fit the propagator's scores from the graph's vectors, and add the fit to the scores.

    A linear fit keeps only what many words agree on, so it undoes the graph's chance errors. Nodes
    without a vector take the fit from their neighbours.

    ridge: The penalty, in units of the vectors' mean variance.
    graph_weight: The weight of the scores, where the fit has 1. Both are first scaled to one size.
    """
    check_range("ridge", ridge, 0, exclusive=True)
    check_range("graph_weight", graph_weight, 0)
    words, rows = graph.require_vectors("VectorRegression")
    run = propagator(graph, seeds)
    # The root keeps the seeds' neighbours from outweighing all other words.
    scores = np.sign(run.scores) * np.sqrt(abs(run.scores))
    nodes = graph.nodes_of(words)
    targets = (nodes @ scores * inverse(nodes.sum(axis=1))).astype(np.float32)
    centred = rows - rows.mean(axis=0)
    penalty = ridge * (float(np.square(centred).sum(axis=0).mean()) or 1)
    fitted = centred @ ridge_slopes(centred, targets, penalty).astype(np.float32)
    spread = label_propagation(graph, _to_unit(fitted, fitted) @ nodes, damping=0.9, tol=1e-4)
    return combined(spread.scores + graph_weight * _to_unit(scores, targets), spread, run)


def _to_unit(values: np.ndarray, sample: np.ndarray) -> np.ndarray:
    return values / (np.sqrt(np.square(sample).mean()) or 1)
