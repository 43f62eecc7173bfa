"""The `message_classifier` component."""

import gzip
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..classifiers.calibration import ABSTAIN
from ..classifiers.classifier import Prediction, Reason, TextClassifier
from ..classifiers.examples import Examples, Views, count_texts, examples_in, plain_label
from ..classifiers.translation import Translator
from ..errors import PolarityError, check_format_version
from ..evaluation.classes import evaluate_choices
from ..formats.files import existing_path, open_bytes, write_whole
from ..formats.tables.reading import top_category
from ..lexicon import unpack
from ..scoring.streams import in_batches
from ..training.corpora import LabelledFile
from .batch_pipe import BatchPipe
from .classifier_annotations import annotate, clear

FORMAT_VERSION = 2
STATE_FILE = "classifier.msgpack.gz"
# What a corpus may call each label of the subjectivity component.
SUBJECTIVITY_NAMES = {
    **dict.fromkeys(["objective", "obj", "fact", "not subjective"], "objective"),
    **dict.fromkeys(["subjective", "subj", "opinion", "not objective"], "subjective"),
}
Bounds = list[tuple[int, int]]


class MessageClassifier(BatchPipe):
    """Writes `doc.cats`, and labels the Doc and each of its sentences.

    translator: Makes the views in other languages that the model reads and was not given.
    """

    prefix = "message"
    _example_cats = {"positive": 1.0, "negative": 0.0}
    _blank_probabilities: tuple[float, ...] = ()

    def __init__(
        self,
        lang: str,
        name: str,
        model: TextClassifier,
        translator: Translator | None = None,
        scorer: Callable | None = None,
    ) -> None:
        self.lang, self.name, self.translator, self.scorer = lang, name, translator, scorer
        # spaCy takes a component's `model` for a neural network. This one is never trained itself,
        # so that a failed training leaves the component as it was.
        self.untrained = model
        self._trained: TextClassifier | None = None
        self._stored: dict[str, Any] = {"format": FORMAT_VERSION, "labels": []}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._stored["labels"])

    @property
    def classifier(self) -> TextClassifier:
        if (trained := self._available()) is None:
            raise PolarityError(
                f"The component {self.name!r} is not trained. Call its fit(texts, labels), or "
                "assemble a config with --paths.train FILE."
            )
        return trained

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        train: Examples | LabelledFile | str | Path | None = None,
    ) -> None:
        """Train on `train` or else on the corpus of `spacy train`, which is read only here.

        train: Examples, or the path of a table of texts and labels.
        """
        if train is None and get_examples is not None:
            train = self._from_corpus([example.reference for example in get_examples()], nlp)
        if train is None:
            return
        if isinstance(train, str | Path):
            train = LabelledFile(train, self.lang)
        examples = examples_in(train) if isinstance(train, LabelledFile) else train
        labels = self._checked_labels(examples)
        examples = Examples(self._with_translations(examples.views), labels, examples.documents)
        model = deepcopy(self.untrained)
        state = model.fit(examples, self.lang)
        self._stored = {"format": FORMAT_VERSION, "labels": examples.classes, "model": state}
        self._trained = model

    def _from_corpus(self, docs: list[Doc], nlp: Language | None) -> Examples | None:
        """The Docs that have one of this component's labels in their `cats`."""
        others = [pipe for _, pipe in nlp.pipeline if pipe is not self] if nlp else []
        labels = [self._gold_label(doc.cats, others) for doc in docs]
        if any(labels):
            if nlp and nlp.config["training"]["max_epochs"] < 0:
                raise PolarityError(
                    f"With training.max_epochs below 0, spaCy shows {self.name!r} only the start "
                    "of the corpus. Set it to 1."
                )
            texts = [doc.text for doc, label in zip(docs, labels) if label]
            return Examples({self.lang: texts}, filter(None, labels))
        is_for_another = any(
            isinstance(pipe, MessageClassifier) or getattr(pipe, "is_trainable", False)
            for pipe in others
        )
        # With no corpus, spaCy passes one made-up Doc.
        if len(docs) > 1 and not (is_for_another and self._available()):
            raise PolarityError(
                f"None of the corpus's {len(docs):,} Docs has a label for {self.name!r}. Set each "
                f"Doc's cats, as in {self._example_cats}."
            )
        return None

    def _gold_label(self, cats: Mapping[str, float], others: list) -> str | None:
        """The highest of a Doc's cats, less those of a subjectivity component beside this one."""
        if any(getattr(pipe, "prefix", None) == "subjectivity" for pipe in others):
            cats = {key: cats[key] for key in cats if plain_label(key) not in SUBJECTIVITY_NAMES}
        return top_category(dict(cats))

    def _available(self) -> TextClassifier | None:
        return self._trained

    def fit(self, texts: Iterable[str] | Views, labels: Iterable[Any]) -> None:
        """texts: In the pipeline's language, or a mapping from languages to the same texts."""
        views: Any = texts if isinstance(texts, Mapping) else {self.lang: texts}
        self.initialize(train=Examples(views, labels))

    def _checked_labels(self, examples: Examples) -> list[str]:
        return examples.labels

    def _with_translations(self, views: Views) -> Views:
        if self.translator is None:
            return views
        source, texts = next(iter(views.items()))
        missing = sorted(self.untrained.languages(self.lang) - views.keys())
        views = {**views, **{lang: self.translator(texts, source, lang) for lang in missing}}
        count_texts(views)
        return views

    def predict_views(self, views: Views) -> Prediction:
        """Classify the same texts given in one or more languages. A blank text gets no answer."""
        classifier, n_labels = self.classifier, len(self.labels)
        if not count_texts(views):
            return Prediction(np.empty((0, n_labels)), np.empty(0, int))
        probabilities, choices = classifier.predict(self._with_translations(views))
        blank = [i for i, text in enumerate(next(iter(views.values()))) if not text.strip()]
        probabilities[blank], choices[blank] = self._blank_probabilities or 1 / n_labels, ABSTAIN
        return Prediction(probabilities, choices)

    def _predict(self, texts: Iterable[Any]) -> Prediction:
        parts = []
        for batch, missing in in_batches(texts):
            parts.append(self.predict_views({self.lang: batch}))
            parts[-1].probabilities[missing] = np.nan
        parts = parts or [self.predict_views({self.lang: []})]
        return Prediction(*map(np.concatenate, zip(*parts)))

    def predict_texts(self, texts: Iterable[Any]) -> np.ndarray:
        """A row of probabilities for each string, in the order of `labels`. NaN if it's missing."""
        return self._predict(texts).probabilities

    def label_texts(self, texts: Iterable[Any]) -> list[str | None]:
        """The label of each string, or None where the classifier abstains."""
        return self._named(self._predict(texts).choices)

    def _named(self, choices: np.ndarray) -> list[str | None]:
        return np.array([*self.labels, None], object)[choices].tolist()

    def explain(self, text: str, label: str | None = None, top: int | None = 10) -> list[Reason]:
        """The features that weigh most for or against a label, by default the likeliest."""
        classifier, views = self.classifier, self._with_translations({self.lang: [str(text)]})
        if label is None:
            number = int(classifier.predict(views).probabilities.argmax())
        elif plain_label(label) in self.labels:
            number = self.labels.index(plain_label(label))
        else:
            raise PolarityError(f"{label!r} is not a label. Choose from {', '.join(self.labels)}.")
        reasons = classifier.explain(views, number)
        return sorted(reasons, key=lambda reason: -abs(reason.effect))[:top]

    def _sentences(self, doc: Doc) -> Iterable[Span]:
        """A Doc without boundaries is one sentence."""
        return doc.sents if doc.has_annotation("SENT_START") else [doc[:]]

    def _classify(self, texts: list[str], bounds: list[Bounds]) -> Prediction:
        """The results for each text, and then for all the sentences."""
        rows = list(range(len(texts)))
        parts = list(texts)
        for i, (text, sentences) in enumerate(zip(texts, bounds)):
            if len(sentences) == 1:
                rows.append(i)
            else:
                rows += range(len(parts), len(parts) + len(sentences))
                parts += (text[start:end] for start, end in sentences)
        return Prediction(*(column[rows] for column in self._predict(parts)))

    def _annotate(self, docs: list[Doc]) -> None:
        bounds = [[(s.start_char, s.end_char) for s in self._sentences(doc)] for doc in docs]
        probabilities, choices = self._classify([doc.text for doc in docs], bounds)
        labels = self.labels
        results = zip(self._named(choices), (dict(zip(labels, p)) for p in probabilities.tolist()))
        for doc, (label, cats) in zip(docs, results):
            clear(doc, self.prefix)
            annotate(doc, self.prefix, None, None, label, cats)
            doc.cats.update(cats)
        for doc, sentences in zip(docs, bounds):
            for (start, end), (label, cats) in zip(sentences, results):
                annotate(doc, self.prefix, start, end, label, cats)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._stored)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "MessageClassifier":
        stored = unpack("classifier", data)
        check_format_version("classifier", stored.get("format"), FORMAT_VERSION)
        model = None
        if "model" in stored:
            model = deepcopy(self.untrained)
            model.load(stored["model"])
        self._stored, self._trained = stored, model
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = gzip.compress(self.to_bytes(), compresslevel=4, mtime=0)
        with write_whole(Path(path) / STATE_FILE) as scratch:
            scratch.write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "MessageClassifier":
        with open_bytes(existing_path(Path(path) / STATE_FILE)) as file:
            return self.from_bytes(file.read())

    def __reduce__(self) -> tuple:
        # The compiled tables and their caches are quicker to rebuild than to send.
        settings = self.lang, self.name, self.untrained, self.translator, self.scorer
        return type(self), settings, self.to_bytes()

    def __setstate__(self, state: bytes) -> None:
        self.from_bytes(state)


def score_examples(prefix: str, examples: Iterable[Example], **settings: Any) -> dict[str, float]:
    """The metrics for `spacy evaluate`. The gold label is the highest of the reference's `cats`."""
    labels: Sequence[str] = ()
    pairs = []
    for example in examples:
        predicted = example.predicted._
        labels = list(predicted.get(f"{prefix}_cats") or labels)
        # Categories that the classifier doesn't know belong to another component.
        cats = {plain_label(key): value for key, value in example.reference.cats.items()}
        gold = max(labels, key=lambda label: cats.get(label, 0), default="")
        if cats.get(gold):
            chosen = predicted.get(f"{prefix}_label")
            pairs.append((labels.index(chosen) if chosen else ABSTAIN, labels.index(gold)))
    if not pairs:
        return {}
    choices, golds = np.array(pairs).T
    metrics = evaluate_choices(choices, golds, labels)
    return {f"{prefix}_{name}": value for name, value in metrics.items()}
