"""A lexicon for each of two languages, by mutual reinforcement (Lin et al. 2013)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from .. import registry
from ..formats.dictionaries import read_dictionary
from ..graphs.bridge import bridged
from ..graphs.graph import Graph
from ..lexicon import Lexicon
from ..propagation.base import Propagator
from ..propagation.centring import centred
from ..propagation.label_propagation import label_propagation
from .induce import induce, seed_entries, seed_vector


def reinforce(
    graphs: Sequence[Graph],
    seeds: Sequence[Mapping[str, float]],
    pairs: Iterable[tuple[str, str]],
    transfer: float = 0.1,
    propagator: Propagator = label_propagation,
    polar_share: float | None = 0.3,
    centre: bool = False,
) -> tuple[Lexicon, Lexicon]:
    """Propagate in both graphs at once, as `bridged` describes. See `induce` for the weights."""
    vectors = [seed_vector(graph, seed_entries(words)) for graph, words in zip(graphs, seeds)]
    run = propagator(bridged(graphs[0], graphs[1], pairs, transfer), np.concatenate(vectors))

    def lexicon(side: int, nodes: slice) -> Lexicon:
        confidence = None if run.confidence is None else run.confidence[nodes]
        part = replace(run, scores=run.scores[nodes], confidence=confidence)
        ready: Propagator = lambda graph, seeds: part  # noqa: E731
        ready = partial(centred, propagator=ready) if centre else ready
        return induce(graphs[side], seeds[side], ready, polar_share)

    return lexicon(0, slice(len(graphs[0]))), lexicon(1, slice(len(graphs[0]), None))


@registry.polarity_lexicons("spacy_polarity.MutualReinforcement.v1")
def mutual_reinforcement(
    graph: Graph,
    seeds: Mapping[str, float],
    other_graph: Graph,
    other_seeds: Mapping[str, float],
    dictionary: str | Path | None,
    propagator: Propagator,
    transfer: float = 0.1,
    polar_share: float | None = 0.3,
    centre: bool = False,
) -> Lexicon:
    """The lexicon of `graph`, with the help of another language's."""
    graphs, pairs = (graph, other_graph), read_dictionary(dictionary)
    return reinforce(
        graphs, (seeds, other_seeds), pairs, transfer, propagator, polar_share, centre
    )[0]
