"""Translate an English corpus into one file a language. A stopped run goes on where it was."""

import random
from pathlib import Path

import srsly
import typer

from spacy_polarity.classifiers.translation import TransformersTranslator

LANGUAGES = ("de", "fr", "ro")
BATCH = 1000


def main(corpus: Path, output: Path, share: float = 1.0) -> None:
    """share: How much of the corpus to translate, in whole documents drawn with a fixed seed."""
    rows = list(srsly.read_gzip_jsonl(corpus))
    documents = sorted({row["doc"] for row in rows})
    random.Random(0).shuffle(documents)
    ranks = {name: rank for rank, name in enumerate(documents[: round(share * len(documents))])}
    rows = sorted((row for row in rows if row["doc"] in ranks), key=lambda row: ranks[row["doc"]])

    output.mkdir(parents=True, exist_ok=True)
    srsly.write_jsonl(output / "en.jsonl", rows)
    translate = TransformersTranslator()
    for start in range(0, len(rows), BATCH):
        for lang in LANGUAGES:
            path = output / f"{lang}.jsonl"
            done = list(srsly.read_jsonl(path)) if path.exists() else []
            if batch := rows[len(done) : start + BATCH]:
                texts = translate([row["text"] for row in batch], "en", lang)
                done += [{"id": row["id"], "text": text} for row, text in zip(batch, texts)]
                srsly.write_jsonl(path, done)


if __name__ == "__main__":
    typer.run(main)
