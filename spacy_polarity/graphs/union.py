"""A weighted union of graphs."""

from collections.abc import Mapping
from typing import Any

from scipy import sparse

from .. import registry
from ..errors import PolarityError, check_range
from .graph import Graph, Node, arc_matrix


@registry.polarity_graphs("spacy_polarity.Union.v1")
def union(graphs: Mapping[str, Any], weights: Mapping[str, float] | None = None) -> Graph:
    """Add up the links of named graphs, each multiplied by its weight, which is 1 by default.

    A word without a part of speech in one graph joins each of its parts of speech in another. The
    union has the vectors of the first graph that has any.
    """
    # The values are Graphs, but a config is checked against the annotation before they are built.
    weights = weights or {}
    if not graphs:
        raise PolarityError("The union has no graphs. Give at least one.")
    for name, weight in weights.items():
        if name not in graphs:
            raise PolarityError(f"There is no graph {name!r} to weigh. Choose from {[*graphs]}.")
        check_range(f"The weight of the graph {name!r}", weight)
    nodes = dict.fromkeys(node for graph in graphs.values() for node in graph.nodes)
    tagged: dict[Node, list[Node]] = {}
    for node in nodes:
        if node.pos and node.is_word:
            tagged.setdefault(Node(node.name), []).append(node)
    places = {node: place for place, node in enumerate(n for n in nodes if n not in tagged)}
    total = sparse.csr_array((len(places), len(places)))
    forms: dict[str, str] = {}
    muted: set[str] = set()
    for name, graph in graphs.items():
        targets = [tagged.get(node, [node]) for node in graph.nodes]
        rows = [row for row, each in enumerate(targets) for _ in each]
        columns = [places[node] for each in targets for node in each]
        into = arc_matrix(rows, columns, 1, (len(graph), len(places)))
        total += weights.get(name, 1.0) * (into.T @ graph.weights @ into)
        forms.update(graph.forms)
        muted.update(graph.muted)
    vectors = next((graph.vectors for graph in graphs.values() if graph.vectors), None)
    return Graph(places, total, forms, muted, vectors)
