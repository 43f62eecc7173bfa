"""Confidence by resampling the seeds, as SentProp's authors do."""

from dataclasses import replace

import numpy as np

from ..errors import check_range
from ..graphs.graph import Graph
from ..progress import progress
from .base import Propagation, Propagator, combined, configurable, ratio


@configurable("spacy_polarity.Resampling.v1")
def resampling(
    graph: Graph,
    seeds: np.ndarray,
    propagator: Propagator,
    runs: int = 20,
    share: float = 0.7,
    random_seed: int = 0,
) -> Propagation:
    """Propagate from a random share of each polarity's seed words, several times.

    The score is the mean of the runs. The confidence is |mean| / (|mean| + standard deviation),
    so it is 1 where the choice of seeds makes no difference.
    """
    check_range("runs", runs, 2, integer=True)
    check_range("share", share, 0, 1, exclusive=True)
    check_range("random_seed", random_seed, 0, integer=True)
    rng = np.random.default_rng(random_seed)
    places = seeds.nonzero()[0]
    names = np.array([graph.nodes[place].name for place in places])
    sides = [np.unique(names[seeds[places] * sign > 0]) for sign in (1, -1)]
    total, squares = np.zeros((2, len(graph)))
    reports = []
    for _ in progress(range(runs), desc="Resampling the seeds"):
        drawn = [rng.permutation(side)[: max(1, int(share * len(side)))] for side in sides]
        sample = seeds.copy()
        sample[places[~np.isin(names, np.concatenate(drawn))]] = 0
        run = propagator(graph, sample)
        total += run.scores
        squares += np.square(run.scores, dtype=float)
        reports.append(replace(run, scores=np.empty(0), confidence=None))
    mean = total / runs
    deviation = np.sqrt((squares / runs - mean**2).clip(min=0))
    return combined(mean, *reports, confidence=ratio(abs(mean), abs(mean) + deviation))
