"""Giving a graph's words vectors, from a spaCy pipeline or a sentence encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
from scipy import sparse
from spacy.vocab import Vocab

from .. import registry
from ..errors import PolarityError
from .encoder import encode
from .graph import Graph, Vectors, inverse


@registry.polarity_graphs("spacy_polarity.WordVectors.v1")
def word_vectors(
    graph: Graph | None = None,
    pipeline: str | Path | None = None,
    encoder: str | None = None,
    phrases: bool = False,
    cache: str | Path | None = None,
) -> Graph:
    """The graph, with a vector for each word that is not muted.

    graph: None takes the lower-case words that the pipeline has vectors for, with no links.
    pipeline: The name or folder of a spaCy pipeline with vectors.
    encoder, cache: A sentence-transformers model instead. See `encode`.
    phrases: Whether terms of several words get vectors too.
    """
    if (pipeline is None) == (encoder is None) or (graph is None and pipeline is None):
        raise PolarityError("WordVectors needs either a pipeline, or an encoder and a graph.")
    vocab = None if pipeline is None else _load_vocab(pipeline)
    if graph is None:
        assert vocab is not None
        known = sorted(word for key in vocab.vectors if (word := vocab.strings[key]).islower())
        graph = Graph(known, sparse.csr_array((len(known), len(known))))
    words = [w for w in graph.words if w not in graph.muted and (phrases or " " not in w)]
    if vocab is None:
        vectors = Vectors(words, encode(words, str(encoder), cache))
    else:
        vectors = _look_up(words, vocab)
    if not vectors.words:
        raise PolarityError("No word of the graph has a vector. Give vectors of its language.")
    return Graph(graph.nodes, graph.weights, graph.forms, graph.muted, vectors)


def unit_vectors(words: Sequence[str], rows: np.ndarray) -> Vectors:
    """Scale each row to length 1, and leave out the words whose row is all 0."""
    lengths = np.linalg.norm(rows, axis=1)
    kept = lengths.nonzero()[0]
    rows = (rows * inverse(lengths)[:, None])[kept].astype(np.float32)
    return Vectors([words[place] for place in kept], rows)


def _load_vocab(pipeline: str | Path) -> Vocab:
    try:
        vocab = spacy.load(pipeline).vocab
    except OSError as error:
        raise PolarityError(
            f"The pipeline {str(pipeline)!r} can't be loaded. Install it, or check the path."
        ) from error
    if not vocab.vectors.size:
        raise PolarityError(
            f"The pipeline {str(pipeline)!r} has no vectors. Give one such as en_core_web_md."
        )
    return vocab


def _look_up(words: Sequence[str], vocab: Vocab) -> Vectors:
    rows = np.zeros((len(words), vocab.vectors_length), np.float32)
    for row, word in zip(rows, words):
        for part in word.split():
            row += np.asarray(vocab.get_vector(part))
    return unit_vectors(words, rows)
