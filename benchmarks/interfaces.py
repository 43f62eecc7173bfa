"""CPU time of each everyday command and public call, at two sizes. Unix only.

    python benchmarks/interfaces.py LABELLED.jsonl --rows 5000 --only score

The table has `text` and `label`. Each row that is timed joins the halves of two texts with one
label, so that almost none is repeated. The larger size is ten times `--rows`.
"""

import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import spacy
import typer
from commands import cost_of

from spacy_polarity.formats.tables import Table, read_labelled
from spacy_polarity.formats.tables.writing import write_table
from spacy_polarity.report import render

PROJECT = Path(__file__).resolve().parent.parent
TOPICS = {"price": ["cost", "money"], "staff": ["waiter", "service"], "food": ["meal", "dish"]}
REPORT = "polarity explain in.csv --by branch --date-column date --output"
COMMANDS = [
    "polarity score in.csv --output out.csv",
    "polarity score in.csv --output out.csv --lang en --no-context",
    "polarity score in.csv --output out.csv --details",
    "polarity score in.csv --output out.csv --sentences",
    "polarity score in.csv --output out.csv --topics topics.txt",
    *(f"polarity score in.{kind} --output out.{kind}" for kind in ("jsonl", "parquet", "xlsx")),
    *(f"{REPORT} out.{kind}" for kind in ("html", "json", "xlsx")),
    "polarity evaluate in.csv",
    "polarity fit in.csv --output fitted",
    "polarity adapt in.csv --output adapted",
    f"assemble {PROJECT / 'configs' / 'domain.cfg'} assembled --paths.corpus in.csv",
    "polarity export out.tsv",
]
# Each takes the pipeline, its component and the strings.
ON_STRINGS: dict[str, Callable] = {
    "nlp(text)": lambda nlp, polarity, texts: list(map(nlp, texts)),
    "nlp.pipe": lambda nlp, polarity, texts: list(nlp.pipe(texts)),
    "the tokenizer alone": lambda nlp, polarity, texts: list(nlp.tokenizer.pipe(texts)),
    "score_texts": lambda nlp, polarity, texts: polarity.score_texts(texts),
    "stream_scores": lambda nlp, polarity, texts: list(polarity.stream_scores(texts)),
    "score_details": lambda nlp, polarity, texts: polarity.score_details(texts),
    "explain_texts": lambda nlp, polarity, texts: list(polarity.explain_texts(texts)),
    "find_topics": lambda nlp, polarity, texts: polarity.find_topics(texts),
    "score_topics": lambda nlp, polarity, texts: polarity.score_topics(texts, TOPICS),
}
# Each takes a scored Doc.
ON_DOCS: dict[str, Callable] = {
    "doc._.polarity_label": lambda doc: doc._.polarity_label,
    "doc._.polarity_confidence": lambda doc: doc._.polarity_confidence,
    "doc._.polarity_density": lambda doc: doc._.polarity_density,
    "doc._.polarity_explanation": lambda doc: doc._.polarity_explanation,
    "each token._.polarity_score": lambda doc: [token._.polarity_score for token in doc],
    "span._.polarity_score": lambda doc: doc[:5]._.polarity_score,
    "span._.polarity_toward": lambda doc: doc[1:2]._.polarity_toward,
    "render": lambda doc: render(doc, jupyter=False),
}


def make_rows(source: Path, count: int) -> list[dict[str, str]]:
    labelled, rng = read_labelled(source), random.Random(0)
    by_label = defaultdict(list)
    for text, label in zip(labelled.texts, labelled.labels):
        by_label[label].append(text.split())
    rows = []
    for label in rng.choices(labelled.labels, k=count):
        first, second = rng.choices(by_label[label], k=2)
        text = " ".join(first[: len(first) // 2] + second[len(second) // 2 :])
        date, branch = f"2025-{rng.randint(1, 12):02}-15", f"Branch {rng.randrange(40)}"
        rows.append({"text": text, "label": label, "date": date, "branch": branch})
    return rows


def time_command(command: str, folder: Path) -> float:
    overwrite = ["--overwrite"] * ("--output" in command)
    return cost_of(*command.split(), *overwrite, folder=folder)[0]


def time_call(name: str, texts: list[str]) -> float:
    nlp = spacy.blank("xx" if name.startswith("xx") else "en")
    polarity = nlp.add_pipe("polarity")
    docs = list(nlp.pipe(texts if name in ON_DOCS else [""]))
    start = time.process_time()
    if name in ON_DOCS:
        list(map(ON_DOCS[name], docs))
    else:
        ON_STRINGS[name.removeprefix("xx ")](nlp, polarity, texts)
    return time.process_time() - start


def main(source: Path, rows: int = 5000, only: str = "") -> None:
    """only: Time the jobs whose names hold this."""
    tables = [make_rows(source, count) for count in (rows, 10 * rows)]
    print(f"{rows:,} and {10 * rows:,} rows, in seconds")
    for name in (*ON_STRINGS, "xx score_texts", *ON_DOCS):
        if only in name:
            times = [time_call(name, [row["text"] for row in table]) for table in tables]
            print(f"{times[0]:7.2f} {times[1]:7.2f}  {name}")
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        folders = Path(small), Path(large)
        for folder, table in zip(folders, tables):
            lines = (f"{topic}: {', '.join(terms)}\n" for topic, terms in TOPICS.items())
            (folder / "topics.txt").write_text("".join(lines))
            for kind in ("csv", "jsonl", "parquet", "xlsx"):
                write_table(Table("rows", list(table[0]), enumerate(table)), folder / f"in.{kind}")
        for command in COMMANDS:
            if only in command:
                times = [time_command(command, folder) for folder in folders]
                print(f"{times[0]:7.2f} {times[1]:7.2f}  {command}")


if __name__ == "__main__":
    typer.run(main)
