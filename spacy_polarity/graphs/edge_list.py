"""A user's own graph, from a file of links."""

from pathlib import Path

from .. import registry
from ..formats.edges import read_edges
from .graph import Graph


@registry.polarity_graphs("spacy_polarity.EdgeList.v1")
def edge_list(path: str | Path, directed: bool = False) -> Graph:
    """Read rows of two words and a weight, which is 1 if the file has no weights."""
    return Graph.from_edges(read_edges(path), directed)
