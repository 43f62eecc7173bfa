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
    pairs: Counter[tuple[str, str]] = Counter()
    with open_text(cedict) as lines:
        for line in lines:
            if not line.startswith("#"):
                pairs.update(zip(*line.split()[:2]))
    as_simplified: Counter[str] = Counter()
    for (_, simplified), count in pairs.items():
        as_simplified[simplified] += count
    # The commonest reading comes last and wins. A character that is usual in simplified text stays.
    usual = {
        letter: simplified
        for (letter, simplified), count in reversed(pairs.most_common())
        if count > as_simplified[letter]
    }
    forms = defaultdict(list)
    for letter, simplified in sorted(usual.items()):
        forms[usual.get(simplified, simplified)].append(letter)
    rows = [f"{plain} = {' | '.join(letters)}\n" for plain, letters in sorted(forms.items())]
    with write_whole(FOLDER / "zh" / "letters.cfg") as scratch:
        scratch.write_text(HEADING + "".join(rows), "utf8")


if __name__ == "__main__":
    typer.run(main)
