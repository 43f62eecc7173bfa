"""Time personalised PageRank beside scikit-network and igraph, or on a million nodes.

python benchmarks/propagation.py peers [--wordnet DIR]
python benchmarks/propagation.py scale
"""

import resource
import time
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import typer
from scipy import sparse
from wasabi import table

from spacy_polarity.graphs.graph import Graph, arc_matrix, undirected
from spacy_polarity.graphs.synset_graph import synset_graph
from spacy_polarity.propagation.label_propagation import label_propagation
from spacy_polarity.propagation.pagerank import signed_pagerank
from spacy_polarity.propagation.sentprop import sentprop
from spacy_polarity.propagation.spin import spin_model

Run = Callable[[], np.ndarray]
TOLERANCES = np.logspace(-2, -9, 57)
app = typer.Typer()


@app.command()
def peers(wordnet: Path | None = None, damping: float = 0.85, error: float = 1e-5) -> None:
    """Give each tool its loosest setting whose L1 error is below `error`, and time that."""
    import igraph
    from sknetwork.ranking import PageRank

    graph = synset_graph(wordnet) if wordnet else _random_graph(200_000, 1_000_000)
    # The peers know no negative links.
    graph = graph.with_weights(abs(graph.weights))
    seeds = np.zeros(len(graph))
    seeds[np.random.default_rng(0).choice(graph.degrees.nonzero()[0], 14, replace=False)] = 1
    adjacency = sparse.csr_matrix(graph.weights, dtype=float)
    upper = sparse.triu(adjacency).tocoo()
    network = igraph.Graph(len(graph), np.c_[upper.row, upper.col], edge_attrs={"w": upper.data})

    def ours(tol: float) -> np.ndarray:
        # Graph remembers these, and the peers' runs include their own preparation.
        vars(graph).pop("degrees", None)
        vars(graph).pop("is_symmetric", None)
        return signed_pagerank(graph, seeds, damping, tol=tol).scores

    def sknetwork(solver: str, n_iter: int, tol: float) -> np.ndarray:
        return PageRank(damping, solver, n_iter, tol).fit_predict(adjacency, seeds)

    def prpack() -> np.ndarray:
        reset = seeds.tolist()
        return np.array(network.personalized_pagerank(damping=damping, reset=reset, weights="w"))

    steps = range(1, 100)
    tools = {
        "spacy_polarity": [partial(ours, tol) for tol in TOLERANCES],
        **{
            f"scikit-network, {solver}": [partial(sknetwork, solver, n, 0) for n in steps]
            for solver in ("piteration", "RH", "diteration")
        },
        **{
            f"scikit-network, {solver}": [partial(sknetwork, solver, 0, t) for t in TOLERANCES]
            for solver in ("bicgstab", "lanczos")
        },
        "igraph, PRPACK": [prpack],
    }
    exact = prpack()

    def error_of(run: Run) -> float:
        scores = run().astype(float)
        return abs(scores / scores.sum() - exact).sum()

    # A tool that never gets there is timed at its tightest setting.
    chosen = {
        name: runs[bisect_left(runs, True, hi=len(runs) - 1, key=lambda r: error_of(r) <= error)]
        for name, runs in tools.items()
    }
    times = np.min([[*map(_cpu_seconds, chosen.values())] for _ in range(5)], axis=0)
    rows = [
        [name, f"{seconds:.3f}", f"{error_of(run):.1e}", f"{seconds / times[0]:.1f}"]
        for (name, run), seconds in zip(chosen.items(), times)
    ]
    print(graph, table(rows, header=["", "CPU s", "L1 error", "Times ours"], divider=True))


@app.command()
def scale(nodes: int = 1_000_000, edges: int = 20_000_000) -> None:
    """Time each method on a random signed graph. The peak memory includes building it."""
    graph = _random_graph(nodes, edges)
    seeds = np.zeros(nodes)
    seeds[:7], seeds[7:14] = 1, -1
    methods = {
        "signed PageRank": signed_pagerank,
        "spin model, beta 0.9": partial(spin_model, beta=0.9),
        "label propagation": label_propagation,
        "SentProp": sentprop,
    }
    rows = []
    for name, method in methods.items():
        start = time.process_time()
        run = method(graph, seeds)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        rows.append([name, f"{time.process_time() - start:.1f}", run.converged, f"{peak:.2f}"])
    print(graph, table(rows, header=["", "CPU s", "Converged", "Peak GB so far"], divider=True))


def _random_graph(nodes: int, edges: int) -> Graph:
    """One end of each link favours the first nodes, as definitions favour common words."""
    rng = np.random.default_rng(0)
    sources = rng.integers(0, nodes, edges, np.int32)
    targets = (rng.random(edges, np.float32) ** 2 * (nodes - 1)).astype(np.int32)
    signs = np.where(rng.random(edges, np.float32) < 0.1, np.float32(-1), np.float32(1))
    arcs = arc_matrix(sources, targets, signs, (nodes, nodes))
    return Graph(map(str, range(nodes)), undirected(arcs))


def _cpu_seconds(run: Run) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


if __name__ == "__main__":
    app()
