"""Where terms occur in a stream of texts and what shifts them, as the scorer sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..lexicon import Lexicon
from ..progress import progress
from ..scoring.grammar import Grammar
from ..scoring.scorer import Analysis, Scorer
from ..scoring.streams import in_batches
from .texts import READ_CHARACTERS, first_characters

# A term under one of these rules stands against the rest of its sentence.
_OPPOSING_RULES = ("after_contrast", "concession")
_EXAMPLE_REACH = 80


class Occurrences(NamedTuple):
    """The terms in a batch of texts. Sentences are numbered within the batch.

    sides: -1 for a term that is reversed or follows "but", and 1 for one with both or neither.
    """

    n_sentences: int
    sentences: np.ndarray
    terms: np.ndarray
    sides: np.ndarray


def find_occurrences(
    texts: Iterable[str], terms: Iterable[str], grammar: Grammar
) -> Iterator[Occurrences]:
    scorer = term_finder(terms, grammar)
    shifters = scorer.shifters
    opposes = np.isin(shifters.names, _OPPOSING_RULES)
    for batch, _ in in_batches(progress(texts, desc="Finding terms", unit=" texts")):
        found = scorer(batch)
        rules = found.shifts.rules
        is_reversed = shifters.multipliers[rules[0]].max(axis=1) < 0
        ends = _sentence_ends(scorer, found)
        yield Occurrences(
            int((np.diff(ends, prepend=-1) > 1).sum()),
            ends.searchsorted(found.places),
            found.terms,
            np.where(is_reversed ^ opposes[rules].any(axis=0), -1, 1),
        )


class Uses(NamedTuple):
    times: int
    examples: list[str]


def find_uses(
    texts: Sequence[str], terms: Iterable[str], grammar: Grammar, n_examples: int = 2
) -> dict[str, Uses]:
    """How often each term occurs early in the texts, with some sentences that don't negate it."""
    scorer = term_finder(terms, grammar)
    counts = np.zeros(len(scorer.terms), int)
    examples: list[list[str]] = [[] for _ in scorer.terms]
    is_wanted = np.ones(len(counts), bool)
    for batch, _ in in_batches(first_characters(texts, READ_CHARACTERS)):
        found, joined = scorer(batch), "".join(batch)
        counts += np.bincount(found.terms, minlength=len(counts))
        ends = _sentence_ends(scorer, found)
        for i in (is_wanted[found.terms] & (found.shifts.rules[0] == 0)).nonzero()[0].tolist():
            term, place = found.terms[i], found.places[i]
            if is_wanted[term]:
                sentence = ends.searchsorted(place)
                first = ends[sentence - 1] + 1 if sentence else 0
                start, at = found.words.starts[[first, place]]
                example = _excerpt(joined, start, at, found.words.ends[ends[sentence]])
                examples[term] += {example} - {*examples[term]}
                is_wanted[term] = len(examples[term]) < n_examples
    return dict(zip(scorer.terms, map(Uses, counts.tolist(), examples)))


def term_finder(terms: Iterable[str], grammar: Grammar) -> Scorer:
    """A Scorer that reports each of these terms, and gives none a weight."""
    return Scorer(Lexicon(dict.fromkeys(terms, 0.0)), grammar, match_neutral=True)


def _sentence_ends(scorer: Scorer, found: Analysis) -> np.ndarray:
    return scorer.shifters.ends_sentence[found.words.ids].nonzero()[0]


def _excerpt(text: str, start: int, at: int, end: int) -> str:
    left, right = max(start, at - _EXAMPLE_REACH), min(end, at + _EXAMPLE_REACH)
    return "…" * int(left > start) + " ".join(text[left:right].split()) + "…" * int(right < end)
