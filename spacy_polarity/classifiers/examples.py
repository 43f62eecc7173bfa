"""Labelled texts in one language or several, and the readers of their files."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import PolarityError, check_range, import_extra
from ..formats.tables.cells import is_blank, to_number
from ..formats.tables.labelled import LabelledRow, read_labelled_table
from ..formats.tables.ratings import is_missing
from ..registry import polarity_examples
from ..training.corpora import LabelledFile

# The same texts in each of some languages.
Views = Mapping[str, Sequence[str]]
Fold = tuple[np.ndarray, np.ndarray]
MAX_CLASSES = 100


def count_texts(views: Views) -> int:
    sizes = {lang: len(texts) for lang, texts in views.items()}
    if len(set(sizes.values())) != 1:
        raise PolarityError(
            f"The views don't line up: their numbers of texts are {sizes}. Give every text in "
            "every language, in the same order."
        )
    return max(sizes.values())


def view(views: Views, lang: str) -> Sequence[str]:
    if lang not in views:
        raise PolarityError(
            f"The classifier reads texts in {lang!r}, and got only {', '.join(views)}. Give it "
            "that view too, or give the component a translator."
        )
    return views[lang]


def plain_label(label: Any) -> str:
    """One spelling for "Positive" and "positive ", and for 1, "1" and "1.0"."""
    number = None if isinstance(label, bool) else to_number(label)
    name = unicodedata.normalize("NFKC", str(label)).lower()
    return " ".join(name.split()) if number is None else f"{number:.15g}"


class Examples:
    """views: The texts under their language's code. The first view is the original.
    documents: Where each text comes from. Folds keep a document's texts together.
    """

    def __init__(
        self, views: Views, labels: Iterable[Any], documents: Iterable[Any] | None = None
    ) -> None:
        self.views = {lang: list(texts) for lang, texts in views.items()}
        self.documents = None if documents is None else np.array(list(map(str, documents)))
        labels = list(labels)
        for what, items in (("labels", labels), ("documents", self.documents)):
            if items is not None and len(items) != count_texts(self.views):
                raise PolarityError(
                    f"There are {count_texts(self.views):,} texts and {len(items):,} {what}. "
                    "Give one for each text."
                )
        for i, (label, *texts) in enumerate(zip(labels, *self.views.values())):
            if is_blank(label) or not all(isinstance(text, str) for text in texts):
                raise PolarityError(f"Example {i} lacks a label or a text. Remove it.")
        self.labels = list(map(plain_label, labels))
        self.classes = sorted(set(self.labels))
        if not 2 <= len(self.classes) <= MAX_CLASSES:
            raise PolarityError(
                f"The examples have {len(self.classes):,} different label(s): {self.classes[:3]}. "
                f"A classifier needs at least two classes, and at most {MAX_CLASSES}."
            )
        self.gold = np.array(list(map(self.classes.index, self.labels)))

    def __len__(self) -> int:
        return len(self.labels)

    def select(self, rows: Sequence[int] | np.ndarray) -> "Examples":
        views = {lang: [texts[i] for i in rows] for lang, texts in self.views.items()}
        documents = None if self.documents is None else self.documents[rows]
        return Examples(views, [self.labels[i] for i in rows], documents)

    def folds(self, n_folds: int, by_document: bool = True) -> list[Fold]:
        """The training and the held-out rows of each fold, with the classes spread evenly."""
        check_range("The number of folds", n_folds, 2, integer=True)
        label, count = Counter(self.labels).most_common()[-1]
        if count < n_folds:
            raise PolarityError(
                f"The label {label!r} has {count} example(s), too few for {n_folds} folds. Add "
                "examples, correct that label, or use fewer folds."
            )
        library = import_extra("sklearn.model_selection", "classify")
        if self.documents is None or not by_document:
            splitter = library.StratifiedKFold(n_folds, shuffle=True, random_state=0)
            return list(splitter.split(self.gold, self.gold))
        if len(set(self.documents)) >= n_folds:
            splitter = library.StratifiedGroupKFold(n_folds, shuffle=True, random_state=0)
            folds = list(splitter.split(self.gold, self.gold, self.documents))
            if all(len(set(self.gold[a])) == len(self.classes) and len(b) for a, b in folds):
                return folds
        raise PolarityError(
            f"The labels are spread over too few documents for {n_folds} folds. Add documents, or "
            "use fewer folds."
        )


def _is_label(cell: Any) -> bool:
    # "N/A" marks a missing label, but "none" is a usual name for a class.
    return not is_missing(cell) or (isinstance(cell, str) and plain_label(cell) == "none")


def _examples(rows: Mapping[str, Sequence[LabelledRow]]) -> Examples:
    """Of rows that line up, those with a label in the first language and a text in all."""
    first = next(iter(rows.values()))
    kept = [
        i
        for i, views in enumerate(zip(*rows.values()))
        if _is_label(views[0].label) and all(row.text for row in views)
    ]
    documents = [first[i].document for i in kept]
    return Examples(
        {lang: [str(each[i].text) for i in kept] for lang, each in rows.items()},
        [first[i].label for i in kept],
        None if any(map(is_blank, documents)) else documents,
    )


def examples_in(file: LabelledFile) -> Examples:
    """The file's texts with their labels as classes. A `doc` column names the documents."""
    return _examples({file.lang: file.source.rows})


@polarity_examples("spacy_polarity.ParallelFiles.v1")
def parallel_files(
    paths: Mapping[str, str | Path], source: str = "en", drop_missing: bool = False
) -> Examples:
    """A file for each language, joined on `id` or else row by row. All take the source's labels.

    drop_missing: Leave out the ids that some file lacks, rather than refusing the files.
    """
    if source not in paths:
        raise PolarityError(f"The source is {source!r}. Choose from {', '.join(paths)}.")
    rows = {
        lang: read_labelled_table(paths[lang], needs_labels=lang == source).rows
        for lang in dict.fromkeys([source, *paths])
    }
    if not any(is_blank(row.id) for each in rows.values() for row in each if row.text):
        rows = _join(rows, drop_missing)
    count_texts({lang: [""] * len(each) for lang, each in rows.items()})
    for lang, each in rows.items():
        for ours, theirs in zip(rows[source], each):
            labels = {plain_label(row.label) for row in (ours, theirs) if _is_label(row.label)}
            if len(labels) > 1:
                raise PolarityError(
                    f"The views don't line up: {ours.text!r:.60} is {ours.label!r} in {source} "
                    f"and {theirs.label!r} in {lang}. Correct the ids, the order or the label."
                )
    return _examples(rows)


def _join(
    rows: Mapping[str, list[LabelledRow]], drop_missing: bool
) -> dict[str, list[LabelledRow]]:
    by_id: dict[str, dict[str, LabelledRow]] = {lang: {} for lang in rows}
    for lang, each in rows.items():
        for row in each:
            if row.text and by_id[lang].setdefault(str(row.id), row) is not row:
                raise PolarityError(f"The id {row.id!r} is twice in {lang}. Make the ids unique.")
    everywhere = set.intersection(*map(set, by_id.values()))
    for lang, each_by_id in by_id.items():
        if (extra := each_by_id.keys() - everywhere) and not (drop_missing and everywhere):
            raise PolarityError(
                f"The views don't line up: {len(extra):,} id(s) of {lang}, such as {min(extra)!r}, "
                "are missing from another file. Add them, or set drop_missing."
            )
    order = [key for key in next(iter(by_id.values())) if key in everywhere]
    return {lang: [each[key] for key in order] for lang, each in by_id.items()}
