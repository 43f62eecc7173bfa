"""What a text's score is made of, in a compact form and as the dicts that users read."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

import numpy as np

from .aggregate import score_of

if TYPE_CHECKING:
    from .scorer import Analysis, Scorer

# The rule that a shifter names when it is the context.
CONTEXT = "context"
# The kinds of term: the lexicon's, the same under negation, and one that the context found.
PLAIN, NEGATED, FOUND = range(3)
_SHIFTER_SIZE = 4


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
    negated: bool
    source: Literal["lexicon", "context"]


class Findings(NamedTuple):
    """One text's terms as columns of plain values, which are quick to build and to serialize.

    shifters: For each term, the text, start from the term's start, rule and multiplier of each
        of its shifters, in one flat tuple. Deeper nesting would keep the garbage collector busy.
    multipliers: The context's.
    """

    starts: Sequence[int]
    contributions: Sequence[float]
    texts: Sequence[str]
    terms: Sequence[str]
    weights: Sequence[float]
    shifters: Sequence[Sequence[Any]]
    multipliers: Sequence[float]
    kinds: Sequence[int]

    @classmethod
    def from_terms(cls, terms: Sequence[Term]) -> "Findings":
        rows = map(_row, sorted(terms, key=lambda term: term["start"]))
        return cls(*zip(*rows)) if terms else NO_FINDINGS

    @classmethod
    def from_format_1(cls, columns: Sequence[Sequence[Any]]) -> "Findings":
        kinds = [_kind_in_format_1(flat[2::_SHIFTER_SIZE]) for flat in columns[-1]]
        return cls._make([*columns, [1.0] * len(kinds), kinds])

    def between(self, start: int, end: int) -> slice:
        """The terms that start in this range of characters."""
        return slice(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def explain(self, part: slice = slice(None), offset: int = 0) -> list[Term]:
        contributions = self.contributions[part]
        score = score_of(contributions)
        scale = score / sum(contributions) if score else 0.0
        explanation: list[Term] = []
        for start, contribution, text, term, weight, flat, multiplier, kind in zip(
            *(column[part] for column in self)
        ):
            start += offset
            if multiplier != 1:
                flat = (*flat, text, 0, CONTEXT, multiplier)
            shifters = [
                _shifter(start, *flat[i : i + _SHIFTER_SIZE])
                for i in range(0, len(flat), _SHIFTER_SIZE)
            ]
            explanation.append(
                {
                    "term": term or " ".join(text.lower().split()),
                    "text": text,
                    "start": start,
                    "end": start + len(text),
                    "weight": weight,
                    "shifters": shifters,
                    "contribution": contribution,
                    "share": contribution * scale,
                    "negated": kind == NEGATED,
                    "source": "context" if kind == FOUND else "lexicon",
                }
            )
        return explanation


NO_FINDINGS = Findings._make([()] * len(Findings._fields))


def _shifter(origin: int, text: str, start: int, rule: str, multiplier: float) -> Shifter:
    start += origin
    return Shifter(text=text, start=start, end=start + len(text), rule=rule, multiplier=multiplier)


def _row(term: Term) -> tuple:
    start, shifters = term["start"], term["shifters"]
    flat = [
        value
        for shifter in shifters
        for value in (
            shifter["text"],
            shifter["start"] - start,
            shifter["rule"],
            shifter["multiplier"],
        )
    ]
    if "source" in term:
        kind = FOUND if term["source"] == "context" else NEGATED if term["negated"] else PLAIN
    else:
        kind = _kind_in_format_1([shifter["rule"] for shifter in shifters])
    return start, term["contribution"], term["text"], term["term"], term["weight"], flat, 1.0, kind


def _kind_in_format_1(rules: Sequence[str]) -> int:
    """That format had no field for negation, but its rules' names show it."""
    return NEGATED if any("negat" in rule for rule in rules) else PLAIN


def find_terms(scorer: "Scorer", texts: Sequence[str]) -> Iterator[tuple]:
    """Score a batch, and yield a tuple for each text: its score and the fields of its Findings."""
    analysis = scorer(texts)
    words, found, joined = analysis.words, analysis.found, "".join(texts)
    kept = (analysis.weights * analysis.multipliers).nonzero()[0]
    if not kept.size and not found.firsts.size:
        yield from [(0.0, *NO_FINDINGS)] * len(texts)
        return
    places, n_found = analysis.places[kept], len(found.firsts)
    firsts = np.concatenate([places, found.firsts])
    lasts = np.concatenate([places + analysis.lengths[places] - 1, found.lasts])
    order = firsts.argsort(kind="stable")
    # The added 0 makes the result a tuple even for one term, and lies past every text's bounds.
    in_order = itemgetter(*order.tolist(), 0)
    # A found term has no entry, so `explain` names it by its text.
    found_sizes = found.contributions.tolist()
    contributions = in_order(analysis.contributions[kept].tolist() + found_sizes)
    terms = in_order(scorer.terms[analysis.terms[kept]].tolist() + [""] * n_found)
    weights = in_order(analysis.weights[kept].tolist() + found_sizes)
    shifters = in_order(_shifters(scorer, analysis, kept, joined) + [()] * n_found)
    multipliers = in_order(analysis.multipliers[kept].tolist() + [1.0] * n_found)
    is_negated = scorer.shifters.reverses[analysis.shifts.rules[0][kept]].tolist()
    kinds = in_order([NEGATED if flag else PLAIN for flag in is_negated] + [FOUND] * n_found)

    term_starts, term_ends = words.starts[firsts[order]], words.ends[lasts[order]]
    text_numbers = np.concatenate([analysis.texts[kept], analysis.found_texts])[order]
    text_starts = np.array([0, *accumulate(map(len, texts))])
    starts = tuple((term_starts - text_starts[text_numbers]).tolist())
    surfaces = tuple(_cut(joined, term_starts, term_ends))
    bounds = term_starts.searchsorted(text_starts).tolist()
    for score, part in zip(analysis.scores.tolist(), map(slice, bounds, bounds[1:])):
        yield (
            score,
            starts[part],
            contributions[part],
            surfaces[part],
            terms[part],
            weights[part],
            shifters[part],
            multipliers[part],
            kinds[part],
        )


def _shifters(scorer: "Scorer", analysis: "Analysis", kept: np.ndarray, joined: str) -> list[tuple]:
    """The flat tuple of each kept term's shifters."""
    words, shifts = analysis.words, analysis.shifts
    flat: list[tuple] = [()] * len(kept)
    owners, slots = shifts.rules.take(kept, axis=1).T.nonzero()
    if owners.size:
        cells = slots, kept[owners]
        places = shifts.shifters[cells]
        starts = words.starts[places]
        rows = zip(
            _cut(joined, starts, words.ends[places + analysis.lengths[places] - 1]),
            (starts - words.starts[analysis.places[cells[1]]]).tolist(),
            scorer.shifters.names[shifts.rules[cells]].tolist(),
            analysis.factors[cells].tolist(),
        )
        for owner, row in zip(owners.tolist(), rows):
            flat[owner] += row
    return flat


def _cut(text: str, starts: np.ndarray, ends: np.ndarray) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist())]
