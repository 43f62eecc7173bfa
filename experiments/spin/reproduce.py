"""Reproduce the tables of Takamura, Inui and Okumura (2005). docs/spin-model.md has the results."""

import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import srsly
import typer
from wasabi import table

from spacy_polarity import Lexicon
from spacy_polarity.evaluation import plots
from spacy_polarity.evaluation.words import compare, cross_validate, evaluate_words
from spacy_polarity.formats.lexicons import read_lexicon
from spacy_polarity.graphs.conjunctions import conjunctions
from spacy_polarity.graphs.gloss_network import gloss_network
from spacy_polarity.graphs.graph import Graph, inverse
from spacy_polarity.graphs.union import union
from spacy_polarity.propagation.bootstrapping import bootstrapping
from spacy_polarity.propagation.shortest_path import shortest_path
from spacy_polarity.propagation.spin import BETAS, spin_model, sweep
from spacy_polarity.seeds.seed_file import seed_file
from spacy_polarity.seeds.seed_words import seed_words
from spacy_polarity.training.induce import induce, seed_entries, seed_vector

SEEDS = {
    "14 seeds": seed_file(),
    "4 seeds": seed_words(["good", "superior"], ["bad", "inferior"]),
    "2 seeds": seed_words(["good"], ["bad"]),
}
# WordNet keeps most synonyms of an adjective in "similar" synsets.
THESAURUS = {"synonym": 1, "similar": 1, "antonym": -1}
# The paper gives no alpha. With a weak field its threshold picks a beta near the paper's own.
WEAK_FIELD = {"alpha": 0.05, "tol": 1e-6}
FEW_SEEDS = partial(spin_model, beta="magnetization", **WEAK_FIELD)
MANY_SEEDS = partial(spin_model, beta="leave_one_out", tol=1e-2)
plain_network = partial(
    gloss_network, link_power=0, phrases=False, sense_decay=0, weigh_glosses=False
)
app = typer.Typer()
# The General Inquirer has a few words that WordNet lacks.
warnings.filterwarnings("ignore", ".*seeds are not in the graph")


@app.command()
def networks(wordnet: Path, gold: Path, corpus: Path, output: Path) -> None:
    """Accuracy for each network and each set of seeds."""
    rated = read_lexicon(gold)
    graphs = _networks(wordnet, corpus)
    results: dict[str, dict[str, float]] = {}
    for name, graph in graphs.items():
        for label, seeds in SEEDS.items():
            lexicon = induce(graph, seeds, FEW_SEEDS)
            measured = evaluate_words(lexicon, rated)
            runs = _by_beta(graph, seeds, rated, BETAS[:11])
            results[f"{name}, {label}"] = {
                "beta": lexicon.meta["beta"],
                "accuracy": measured["accuracy"],
                "top 1000": measured["top"][1000],
                "best beta": max(run["accuracy"] for run in runs),
                "centred": max(run["centred"] for run in runs),
            }
            if (name, label) == ("GTC", "14 seeds"):
                precision = plots.plot_precision(compare(lexicon, rated))
                plots.save_plot(precision, output.with_name("precision.png"))
                magnetization = plots.plot_magnetization(_by_beta(graph, seeds, rated, BETAS))
                plots.save_plot(magnetization, output.with_name("magnetization.png"))
    _report(results, output)


@app.command()
def folds(wordnet: Path, gold: Path, corpus: Path, output: Path) -> None:
    """Accuracy for each network in 10-fold cross-validation."""
    rated = read_lexicon(gold)
    results = {}
    for name, graph in _networks(wordnet, corpus).items():
        held_out = cross_validate(partial(induce, graph, propagator=MANY_SEEDS), rated)
        results[name] = {"accuracy": evaluate_words(held_out, rated)["accuracy"]}
    _report(results, output)


@app.command()
def baselines(wordnet: Path, gold: Path, output: Path) -> None:
    """The spin model beside each baseline, on the adjectives to which the baseline gives a sign."""
    rated = read_lexicon(gold)
    results = {}
    for name, baseline, relations in (
        ("shortest path", shortest_path, {"synonym": 1}),
        ("bootstrapping", bootstrapping, THESAURUS),
    ):
        graph = plain_network(wordnet, relations, by_pos=True)
        graph = graph.subgraph([i for i, node in enumerate(graph.nodes) if node.pos == "ADJ"])
        for label, seeds in SEEDS.items():
            theirs, ours = (induce(graph, seeds, method) for method in (baseline, FEW_SEEDS))
            signed = {word: rated[word] for word in rated if theirs.get(word)}
            results[f"{name}, {label}"] = {
                "words": evaluate_words(ours, signed)["words"],
                "spin model": evaluate_words(ours, signed)["accuracy"],
                "baseline": evaluate_words(theirs, signed)["accuracy"],
            }
    _report(results, output)


def _networks(wordnet: Path, corpus: Path) -> dict[str, Graph]:
    thesaurus = plain_network(wordnet, THESAURUS | {"gloss": 1, "hypernym": 1})
    return {
        "G": plain_network(wordnet, {"gloss": 1}),
        "GT": thesaurus,
        "GTC": union({"GT": thesaurus, "C": conjunctions(corpus)}),
        "weighted": gloss_network(wordnet, phrases=False),
    }


def _by_beta(
    graph: Graph, seeds: Mapping[str, float], gold: Lexicon, betas: Iterable[float]
) -> list[dict[str, float]]:
    """Each beta's accuracy, also with the median word moved to 0 to take out a common drift."""
    places = {word: graph.words[word][0] for word in gold if word in graph.words}

    def accuracy(scores: np.ndarray) -> float:
        weights = {word: scores[place] for word, place in places.items()}
        return float(compare(weights, gold, seeds).credit().mean())

    results = []
    for run in sweep(graph, seed_vector(graph, seed_entries(seeds)), list(betas), **WEAK_FIELD):
        level = run.scores * inverse(np.sqrt(graph.degrees))
        centred = accuracy(level - np.median(level))
        results.append({**run.facts, "accuracy": accuracy(run.scores), "centred": centred})
    return results


def _report(results: Mapping[str, Mapping[str, float]], output: Path) -> None:
    rows = [[name, *(round(value, 3) for value in row.values())] for name, row in results.items()]
    print(table(rows, header=["", *next(iter(results.values()))], divider=True))
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, results)


if __name__ == "__main__":
    app()
