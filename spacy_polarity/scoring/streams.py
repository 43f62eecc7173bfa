"""Cutting a stream of texts into batches, so that memory stays bounded."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..errors import PolarityError
from .aggregate import Totals, totals_by_text
from .calibration import Calibration, density_of
from .scorer import Scorer
from .text.pieces import text_length

# Batches of about this size stay in the processor's cache.
_BATCH_CHARACTERS = 250_000
# Many books in one text, and well within 32-bit offsets.
MAX_CHARACTERS = 20_000_000
DETAILS = ("score", "label", "confidence", "density", "praise", "blame", "words")


def in_batches(texts: Iterable[Any]) -> Iterator[tuple[list[str], list[int]]]:
    """Yield lists of texts, each with the places where "" stands for a missing value."""
    if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
        raise PolarityError(
            f"Got one {type(texts).__name__}, not a sequence of texts. Pass a list or one column."
        )
    batch: list[str] = []
    missing: list[int] = []
    size = 0
    for text in texts:
        if not isinstance(text, str):
            _check_missing(text)
            missing.append(len(batch))
            text = ""
        batch.append(text)
        size += len(text) + 10
        if size >= _BATCH_CHARACTERS:
            if len(text) > MAX_CHARACTERS:
                raise PolarityError(
                    f"A text has {len(text):,} characters, past the limit of {MAX_CHARACTERS:,}. "
                    "Split it."
                )
            yield batch, missing
            batch, missing, size = [], [], 0
    if batch:
        yield batch, missing


def stream_scores(scorer: Scorer, texts: Iterable[Any]) -> Iterator[np.ndarray]:
    for batch, missing in in_batches(texts):
        scores = scorer(batch, locate=False).scores
        scores[missing] = np.nan
        yield scores


def score_details(
    scorer: Scorer, calibration: Calibration, texts: Iterable[Any]
) -> dict[str, np.ndarray]:
    """A column for each of DETAILS. A missing text has the label None, and NaN in the others."""
    batches = [details_of(Totals(*np.empty((3, 0))), [], calibration)]
    for batch, missing in in_batches(texts):
        totals = totals_by_text(*scorer(batch, locate=False).every_contribution(), len(batch))
        batches.append(details_of(totals, batch, calibration))
        for name, column in batches[-1].items():
            column[missing] = None if name == "label" else np.nan
    return {name: np.concatenate([batch[name] for batch in batches]) for name in DETAILS}


def details_of(totals: Totals, texts: list[str], calibration: Calibration) -> dict[str, np.ndarray]:
    """A column for each of DETAILS, from the totals of these texts or sentences."""
    scores, words = totals.score, np.fromiter(map(text_length, texts), float, len(texts))
    confidence, density = calibration.confidence(totals, words), density_of(totals, words)
    sides = np.round(totals[:2], 8)
    return dict(
        zip(DETAILS, [scores, calibration.labels(scores), confidence, density, *sides, words])
    )


def _check_missing(value: Any) -> None:
    # Compared by name, because the core doesn't import pandas or Arrow.
    if str(value) not in ("None", "nan", "<NA>", "NaT"):
        raise PolarityError(
            f"The {type(value).__name__} {str(value)[:40]!r} is not a text. Convert it to str."
        )
