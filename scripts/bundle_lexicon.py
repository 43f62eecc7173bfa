"""Make a trained pipeline's lexicon the bundled one of its language."""

from pathlib import Path

import spacy
import typer

from spacy_polarity.formats.files import write_whole
from spacy_polarity.formats.lexicons import write_lexicon
from spacy_polarity.lang import FOLDER


def main(pipeline: Path) -> None:
    nlp = spacy.load(pipeline)
    lexicon = nlp.get_pipe("polarity").lexicon
    folder = FOLDER / nlp.lang
    write_lexicon(lexicon, folder / "lexicon.tsv")
    if multipliers := lexicon.meta.get("multipliers"):
        sections = [
            f"\n[rules.{name}]\npositive = {positive}\nnegative = {negative}\n"
            for name, (positive, negative) in multipliers.items()
        ]
        heading = "# Written with lexicon.tsv. These replace the multipliers of shifters.cfg.\n"
        write_text(folder / "multipliers.cfg", heading + "".join(sections))
    if words := lexicon.meta.get("common_words"):
        write_text(folder / "words.txt", "\n".join(words) + "\n")
    print(f"Wrote {len(lexicon):,} terms to {folder}")


def write_text(path: Path, text: str) -> None:
    with write_whole(path) as scratch:
        scratch.write_text(text, "utf8")


if __name__ == "__main__":
    typer.run(main)
