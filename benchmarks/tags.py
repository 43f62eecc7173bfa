"""Whether reading a trained pipeline's entities, tags or lemmas would lower the sign error.

python benchmarks/tags.py FILE    # a table with `text` and `label`
"""

from pathlib import Path

import spacy
import typer

from spacy_polarity.evaluation.sentences import evaluate_scores
from spacy_polarity.formats.tables import read_labelled
from spacy_polarity.scoring.aggregate import score_of

KEEP = {
    "characters alone": lambda token: True,
    "without entities": lambda token: not token.ent_type_,
    "without proper nouns": lambda token: token.pos_ != "PROPN",
    "without prepositions": lambda token: token.pos_ not in ("ADP", "SCONJ"),
}


def main(file: Path, model: str = "en_core_web_sm", sample: int = 3000) -> None:
    labelled = read_labelled(file)
    step = max(len(labelled.texts) // sample, 1)
    nlp = spacy.load(model, exclude=["parser"])
    polarity = nlp.add_pipe("polarity")
    docs = list(nlp.pipe(labelled.texts[::step]))
    scores = {
        name: [score_of(token._.polarity_score for token in doc if keep(token)) for doc in docs]
        for name, keep in KEEP.items()
    }
    scores["lemmas"] = polarity.score_texts(" ".join(t.lemma_ for t in doc) for doc in docs)
    for name, values in scores.items():
        print(f"{name}: {evaluate_scores(values, labelled.labels[::step])['sign_error']:.3f}")


if __name__ == "__main__":
    typer.run(main)
