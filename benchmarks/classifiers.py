"""The default message classifier beside spaCy's `textcat`: accuracy, and CPU time on one core.

python benchmarks/classifiers.py TRAIN.jsonl TEST.jsonl    # as experiments/messages prepares them
"""

import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import spacy
import typer
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch
from wasabi import table

from spacy_polarity.classifiers.examples import Examples, examples_in
from spacy_polarity.evaluation.classes import evaluate_choices
from spacy_polarity.training.corpora import LabelledFile

# What `spacy init config --optimize efficiency` chooses. The component's default is an ensemble.
BOW = {
    "@architectures": "spacy.TextCatBOW.v3",
    "exclusive_classes": True,
    "ngram_size": 1,
    "no_output_layer": False,
    "length": 262144,
}


def timed(job: Callable) -> tuple:
    start = time.process_time()
    return job(), time.process_time() - start


def score(nlp: spacy.Language, examples: Examples) -> dict[str, float]:
    choices = [max(doc.cats, key=doc.cats.get) for doc in nlp.pipe(examples.views["en"])]
    numbers = np.array(list(map(examples.classes.index, choices)))
    return evaluate_choices(numbers, examples.gold, examples.classes)


def ours(train: Examples) -> spacy.Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("message_classifier").initialize(train=train)
    return nlp


def textcat(config: dict, train: Examples) -> spacy.Language:
    """Train until the score on a held-out tenth has not risen for two epochs, and keep the best."""
    fix_random_seed(0)
    nlp = spacy.blank("en")
    component = nlp.add_pipe("textcat", config=config)
    known, held_out = map(train.select, train.folds(10)[0])
    examples = [
        Example.from_dict(
            nlp.make_doc(text), {"cats": {name: name == label for name in train.classes}}
        )
        for text, label in zip(known.views["en"], known.labels)
    ]
    optimizer = nlp.initialize(lambda: examples)
    best, waited = (0.0, b""), 0
    while waited < 2:
        random.shuffle(examples)
        for batch in minibatch(examples, 32):
            nlp.update(batch, sgd=optimizer, drop=0.1)
        latest = score(nlp, held_out)["polar_f1"], component.to_bytes()
        best, waited = (latest, 0) if latest[0] > best[0] else (best, waited + 1)
    component.from_bytes(best[1])
    return nlp


def reloaded(nlp: spacy.Language) -> spacy.Language:
    """A copy that has seen no text, so that no cache is warm."""
    return spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())


def main(train: Path, test: Path, peers: bool = True) -> None:
    known, unseen = examples_in(LabelledFile(train)), examples_in(LabelledFile(test))
    texts = unseen.views["en"]
    trainers = {"message_classifier": ours}
    if peers:
        trainers["textcat, bag of words"] = partial(textcat, {"model": BOW})
        trainers["textcat, default"] = partial(textcat, {})
    rows = []
    for name, trainer in trainers.items():
        nlp, training = timed(partial(trainer, known))
        metrics, seconds = timed(partial(score, reloaded(nlp), unseen))
        quality = (f"{100 * metrics[key]:.1f}" for key in ("accuracy", "polar_f1"))
        rows.append([f"{name}: nlp.pipe", *quality, f"{training:.0f}", round(len(texts) / seconds)])
        if trainer is ours:
            _, seconds = timed(partial(reloaded(nlp).get_pipe(name).predict_texts, texts))
            rows.append([f"{name}: predict_texts", "", "", "", round(len(texts) / seconds)])
            nlp.add_pipe("sentencizer", first=True)
            _, seconds = timed(partial(score, reloaded(nlp), unseen))
            rows.append([f"{name}: and each sentence", "", "", "", round(len(texts) / seconds)])
    _, seconds = timed(partial(sum, map(len, spacy.blank("en").pipe(texts))))
    rows.append(["spaCy's tokenizer alone", "", "", "", round(len(texts) / seconds)])
    header = ["", "Accuracy", "Polar F1", "Training (s)", "Texts/s"]
    print(table(rows, header=header, divider=True, max_col=50))


if __name__ == "__main__":
    typer.run(main)
