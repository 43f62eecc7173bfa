"""Time `spacy polarity score` on a large file, beside a script that does the same with VADER.

    python benchmarks/files.py TEXTS.jsonl --rows 1000000 --format csv

Each row joins the halves of two random texts, so that almost none is repeated. Memory is the peak
of the proportional set size of all the processes together, so this runs on Linux.
"""

import argparse
import csv
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

_MAX_WORDS = 30


def make_rows(source: Path, count: int) -> Iterator[tuple[int, dict]]:
    from spacy_polarity.formats.tables import open_table

    with open_table(source) as table:
        texts = [text.split() for _, _, text in table.texts("text") if text]
    short = [words for words in texts if len(words) <= _MAX_WORDS]
    heads = [" ".join(words[: len(words) // 2]) for words in short]
    tails = [" ".join(words[len(words) // 2 :]) for words in short]
    rng = random.Random(0)
    for number in range(count):
        yield number, {"id": str(number), "text": f"{rng.choice(heads)} {rng.choice(tails)}"}


def make_file(source: Path, count: int, path: Path) -> None:
    from spacy_polarity.formats.tables import Table
    from spacy_polarity.formats.tables.writing import write_table

    write_table(Table("rows", ["id", "text"], make_rows(source, count)), path, verbatim=True)


def score_with_vader(source: Path, output: Path) -> None:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyze = SentimentIntensityAnalyzer().polarity_scores
    with source.open(encoding="utf8", newline="") as rows, output.open("w", encoding="utf8") as out:
        csv.writer(out).writerows([*row, analyze(row[1])["compound"]] for row in csv.reader(rows))


def measure(name: str, *arguments: object) -> None:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.25)
    if process.returncode:
        sys.exit(f"{name} failed.")
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(f"{name:16} {time.perf_counter() - start:7.1f} s {cpu:7.1f} s CPU {peak / 1e6:6.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="a table with a column of short texts, `text`")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--format", default="csv")
    parser.add_argument("--no-vader", action="store_true")
    # The steps run in processes of their own, which share no memory with this one.
    parser.add_argument("--make", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--vader", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.make:
        return make_file(args.texts, args.rows, args.make)
    if args.vader:
        return score_with_vader(args.texts, args.vader)
    with tempfile.TemporaryDirectory() as folder:
        source, output = (Path(folder, f"{name}.{args.format}") for name in ("in", "out"))
        make = [sys.executable, __file__, args.texts, f"--rows={args.rows}", f"--make={source}"]
        subprocess.run(make, check=True)
        print(f"{args.rows:,} rows of {args.format}, {source.stat().st_size / 1e6:.0f} MB")
        measure("spacy_polarity", "-m", "spacy", "polarity", "score", source, "-o", output)
        if args.format == "csv" and not args.no_vader:
            measure("VADER", __file__, source, "--vader", output)
    return None


if __name__ == "__main__":
    main()
