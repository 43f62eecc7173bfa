"""Measure a report's time and memory, and how often its findings are right.

    python benchmarks/report.py --reviews REVIEWS.jsonl --sizes 10000 100000
    python benchmarks/report.py --seeds 200

The first repeats real reviews, with random dates and branches, and runs the command. The second
generates files of 4,400 reviews over twelve months and forty branches, a fifth of them complaints:
steady ones, and ones where complaints double in one month and in one branch.
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import spacy
from commands import cost_of

from spacy_polarity.formats.tables import open_table
from spacy_polarity.report.building import open_report

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from fixtures.complaints import BRANCHES, generate, write  # noqa: E402


def measure_cost(reviews: Path, sizes: list[int], folder: Path) -> None:
    with open_table(reviews) as table:
        texts = [text for _, _, text in table.texts(table.text_columns()) if text]
    for size in sizes:
        rows = zip(generate(0, size=size), cycle(texts))
        write(((day, branch, text) for (day, branch, _), text in rows), folder / "in.csv")
        options = ["--by", "branch", "--date-column", "date", "-o", folder / f"{size}.html"]
        seconds, megabytes = cost_of("polarity", "explain", folder / "in.csv", *options)
        print(f"{size:,} reviews: {seconds:.1f} s of CPU time, {megabytes:.0f} MB")


def measure_findings(seeds: int, folder: Path) -> None:
    polarity = spacy.blank("en").add_pipe("polarity")

    def claims(rows: object) -> set[str]:
        write(rows, folder / "in.csv")
        with (
            open_table(folder / "in.csv") as table,
            open_report(table, ["text"], polarity, by=["branch"], date_column="date") as report,
        ):
            return {
                f"{finding.kind} {finding.headline.names[0]}"
                if finding.group is not None
                else f"{finding.kind} {finding.periods.start + 1}"
                for finding in report.findings
            }

    counts: Counter[str] = Counter()
    for seed in range(seeds):
        bad = random.Random(seed).randint(1, 12), random.Random(seed).choice(BRANCHES)
        found = claims(
            generate(
                seed,
                lambda month, branch, bad=bad: 0.2 * 2 ** ((month == bad[0]) + (branch == bad[1])),
            )
        )
        month, branch = f"spike {bad[0]}", f"worse_group {bad[1]}"
        counts["Doubled: the month is a finding"] += month in found
        counts["Doubled: the branch is a finding"] += branch in found
        counts["Doubled: any other finding"] += bool(found - {month, branch})
        counts["Steady: any finding"] += bool(claims(generate(seeds + seed)))
    for outcome, count in counts.items():
        print(f"{outcome}: {count} of {seeds}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--seeds", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.reviews:
            measure_cost(args.reviews, args.sizes, Path(folder))
        if args.seeds:
            measure_findings(args.seeds, Path(folder))


if __name__ == "__main__":
    main()
