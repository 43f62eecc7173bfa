"""Write the table that reads traditional Chinese characters as simplified ones."""

from collections import Counter, defaultdict
from pathlib import Path

import typer

from spacy_polarity.formats.files import open_text, write_whole
from spacy_polarity.lang import FOLDER

HEADING = """\
# Simplified characters and their traditional forms, computed from CC-CEDICT (CC BY-SA 4.0)
# by scripts/chinese_letters.py.

[letters]
"""


def main(cedict: Path) -> None:
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    with open_text(cedict) as lines:
        for line in lines:
            if not line.startswith("#"):
                for traditional, simplified in zip(*line.split()[:2]):
                    readings[traditional][simplified] += 1
    usual = {letter: counts.most_common(1)[0][0] for letter, counts in readings.items()}
    forms = defaultdict(list)
    for letter, simplified in sorted(usual.items()):
        # Text and terms are both mapped once, so a form must go straight to the end of its chain.
        simplified = usual.get(simplified, simplified)
        if letter != simplified:
            forms[simplified].append(letter)
    # These stay in simplified text, but Taiwan also writes them for other characters.
    for simplified, letter in ("着著", "么麼", "么麽"):
        forms[simplified] = sorted({*forms[simplified], letter})
    rows = [f"{plain} = {' | '.join(letters)}\n" for plain, letters in sorted(forms.items())]
    with write_whole(FOLDER / "zh" / "letters.cfg") as scratch:
        scratch.write_text(HEADING + "".join(rows), "utf8")


if __name__ == "__main__":
    typer.run(main)
