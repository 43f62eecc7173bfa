"""Every run and metric of Jijkoun and Hofmann (2009), against Moors et al. (2013)."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import srsly
import typer
from matplotlib.figure import Figure
from scipy import sparse
from wasabi import table

from spacy_polarity.evaluation.plots import plot_roc, save_plot
from spacy_polarity.evaluation.words import compare, evaluate_words
from spacy_polarity.formats.dictionaries import read_dictionary
from spacy_polarity.formats.lexicons import read_lexicon
from spacy_polarity.formats.wordnets import read_wordnet
from spacy_polarity.graphs.gloss_rules import read_gloss_rules
from spacy_polarity.graphs.glosses import gloss_links
from spacy_polarity.graphs.graph import Graph, arc_matrix, inverse
from spacy_polarity.graphs.synset_graph import synset_graph
from spacy_polarity.graphs.wordnet_parts import RELATIONS
from spacy_polarity.propagation.pagerank import signed_pagerank
from spacy_polarity.seeds.translated import translated_seeds
from spacy_polarity.training.induce import seed_entries, seed_vector

DAMPING = 0.8
TOP = 3000
STEPS = (2, 4, 6, 10, 20, 40, 60, 100, 110, 150)
# A word is polar if it is rated a third of the way from the scale's middle to an end.
POLAR = 1 / 3 - 1e-9
WORDS = {"synonym": 1.0}
SYN = WORDS | {"similar": 1.0}
ANT = SYN | {"antonym": -1.0}
ALL = {name: 1.0 for name in RELATIONS if name != "gloss"} | ANT
METRICS = {
    "kendall_tau": "Tau",
    "kendall_distance": "Distance",
    "auc_negative": "AUC-",
    "auc_positive": "AUC+",
    "top_negative": "Top-",
    "top_positive": "Top+",
}


def iterate(graph: Graph, seeds: np.ndarray, steps: int = 100) -> Iterator[np.ndarray]:
    """The scores after each step of the paper's update, which rescales them every time."""
    scores = seeds
    for _ in range(steps):
        scores = DAMPING * (scores * inverse(graph.degrees)) @ graph.weights + (1 - DAMPING) * seeds
        scores /= abs(scores).max()
        yield scores


def gloss_arcs(graph: Graph, wordnet: Path, dictionary: Path) -> sparse.csr_array:
    """Arcs from each synset to the Dutch for each word of its English definition."""
    translations: dict[str, int] = {}
    for english, dutch in read_dictionary(dictionary):
        if dutch in graph.words:
            translations.setdefault(english, graph.words[dutch][0])
    rules = read_gloss_rules("en")
    links = gloss_links(read_wordnet(wordnet), translations, len(graph), rules, False).tocoo()
    return arc_matrix(graph.is_word.sum() + links.row, links.col, 1, graph.weights.shape)


def word_scores(graph: Graph, scores: np.ndarray) -> dict[str, float]:
    """The ratings have no part of speech, so a word has the mean of its nodes."""
    values = scores.tolist()
    return {word: sum(values[i] for i in nodes) / len(nodes) for word, nodes in graph.words.items()}


def measure(scores: Mapping[str, float], gold: Mapping[str, float]) -> dict[str, Any]:
    result = evaluate_words({word: scores[word] for word in gold}, gold, top=())
    # As in the paper, the rated words among the top of the whole ranking stand for all of it.
    for name, sign in (("top_negative", -1), ("top_positive", 1)):
        ranked = sorted((w for w in scores if sign * scores[w] > 0), key=lambda w: -abs(scores[w]))
        hits = [gold[word] == sign for word in ranked[:TOP] if word in gold]
        result[name] = float(np.mean(hits)) if hits else None
    return {name: result[name] for name in METRICS}


def main(
    output: Path,
    wordnet: Path = typer.Option(help="WordNet 3.0, which lends its relations"),
    lemmas: list[Path] = typer.Option(help="Dutch files of the Open Multilingual Wordnet"),
    seeds: Path = typer.Option(help="The English lexicon to translate"),
    dictionary: Path = typer.Option(help="From English to Dutch"),
    ratings: Path = typer.Option(help="The CSV file of Moors et al."),
) -> None:
    def build(relations: dict[str, float]) -> Graph:
        return synset_graph(
            wordnet, relations, by_pos=True, sense_decay=0, rules=None, lemmas=lemmas
        )

    nodes = build(WORDS)
    glosses = gloss_arcs(nodes, wordnet, dictionary)
    graphs = {"all": build(ALL), "syn": build(SYN), "syn+ant": build(ANT)}
    graphs["syn+hyp"] = build(SYN | {"hypernym": 1.0})
    graphs["gloss"] = nodes.with_weights(nodes.weights + glosses)
    graphs["syn+ant+gloss"] = nodes.with_weights(graphs["syn+ant"].weights + glosses)

    translated = translated_seeds(read_lexicon(seeds), dictionary)
    start = seed_vector(nodes, seed_entries(translated))
    rated = read_lexicon(ratings, term_column="Words", rating_column="M V", scale="1..7")
    gold = {
        w: np.sign(rating) * (abs(rating) > POLAR)
        for w, rating in rated.items()
        if w in nodes.words
    }

    runs = {"baseline": start, "syn.10": [*iterate(graphs["syn"], start, 10)][-1]}
    for name, graph in graphs.items():
        *_, runs[f"{name}.100"] = iterate(graph, start)
    *_, runs["gloss.100.N"] = iterate(graphs["gloss"], start.clip(max=0))
    *_, runs["gloss.100.P"] = iterate(graphs["gloss"], start.clip(min=0))
    runs["syn+ant, solved"] = signed_pagerank(graphs["syn+ant"], start).scores
    runs["all, balanced"] = signed_pagerank(graphs["all"], start, 0.9, "apart", 0.75).scores

    output.mkdir(parents=True, exist_ok=True)
    results = {}
    for name, scores in runs.items():
        words = word_scores(nodes, scores)
        results[name] = measure(words, gold)
        curves = plot_roc(compare({word: words[word] for word in gold}, gold))
        save_plot(curves, output / f"roc-{name.replace(', ', '-')}.png")

    figure = Figure((5, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="Iterations", ylabel="AUC")
    by_steps: dict[str, dict[int, Any]] = {}
    for name in ("all", "syn+ant"):
        steps = enumerate(iterate(graphs[name], start, STEPS[-1]), 1)
        by_steps[name] = {
            n: measure(word_scores(nodes, scores), gold) for n, scores in steps if n in STEPS
        }
        for metric in ("auc_negative", "auc_positive"):
            values = [result[metric] for result in by_steps[name].values()]
            axes.plot(STEPS, values, "o-", label=f"{name}, {METRICS[metric]}")
    axes.legend()
    save_plot(figure, output / "iterations.png")

    sizes = {
        "words": len(nodes.words),
        "positive_seeds": sum(sign > 0 for w, sign in translated.items() if w in nodes.words),
        "negative_seeds": sum(sign < 0 for w, sign in translated.items() if w in nodes.words),
        "gold": {
            sign: sum(bool(rating == sign) for rating in gold.values()) for sign in (-1, 0, 1)
        },
    }
    srsly.write_json(output / "metrics.json", {**sizes, "runs": results, "iterations": by_steps})
    rows = [
        [name, *("-" if value is None else f"{value:.3f}" for value in result.values())]
        for name, result in results.items()
    ]
    print(table(rows, header=["Run", *METRICS.values()], divider=True))


if __name__ == "__main__":
    typer.run(main)
