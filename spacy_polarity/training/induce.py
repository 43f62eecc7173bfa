"""Inducing a lexicon from a graph, seeds and a propagator."""

import warnings
from collections.abc import Iterable, Mapping

import numpy as np

from .. import registry
from ..errors import PolarityError, check_range
from ..graphs.graph import Graph
from ..lexicon import Entry, Lexicon
from ..propagation.base import Propagation, Propagator

# The least weight at which a word alone makes a text positive or negative.
_POLAR_WEIGHT = 0.2
# A small graph is taken to be made of chosen words, so it has at least this many polar ones.
_MIN_POLAR_WORDS = 100


@registry.polarity_lexicons("spacy_polarity.Induce.v1")
def induce(
    graph: Graph,
    seeds: Mapping[str, float],
    propagator: Propagator,
    polar_share: float | None = 0.12,
) -> Lexicon:
    """Spread the seeds' polarity over the graph, and weigh every word of it.

    Seeds keep their own weights, scaled so that the largest is 1. A word that no seed reaches has a
    weight and a confidence of 0.

    polar_share: Weights fall from 1 with the rank of a word's score, and reach 0.2 after this share
        of the words. None keeps the propagator's scores, divided by the largest.
    """
    if polar_share is not None:
        check_range("polar_share", polar_share, 0, 1, exclusive=True)
    given = seed_entries(seeds)
    vector = seed_vector(graph, given)
    outside = [entry for entry in given if entry.term not in graph.words]
    if outside:
        warnings.warn(
            f"{len(outside)} of {len(given)} seeds are not in the graph, so they spread nothing: "
            f"{', '.join(entry.term for entry in outside[:5])}",
            stacklevel=2,
        )
    run = propagator(graph, vector)
    weights, confidences = _weigh(graph, vector, run, polar_share)
    entries = [
        Entry(node.name, weight, node.pos, confidence)
        for node, weight, confidence in zip(graph.nodes, weights.tolist(), confidences.tolist())
        # A silent phrase, such as the name "Great Dog", would hide the words in it.
        if node.is_word and (weight or " " not in node.name or node.name not in graph.muted)
    ]
    meta = {
        "nodes": len(graph),
        "arcs": int(graph.weights.nnz),
        "seeds": [entry.term for entry in given],
        "converged": bool(run.converged),
        "n_iter": int(run.n_iter),
        "residual": float(run.residual),
        **run.facts,
    }
    return Lexicon([*_irregular_forms(graph, entries), *entries, *outside], meta)


def seed_entries(seeds: Mapping[str, float]) -> list[Entry]:
    """The seeds that have a sign, in lower case and scaled so that the largest is 1."""
    entries = [entry for entry in Lexicon(seeds).entries if entry.weight]
    largest = max((abs(entry.weight) for entry in entries), default=1)
    found: dict[tuple[str, str | None], Entry] = {}
    for term, weight, pos, *_ in entries:
        term = " ".join(term.lower().split())
        first = found.setdefault((term, pos), Entry(term, weight / largest, pos, 1.0))
        if first.weight * weight < 0:
            raise PolarityError(f"The seed {term!r} is both positive and negative. Keep one.")
    return list(found.values())


def seed_vector(graph: Graph, seeds: Iterable[Entry]) -> np.ndarray:
    """Each node's seed value. The graph must hold seeds of both signs."""
    seeds = list(seeds)
    vector = np.zeros(len(graph))
    for term, weight, pos, *_ in seeds:
        for place in graph.words.get(term, ()):
            if pos is None or graph.nodes[place].pos in (pos, None):
                vector[place] += weight
    signs = {"positive": 1, "negative": -1}
    terms = {name: [s.term for s in seeds if s.weight * sign > 0] for name, sign in signs.items()}
    for name in signs:
        if not terms[name]:
            raise PolarityError(f"There is no {name} seed. Give seeds of both signs.")
    if absent := [name for name, sign in signs.items() if not (vector * sign > 0).any()]:
        tried = ", ".join(term for name in absent for term in terms[name][:5])
        raise PolarityError(
            f"No {' or '.join(absent)} seed is in the graph (tried {tried}). Give seeds in the "
            "graph's language and in their dictionary form."
        )
    return vector.clip(-1, 1)


def _weigh(
    graph: Graph, seeds: np.ndarray, run: Propagation, polar_share: float | None
) -> tuple[np.ndarray, np.ndarray]:
    scores = np.array(run.scores, float)
    if scores.shape != seeds.shape or not np.isfinite(scores).all():
        raise PolarityError(
            f"The propagator gave NaN or the wrong number of scores. It must give {len(graph)} "
            "finite numbers, one for each node."
        )
    scores[[place for word in graph.muted for place in graph.words.get(word, ())]] = 0
    scores[~graph.is_word | (seeds != 0)] = 0
    sizes = abs(scores)
    ordered = np.sort(sizes[sizes > 0])
    weaker_or_equal = ordered.searchsorted(sizes, "right")
    if polar_share is None:
        weights = scores / (sizes.max() or 1)
    else:
        ranks = (len(ordered) - weaker_or_equal) / max(polar_share * len(ordered), _MIN_POLAR_WORDS)
        weights = np.sign(scores) / (1 + (_POLAR_WEIGHT**-0.5 - 1) * ranks) ** 2
    confidences = weaker_or_equal / max(len(ordered), 1)
    if run.confidence is not None:
        confidences = run.confidence * (sizes > 0)
    return np.where(seeds, seeds, weights), np.where(seeds, 1, confidences)


def _irregular_forms(graph: Graph, entries: Iterable[Entry]) -> list[Entry]:
    forms: dict[str, list[str]] = {}
    for form, lemma in graph.forms.items():
        if form not in graph.words and form not in graph.muted:
            forms.setdefault(lemma, []).append(form)
    return [entry._replace(term=form) for entry in entries for form in forms.get(entry.term, ())]
