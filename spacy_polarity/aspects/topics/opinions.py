"""What a corpus says about its topics: counts, the usual words, and typical quotes."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...scoring.aggregate import LABELS, THRESHOLD
from .mentions import NO_MENTIONS, Mentions, Topics
from .readings import TextStore

SIDES = {"negative": -1, "positive": 1}
_QUOTES, _SAID = 3, 5
# How many mentions are read to find what is said most, and to find a few distinct quotes.
_READ_FOR_SAID, _READ_FOR_QUOTES = 3000, 60
_MAX_SAID_CHARACTERS = 30
_IDEAL_QUOTE_WORDS = 14


class Quote(NamedTuple):
    """name, opinion: The start and end of each in `text`, which is part of the text in `row`."""

    text: str
    row: int
    label: str
    name: tuple[int, int] = (0, 0)
    opinion: tuple[int, int] = (0, 0)


class Opinions:
    """The mentions of all the texts in a store.

    signs: For each mention, -1 for blame, 1 for praise and 0 for neither.
    """

    def __init__(self, topics: Topics, store: TextStore, batches: Sequence[Mentions]) -> None:
        self.topics, self._store = topics, store
        self.mentions = mentions = Mentions(*map(np.concatenate, zip(NO_MENTIONS, *batches)))
        self.signs = (np.sign(mentions.scores) * (abs(mentions.scores) >= THRESHOLD)).astype("i1")
        # The clearest quote is short and strong, with its opinion right beside its topic.
        distance = abs(mentions.names - mentions.opinions[:, ::-1]).min(axis=1)
        self._clarity = (
            4 * abs(mentions.scores).clip(max=0.5)
            - abs(np.log(mentions.sizes.clip(1) / _IDEAL_QUOTE_WORDS))
            - distance.clip(10) / 15
            + 2 * mentions.is_told
        )

    def counts(self, sign: int, among: np.ndarray | slice = slice(None)) -> np.ndarray:
        """For each topic, how many of these mentions blame or praise it."""
        topics = self.mentions.topics[among][self.signs[among] == sign]
        return np.bincount(topics, minlength=len(self.topics.names))

    def table(self) -> list[dict[str, Any]]:
        """A row for each topic, those with the most opinions first."""
        rows = []
        for topic, (name, terms) in enumerate(self.topics.terms.items()):
            among = (self.mentions.topics == topic).nonzero()[0]
            sides = {label: among[self.signs[among] == sign] for label, sign in SIDES.items()}
            said = {label: self._said(chosen) for label, chosen in sides.items()}
            quotes = [self.quotes(sides[label], _QUOTES, said[label]) for label in SIDES]
            mean = round(float(self.mentions.scores[among].mean()), 4) if among.size else None
            rows.append(
                {
                    "topic": name,
                    "terms": list(terms),
                    "texts": len(among),
                    **{label: len(chosen) for label, chosen in sides.items()},
                    "score": mean,
                    "complaints": said["negative"],
                    "praise": said["positive"],
                    "quotes": [*quotes[0], *quotes[1]] or self.quotes(among, _QUOTES),
                }
            )
        return sorted(rows, key=lambda row: -row["negative"] - row["positive"])

    def quotes(self, among: np.ndarray, number: int, said: Sequence[str] = ()) -> list[Quote]:
        """The clearest of these mentions, each in other words, favouring what is `said` most."""
        best = among[np.argsort(-self._clarity[among], kind="stable")[:_READ_FOR_QUOTES]]
        ranks = {words: rank for rank, words in enumerate(said)}
        distinct: dict[str, Quote] = {}
        for quote in map(self._quote, best.tolist()):
            distinct.setdefault(_normal(quote.text), quote)
        seen: Counter[str] = Counter()
        ranked: list[tuple[int, int, int, Quote]] = []
        for quote in distinct.values():
            words = _normal(quote.text[slice(*quote.opinion)])
            ranked.append((seen[words], ranks.get(words, len(ranks)), len(ranked), quote))
            seen[words] += 1
        return [quote for *_, quote in sorted(ranked)[:number]]

    def _said(self, among: np.ndarray) -> list[str]:
        among = among[self.mentions.is_told[among]]
        among = among[:: len(among) // _READ_FOR_SAID + 1]
        # Of words that are as common, those of the clearer quote come first.
        among = among[np.argsort(-self._clarity[among], kind="stable")]
        rows, spans = self.mentions.rows[among].tolist(), self.mentions.opinions[among].tolist()
        said = Counter(
            _normal(self._store[row][start:end])
            for row, (start, end) in zip(rows, spans)
            if 0 < end - start <= _MAX_SAID_CHARACTERS
        )
        return [words for words, _ in said.most_common(_SAID)]

    def _quote(self, mention: int) -> Quote:
        mentions = self.mentions
        row, (start, end) = int(mentions.rows[mention]), mentions.quotes[mention].tolist()
        name, opinion = (
            tuple((spans[mention] - start).tolist())
            for spans in (mentions.names, mentions.opinions)
        )
        label = LABELS[self.signs[mention] + 1]
        return Quote(self._store[row][start:end].rstrip(), row, label, name, opinion)


def _normal(words: str) -> str:
    return " ".join(words.lower().split())


def with_plain_quotes(value: Any) -> Any:
    """The same lists and dicts, with each Quote as its text."""
    if isinstance(value, Quote):
        return value.text
    if isinstance(value, dict):
        return {key: with_plain_quotes(item) for key, item in value.items()}
    return list(map(with_plain_quotes, value)) if isinstance(value, list) else value
