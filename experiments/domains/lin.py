"""The experiments of Lin et al. (2013), on English and Chinese reviews of books and electronics."""

import warnings
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
import typer
from wasabi import table

from spacy_polarity import Lexicon
from spacy_polarity.evaluation.sentences import evaluate_scores
from spacy_polarity.evaluation.words import evaluate_words
from spacy_polarity.formats.dictionaries import read_dictionary
from spacy_polarity.formats.lexicons import read_lexicon
from spacy_polarity.formats.tables import Labelled, read_labelled
from spacy_polarity.graphs.graph import Graph
from spacy_polarity.graphs.neighbours import nearest_neighbours
from spacy_polarity.graphs.pmi import corpus_vectors, pmi_graph, top_k
from spacy_polarity.lang import bundled_grammar
from spacy_polarity.pipeline.polarity import Polarity
from spacy_polarity.propagation.centring import centred
from spacy_polarity.propagation.hitting_time import hitting_time
from spacy_polarity.propagation.label_propagation import label_propagation
from spacy_polarity.propagation.sentprop import sentprop
from spacy_polarity.scoring.text.spelling import Spelling
from spacy_polarity.seeds.seed_file import seed_file
from spacy_polarity.seeds.selection import selected_seeds
from spacy_polarity.training.adapt import adapt
from spacy_polarity.training.induce import induce
from spacy_polarity.training.reinforce import reinforce

DOMAINS = ("books", "electronics")
TAGGERS = {"en": "en_core_web_sm", "zh": "zh_core_web_sm"}
ANCHORS = {"en": ("great", "poor"), "zh": ("好", "坏")}
K = {"en": 50, "zh": 100}
DICTIONARY = "dictionaries/cedict_1_0_ts_utf-8_mdbg.txt.gz"
# The first of these lexicons labels the seeds, and the second is the gold.
LABELS = {"en": "en_bing_liu", "zh": "zh_ntusd"}
GOLD = {"en": "en_general_inquirer/inqtabs.txt.gz", "zh": "zh_cvaw/CVAW_all_SD.csv"}
GENERAL = {
    "SentiWordNet / Tsinghua": ("en_sentiwordnet/SentiWordNet_3.0.0.txt.gz", "zh_tsinghua"),
    "MPQA / HowNet": ("en_mpqa/subjclueslen1-HLTEMNLP05.tff", "zh_hownet"),
}
POLAR_SHARE = 0.3


class Side(NamedTuple):
    """One language's part of a domain. seeds: By the method that chose them."""

    lang: str
    corpus: Path
    graph: Graph
    signed_graph: Graph
    seeds: dict[str, dict[str, float]]
    gold: dict[str, float]
    test: Labelled


def read_words(data: Path, name: str, lang: str) -> dict[str, float]:
    """A lexicon, with traditional Chinese written as the corpora write it."""
    lexicon = read_lexicon(data / "lexicons" / name)
    words = Spelling(bundled_grammar(lang)).words
    return {
        "".join(words(term)) if lang == "zh" else term: weight for term, weight in lexicon.items()
    }


def load_side(data: Path, lang: str, domain: str, pairs: list[tuple[str, str]]) -> Side:
    stem = data / "corpora" / "domains" / f"{lang}_{domain}"
    corpus, anchors = Path(f"{stem}_unlabelled.jsonl.gz"), ANCHORS[lang]
    build = partial(pmi_graph, corpus, lang, TAGGERS[lang], dict.fromkeys(anchors, 1), k=None)
    graph = build()
    words = graph.words.keys() - graph.muted
    labels = read_words(data, LABELS[lang], lang)
    seeds = {
        method: selected_seeds(graph, labels, method, anchors)
        for method in ("clusters", "frequency", "pmi")
    }
    general = dict(seed_file())
    if lang == "zh":
        general = {word: general[english] for word, english in pairs if english in general}
    seeds["general"] = {word: weight for word, weight in general.items() if word in words}
    unseen = words.difference(*seeds.values())
    ratings = read_words(data, GOLD[lang], lang)
    gold = {word: ratings[word] for word in unseen if abs(ratings.get(word, 0)) > 0.2}
    test = read_labelled(f"{stem}_test.jsonl.gz")
    return Side(lang, corpus, graph, build(signed=True), seeds, gold, test)


def runs(data: Path, sides: list[Side], pairs: list[tuple[str, str]]) -> Iterator[tuple]:
    """Yield the name of each run, and its lexicon for each side."""

    def graph_of(side: Side, k: int | None = None, signed: bool = False) -> Graph:
        return top_k(side.signed_graph if signed else side.graph, k or K[side.lang])

    def one(propagator=label_propagation, **graph) -> list[Lexicon]:
        return [
            induce(graph_of(side, **graph), side.seeds["clusters"], propagator, POLAR_SHARE)
            for side in sides
        ]

    def two(seeds="clusters", transfer=0.1, centre=False, **graph) -> tuple[Lexicon, Lexicon]:
        graphs = [graph_of(side, **graph) for side in sides]
        return reinforce(
            graphs, [side.seeds[seeds] for side in sides], pairs, transfer, centre=centre
        )

    yield "Mutual reinforcement", two()
    yield "One language", one()
    yield "Hitting time", one(hitting_time)
    for name, seeds in (("M1", "general"), ("M2", "frequency"), ("M3", "pmi")):
        yield f"{name}: {seeds} seeds", two(seeds)
    yield "M4: no top-k", two(k=10**6)
    for name, files in GENERAL.items():
        yield name, [read_words(data, file, side.lang) for file, side in zip(files, sides)]
    for k in (10, 25, 50, 100, 200):
        yield f"k = {k}", two(k=k)
    for transfer in (0.03, 0.3, 0.6, 0.9):
        yield f"Transfer = {transfer}", two(transfer=transfer)

    yield "Centred, one language", one(partial(centred, propagator=label_propagation))
    yield "Centred, two", two(centre=True)
    yield "Signed, one language", one(signed=True)
    yield "Signed, two", two(signed=True)
    yield "Signed, two, transfer = 0.3", two(signed=True, transfer=0.3)
    yield "The command's defaults", two(signed=True, transfer=0.3, centre=True, k=50)

    def from_vectors(side: Side) -> Lexicon:
        seeds = side.seeds["clusters"]
        graph = nearest_neighbours(corpus_vectors(side.corpus, side.lang, seeds))
        return induce(graph, seeds, sentprop, POLAR_SHARE)

    yield "SentProp", list(map(from_vectors, sides))
    yield "adapt", [adapt(side.corpus, side.lang, {}, side.seeds["clusters"]) for side in sides]


def measure(side: Side, lexicon: Mapping[str, float]) -> dict[str, float]:
    polarity = Polarity(side.lang)
    polarity.lexicon = lexicon
    texts = evaluate_scores(polarity.score_texts(side.test.texts), side.test.labels)
    words = evaluate_words(lexicon, side.gold, exclude=())
    signs = np.sign([lexicon.get(word, 0) for word in side.gold])
    return {
        "words": words["accuracy"],
        "word_auc": words["auc_positive"],
        "documents": 1 - texts["sign_error"],
        "positive_words": float((signs > 0).mean()),
    }


def main(data: Path, output: Path) -> None:
    warnings.filterwarnings("ignore", ".*seeds are not in the graph")
    pairs = read_dictionary(data / DICTIONARY)
    results: dict[str, dict[str, dict[str, float]]] = {}
    inputs = {}
    for domain in DOMAINS:
        sides = [load_side(data, lang, domain, pairs) for lang in TAGGERS]
        for side in sides:
            inputs[f"{side.lang}_{domain}"] = {"gold_words": len(side.gold), "seeds": side.seeds}
        for name, lexicons in runs(data, sides, pairs):
            for side, lexicon in zip(sides, lexicons):
                results.setdefault(name, {})[f"{side.lang}_{domain}"] = measure(side, lexicon)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, {"inputs": inputs, "results": results})

    columns = [(key, lang) for key in ("words", "word_auc", "documents") for lang in TAGGERS]
    rows = [
        [name]
        + [f"{np.mean([run[f'{lang}_{d}'][key] for d in DOMAINS]):.3f}" for key, lang in columns]
        for name, run in results.items()
    ]
    print(table(rows, header=["", *map(" ".join, columns)], divider=True, max_col=40))


if __name__ == "__main__":
    typer.run(main)
