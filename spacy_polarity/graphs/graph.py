"""The signed sparse Graph."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ..errors import PolarityError


class Node(NamedTuple):
    """name: A word or phrase in lower case, or a label for a node that is no word.
    pos: A universal part of speech, if the node stands for that one alone.
    is_word: False for a node that only passes polarity on, such as a synset.
    """

    name: str
    pos: str | None = None
    is_word: bool = True


class Vectors(NamedTuple):
    """A row of unit length for each of some words."""

    words: Sequence[str]
    rows: np.ndarray


class Graph:
    """Nodes joined by signed arcs: above 0 for the same polarity, below 0 for the opposite.

    weights: A square matrix whose row i holds the arcs from node i. An undirected graph has both
        arcs of each link.
    forms: The lemma of each irregular form, such as "worse", which then shares its polarity.
    muted: Words that carry polarity through the graph, but get a weight of 0 in a lexicon.
    vectors: Vectors for some of the words, for the parts that need them.
    """

    def __init__(
        self,
        nodes: Iterable[Node | str],
        weights: Any,
        forms: Mapping[str, str] | None = None,
        muted: Iterable[str] = (),
        vectors: Vectors | None = None,
    ) -> None:
        self.nodes = [Node(node) if isinstance(node, str) else node for node in nodes]
        self.weights = sparse.csr_array(weights, dtype=np.float32)
        self.forms = dict(forms or {})
        self.muted = frozenset(muted)
        self.vectors = vectors
        if self.weights.shape != (len(self), len(self)):
            raise PolarityError(
                f"The weights have shape {self.weights.shape} for {len(self)} nodes. "
                "Give one row and one column for each node."
            )
        if not np.isfinite(self.weights.data).all():
            arcs = self.weights.tocoo()
            bad = np.isfinite(arcs.data).argmin()
            source, target = self.nodes[arcs.row[bad]].name, self.nodes[arcs.col[bad]].name
            raise PolarityError(
                f"The link from {source!r} to {target!r} weighs {arcs.data[bad]}. "
                "Give it a finite number."
            )
        self.weights.sum_duplicates()
        self.weights.eliminate_zeros()

    @classmethod
    def from_edges(cls, edges: Iterable[tuple[str, str, float]], directed: bool = False) -> "Graph":
        """Join words by (source, target, weight) triples. Repeated links add up."""
        places: dict[str, int] = {}
        ends, values = [], []
        for source, target, weight in edges:
            ends += [places.setdefault(word, len(places)) for word in (source, target)]
            values.append(weight)
        weights = arc_matrix(ends[::2], ends[1::2], values, (len(places), len(places)))
        return cls(places, weights if directed else undirected(weights))

    def __len__(self) -> int:
        return len(self.nodes)

    def __repr__(self) -> str:
        return f"<Graph of {len(self):,} nodes and {self.weights.nnz:,} arcs>"

    @cached_property
    def words(self) -> dict[str, list[int]]:
        """The places of each word's nodes."""
        places: dict[str, list[int]] = {}
        for place, node in enumerate(self.nodes):
            if node.is_word:
                places.setdefault(node.name, []).append(place)
        return places

    @cached_property
    def is_word(self) -> np.ndarray:
        return np.fromiter((node.is_word for node in self.nodes), bool, len(self))

    @cached_property
    def is_symmetric(self) -> bool:
        """Tested on random vectors, which costs two products and no transposed copy."""
        probe = np.random.default_rng(0).uniform(1, 2, len(self)).astype(np.float32)
        gap = abs(self.weights @ probe - probe @ self.weights)
        return bool((gap <= 1e-5 * self.degrees).all())

    @cached_property
    def degrees(self) -> np.ndarray:
        """The total size of the arcs from each node."""
        return with_values(self.weights, abs(self.weights.data)) @ np.ones(len(self), np.float32)

    def with_weights(self, weights: Any) -> "Graph":
        return Graph(self.nodes, weights, self.forms, self.muted, self.vectors)

    def subgraph(self, places: Sequence[int]) -> "Graph":
        nodes = [self.nodes[place] for place in places]
        return Graph(nodes, self.weights[places][:, places], self.forms, self.muted, self.vectors)

    def nodes_of(self, words: Sequence[str]) -> sparse.csr_array:
        """A row for each word, with 1 in the column of each of its nodes."""
        cells = [
            (row, place) for row, word in enumerate(words) for place in self.words.get(word, ())
        ]
        rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
        return arc_matrix(rows, columns, 1, (len(words), len(self)))

    def require_vectors(self, part: str) -> Vectors:
        if self.vectors is None:
            raise PolarityError(
                f"{part} needs a graph with vectors. Wrap yours in spacy_polarity.WordVectors.v1."
            )
        return self.vectors


def arc_matrix(rows: Any, columns: Any, values: Any, shape: Sequence[int]) -> sparse.csr_array:
    """A sparse matrix in which repeated cells add up. `values` may be one number."""
    cells = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    values = np.broadcast_to(np.asarray(values, np.float32), cells[0].shape)
    return sparse.csr_array((values, cells), shape=tuple(shape))


def with_values(weights: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """The same arcs with other weights. The two matrices share their index arrays."""
    return sparse.csr_array((values, weights.indices, weights.indptr), shape=weights.shape)


def scaled(weights: sparse.csr_array, rows: Any = None, columns: Any = None) -> sparse.csr_array:
    """Multiply each row, each column or both by its own factor."""
    values = weights.data.copy()
    if rows is not None:
        values *= np.asarray(rows, values.dtype).repeat(np.diff(weights.indptr))
    if columns is not None:
        values *= np.asarray(columns, values.dtype)[weights.indices]
    return with_values(weights, values)


def inverse(values: np.ndarray) -> np.ndarray:
    """1 / values, and 0 where a value is 0."""
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def undirected(weights: sparse.csr_array) -> sparse.csr_array:
    """Add each arc's reverse, and drop the links from a node to itself."""
    both = weights + weights.T
    return sparse.csr_array(both - sparse.diags_array(both.diagonal()))
