"""What a text's score is made of, in a compact form and as the dicts that users read."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

import numpy as np

from .aggregate import score_of

if TYPE_CHECKING:
    from .scorer import Scorer

_LEAST_OPINION = 0.005


class Shifter(TypedDict):
    text: str
    start: int
    end: int
    rule: str
    multiplier: float


class Term(TypedDict):
    """`contribution` is `weight` times each shifter's multiplier. Shares add up to the score."""

    term: str
    text: str
    start: int
    end: int
    weight: float
    shifters: list[Shifter]
    contribution: float
    share: float


def without_slants(terms: Iterable[Term]) -> list[Term]:
    """Leaves out the weights that only break ties, which would print as 0.00."""
    return [term for term in terms if abs(term["weight"]) >= _LEAST_OPINION]


class Findings(NamedTuple):
    """One text's terms as columns of plain values, which are quick to build and to serialize.

    shifters: For each term, the text, start from the term's start, rule and multiplier of each
        of its shifters, in one flat tuple. Deeper nesting would keep the garbage collector busy.
    """

    starts: Sequence[int]
    contributions: Sequence[float]
    texts: Sequence[str]
    terms: Sequence[str]
    weights: Sequence[float]
    shifters: Sequence[Sequence[Any]]

    @classmethod
    def from_terms(cls, terms: Sequence[Term]) -> "Findings":
        terms = sorted(terms, key=lambda term: term["start"])
        return cls(
            [term["start"] for term in terms],
            [term["contribution"] for term in terms],
            [term["text"] for term in terms],
            [term["term"] for term in terms],
            [term["weight"] for term in terms],
            [
                [
                    value
                    for it in term["shifters"]
                    for value in (
                        it["text"],
                        it["start"] - term["start"],
                        it["rule"],
                        it["multiplier"],
                    )
                ]
                for term in terms
            ],
        )

    def between(self, start: int, end: int) -> slice:
        """The terms that start in this range of characters."""
        return slice(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def explain(self, part: slice = slice(None), offset: int = 0) -> list[Term]:
        contributions = self.contributions[part]
        score = score_of(contributions)
        scale = score / sum(contributions) if score else 0.0
        return [
            {
                "term": term,
                "text": text,
                "start": offset + start,
                "end": offset + start + len(text),
                "weight": weight,
                "shifters": [
                    _shifter(offset + start, *shifters[i : i + 4])
                    for i in range(0, len(shifters), 4)
                ],
                "contribution": contribution,
                "share": contribution * scale,
            }
            for start, contribution, text, term, weight, shifters in zip(
                *(column[part] for column in self)
            )
        ]


def _shifter(origin: int, text: str, start: int, rule: str, multiplier: float) -> Shifter:
    start += origin
    return Shifter(text=text, start=start, end=start + len(text), rule=rule, multiplier=multiplier)


def find_terms(scorer: "Scorer", texts: Sequence[str]) -> Iterator[tuple]:
    """Score a batch, and yield a tuple for each text: its score and the fields of its Findings."""
    analysis = scorer(texts)
    words, joined = analysis.words, "".join(texts)

    def locate(places: np.ndarray) -> tuple[np.ndarray, list[str]]:
        starts, ends = words.starts[places], words.ends[places + analysis.lengths[places] - 1]
        return starts, [joined[start:end] for start, end in zip(starts.tolist(), ends.tolist())]

    kept = analysis.weights.nonzero()[0]
    if not kept.size:
        yield from [(0.0, *[()] * len(Findings._fields))] * len(texts)
        return
    term_starts, term_texts = locate(analysis.places[kept])
    shifters: list[tuple] = [()] * len(kept)
    owners, slots = analysis.shifts.rules.take(kept, axis=1).T.nonzero()
    if owners.size:
        cells = slots, kept[owners]
        shifter_starts, shifter_texts = locate(analysis.shifts.shifters[cells])
        rows = zip(
            shifter_texts,
            (shifter_starts - term_starts[owners]).tolist(),
            scorer.shifters.names[analysis.shifts.rules[cells]].tolist(),
            analysis.factors[cells].tolist(),
        )
        for owner, row in zip(owners.tolist(), rows):
            shifters[owner] += row

    text_starts = np.array([0, *accumulate(map(len, texts))])
    starts = tuple((term_starts - text_starts[analysis.texts[kept]]).tolist())
    contributions = tuple(analysis.contributions[kept].tolist())
    terms = tuple(scorer.terms[analysis.terms[kept]].tolist())
    weights = tuple(analysis.weights[kept].tolist())
    surfaces, shifts = tuple(term_texts), tuple(shifters)
    bounds = term_starts.searchsorted(text_starts).tolist()
    for score, part in zip(analysis.scores.tolist(), map(slice, bounds, bounds[1:])):
        yield (
            score,
            starts[part],
            contributions[part],
            surfaces[part],
            terms[part],
            weights[part],
            shifts[part],
        )
