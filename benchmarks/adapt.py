"""What `adapt` gains on labelled test sets, and its time and memory on large corpora."""

import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer
from commands import cost_of

from spacy_polarity import Model, PolarityError
from spacy_polarity.corpus.texts import read_texts
from spacy_polarity.evaluation.sentences import evaluate_scores
from spacy_polarity.formats.tables import read_labelled
from spacy_polarity.lang import bundled_model
from spacy_polarity.pipeline.polarity import Polarity
from spacy_polarity.training.adapt import adapt_model

app = typer.Typer()
Rows = list[tuple[str, str]]
OTHER_SETS = ("financial_news", "debate_tweets", "product_tweets", "yelp_sentences", "mabsa")
# The names of things, which should have no weight in any domain.
TOPICS = """book author chapter page novel story character paperback library plot battery cable
    screen printer speaker camera keyboard mouse software router phone blender knife pan coffee
    toaster oven lid kitchen water handle warranty company store box""".split()  # noqa: SIM905


def labelled(path: Path) -> Rows:
    rows = read_labelled(path)
    return random.Random(0).sample(list(zip(rows.texts, rows.labels)), len(rows.texts))


def measure(model: Model, test: Rows) -> list[float]:
    polarity = Polarity(model.lang)
    polarity.scoring_model = model
    texts, labels = zip(*test)
    result = evaluate_scores(polarity.score_texts(texts), labels)
    return [result["sign_error"], result["macro_f1"]]


def mostly_positive(rows: Rows) -> Rows:
    praise = [row for row in rows if row[1] == "positive"]
    return praise + [row for row in rows if row[1] == "negative"][: len(praise) // 9]


def cases(corpora: Path) -> Iterator[tuple[str, str, list[tuple[list[str], Rows]]]]:
    """A set with no unlabelled part is split in two, and each half is the corpus of the other."""

    def halves(path: Path, mix=list) -> list[tuple[list[str], Rows]]:
        rows = labelled(path)
        return [([text for text, _ in mix(rows[i::2])], rows[1 - i :: 2]) for i in (0, 1)]

    tests = sorted((corpora / "domains").glob("*_test.jsonl.gz"))
    names = [test.name.removesuffix("_test.jsonl.gz") for test in tests]
    for name, test in zip(names, tests):
        corpus = list(read_texts(test.with_name(f"{name}_unlabelled.jsonl.gz")))
        yield name, name[:2], [(corpus, labelled(test))]
    for name, test in zip(names, tests):
        yield f"{name}, 90% positive", name[:2], halves(test, mostly_positive)
    for name in OTHER_SETS:
        yield name, "en", halves(corpora / "en_test" / f"{name}.jsonl.gz")


@app.command()
def accuracy(data: Path, rounds: int = 5) -> None:
    """Sign error and macro-F1, before and after."""
    for name, lang, folds in cases(data / "corpora"):
        try:
            start = bundled_model(lang)
            adapted = [adapt_model(start, corpus, rounds=rounds) for corpus, _ in folds]
        except PolarityError as error:
            print(f"{name:30} {error}")
            continue
        before, after = np.mean(
            [
                [measure(start, test), measure(model, test)]
                for model, (_, test) in zip(adapted, folds)
            ],
            axis=0,
        )
        old, new = start.lexicon, adapted[0].lexicon
        gained = [word for word in TOPICS if abs(new.get(word, 0)) > abs(old.get(word, 0)) + 0.01]
        print(
            f"{name:30} sign error {before[0]:.3f} -> {after[0]:.3f} "
            f"({after[0] / before[0] - 1:+.0%})  macro-F1 {before[1]:.3f} -> {after[1]:.3f}  "
            f"topics that gained weight: {gained}"
        )


@app.command()
def scale(data: Path, millions: int = 10) -> None:
    """The whole command, on distinct texts made of the English reviews' sentences. Unix only."""
    files = sorted((data / "corpora" / "domains").glob("en_*_unlabelled.jsonl.gz"))
    texts = [re.split(r"(?<=[.!?])\s+", text) for file in files for text in read_texts(file)]
    rng, n_words = random.Random(0), 0
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder) / "corpus.txt"
        with corpus.open("w", encoding="utf8") as file:
            while n_words < millions * 1e6:
                words = " ".join(rng.choices(rng.choice(texts), k=6)).split()
                # Real text never stops bringing new words.
                file.write(f"{' '.join(words)} {rng.randbytes(4).hex()}\n")
                n_words += len(words) + 1
        seconds, megabytes = cost_of("polarity", "adapt", corpus, "--output", f"{folder}/adapted")
    print(f"{n_words:,} words: {seconds:.0f} s of CPU, {megabytes:,.0f} MB")


if __name__ == "__main__":
    app()
