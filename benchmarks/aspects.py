"""Measure `Span._.polarity_toward` against the sentence's own score.

    python benchmarks/aspects.py SENTENCES.jsonl --model en_core_web_sm

Each line has a `text` and its `targets`, each with a `start`, an `end` and a `label`.
"""

import argparse
import time
from pathlib import Path

import spacy
from wasabi import table

from spacy_polarity.evaluation.sentences import evaluate_scores
from spacy_polarity.formats.tables import open_table

POLAR = {"positive", "negative"}


def measure(name: str, nlp: spacy.Language, rows: list[dict]) -> list[list[str]]:
    nlp.add_pipe("polarity")
    targets = []
    for row, doc in zip(rows, nlp.pipe(row["text"] for row in rows)):
        do_disagree = {target["label"] for target in row["targets"]} >= POLAR
        for target in row["targets"]:
            if target["label"] in POLAR:
                span = doc.char_span(target["start"], target["end"], alignment_mode="expand")
                targets.append((span, target["label"], do_disagree))
    lines = []
    for method, score in [
        ("sentence's score", lambda span: span.doc._.polarity_score),
        ("polarity_toward", lambda span: span._.polarity_toward),
    ]:
        score(targets[0][0])
        start = time.process_time()
        scored = [(score(span), label, do_disagree) for span, label, do_disagree in targets]
        micros = (time.process_time() - start) / len(targets) * 1e6
        line = [name, method]
        for chosen in ([it for it in scored if it[2]], scored):
            scores, labels, _ = zip(*chosen)
            line.append(f"{evaluate_scores(scores, labels)['sign_error']:.3f} of {len(labels):,}")
        lines.append([*line, f"{micros:.0f}"])
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--model", default="en_core_web_sm", help="a pipeline with a parser")
    args = parser.parse_args()
    with open_table(args.sentences) as sentences:
        rows = [row for _, row in sentences.rows]
    lines = measure("blank", spacy.blank("en"), rows)
    lines += measure(args.model, spacy.load(args.model), rows)
    header = ["Pipeline", "Method", "Sign error: targets disagree", "All targets", "µs a target"]
    print(table(lines, header=header, divider=True))


if __name__ == "__main__":
    main()
