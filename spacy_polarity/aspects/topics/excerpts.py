"""Choosing the words that show an opinion to a reader, and the sentence to quote."""

import numpy as np

from ...lang import stop_words
from ...model import Model
from ...scoring.scorer import Analysis

# How many characters a quote may add on either side of a topic and its opinion.
_QUOTE_REACH = 120


def completed(lang: str, text: str, analysis: Analysis, spans: np.ndarray) -> np.ndarray:
    """Add the next word to a phrase that leads up to it: "easy to clean", "way too sheer"."""
    words, function_words, spans = analysis.words, stop_words(lang), spans.copy()
    nexts = words.starts.searchsorted(spans[:, 1])
    is_phrase = words.starts[nexts - 1] > spans[:, 0]
    for i in is_phrase.nonzero()[0].tolist():
        end, next_end = spans[i, 1], words.ends[nexts[i]]
        last, added = text[words.starts[nexts[i] - 1] : end].lower(), text[end:next_end].lower()
        is_word = added[:1] == " " and added[1:].isalpha() and added[1:] not in function_words
        if is_word and last in function_words:
            spans[i, 1] = next_end
    return spans


def widened(model: Model, analysis: Analysis, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Widen terms to the words that decide their signs: "not clean", "too sweet", "low price"."""
    words, spans = analysis.words, np.column_stack([starts, ends])
    if not analysis.places.size:
        return spans
    term_starts = words.starts[analysis.places]
    terms = term_starts.searchsorted(starts).clip(max=len(term_starts) - 1)
    turns = model.scorer.shifters.reverses[analysis.shifts.rules] | (analysis.factors < 0)
    things = np.full(len(words.ids), -1)
    things[analysis.senses] = analysis.things
    things = things[analysis.places[terms]]
    deciding = [*zip(turns[:, terms], analysis.shifts.shifters[:, terms]), (things >= 0, things)]
    for is_turned, shifters in deciding:
        chosen = (is_turned & (term_starts[terms] == starts)).nonzero()[0]
        firsts = shifters[chosen]
        lasts = firsts + analysis.lengths[firsts] - 1
        spans[chosen, 0] = np.minimum(spans[chosen, 0], words.starts[firsts])
        spans[chosen, 1] = np.maximum(spans[chosen, 1], words.ends[lasts])
    return spans


def sentences_around(
    model: Model, analysis: Analysis, names: np.ndarray, opinions: np.ndarray
) -> np.ndarray:
    """The whole words of the sentences that hold both, as far as a quote reaches."""
    words = analysis.words
    start, end = np.minimum(names, opinions)[:, 0], np.maximum(names, opinions)[:, 1]
    stops = model.scorer.shifters.ends_sentence[words.ids].nonzero()[0]
    inside = words.ends.searchsorted([start + 1, end]).clip(max=len(words.ids) - 1)
    firsts = np.append(-1, stops)[stops.searchsorted(inside[0])] + 1
    lasts = stops[stops.searchsorted(inside[1])]
    firsts = np.maximum(firsts, words.starts.searchsorted(start - _QUOTE_REACH))
    lasts = np.minimum(lasts, words.ends.searchsorted(end + _QUOTE_REACH, "right") - 1)
    return np.column_stack(
        [np.minimum(words.starts[firsts], start), np.maximum(words.ends[lasts], end)]
    )
