"""Why a word has its polarity: its strongest paths back to the seeds."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from ..errors import PolarityError
from .graph import Graph, Node, inverse, scaled, undirected, with_values


class SeedPath(NamedTuple):
    """nodes: From the word to a seed.
    links: The weight of each link on the way.
    strength: The seed's value times each link's w_ij / sqrt(d_i d_j). Its sign is the polarity that
        the path argues for.
    """

    nodes: list[Node]
    links: list[float]
    strength: float


def strongest_paths(graph: Graph, seeds: np.ndarray, word: str) -> list[SeedPath]:
    """The strongest path to each seed that passes no other seed, strongest first.

    Arcs are followed in either direction.
    """
    if word not in graph.words:
        raise PolarityError(f"{word!r} is not in the graph. Give it in its dictionary form.")
    if not graph.is_symmetric:
        graph = graph.with_weights(undirected(graph.weights))
    roots = inverse(np.sqrt(graph.degrees))
    couplings = scaled(graph.weights, roots * (seeds == 0), roots).copy()
    couplings.eliminate_zeros()
    # SciPy reads a cost of 0 as no link.
    costs = with_values(couplings, (-np.log(abs(couplings.data), dtype=float)).clip(min=1e-12))
    distances, previous, _ = dijkstra(
        costs, indices=graph.words[word], return_predecessors=True, min_only=True
    )
    paths = []
    for seed in ((seeds != 0) & np.isfinite(distances)).nonzero()[0]:
        places = [seed]
        while previous[places[0]] >= 0:
            places.insert(0, previous[places[0]])
        links = [float(graph.weights[pair]) for pair in zip(places, places[1:])]
        strength = seeds[seed] * np.sign(links).prod() * np.exp(-distances[seed])
        paths.append(SeedPath([graph.nodes[place] for place in places], links, float(strength)))
    return sorted(paths, key=lambda path: -abs(path.strength))
