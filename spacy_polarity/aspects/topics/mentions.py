"""Finding where texts mention topics, and what they say about them there."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...errors import PolarityError
from ...model import Model
from ...scoring.aggregate import scores_of
from ...scoring.matching import Matcher, Phrase
from ...scoring.text.encoding import Encoder
from ..toward import Toward, score_targets
from ..toward.kinds import Ranges
from .excerpts import completed, sentences_around, widened
from .nouns import Nouns
from .readings import Reading

Terms = Mapping[str, str | Iterable[str]]
MAX_TOPICS = 500
# A shorter word has too many chance relatives: "car" and "caring", "fee" and "feed".
_MIN_VERB = 5
# Words that score less by themselves, such as "took", would tell a reader nothing.
_LEAST_ALONE = 0.05


class Scores(NamedTuple):
    """The first four have an item for each topic in each text of a Reading that mentions it.

    firsts: The number of its first mention among `places`, which has the characters of them all.
    owners: For each of the contributions in `toward`, the item that it goes to.
    """

    texts: np.ndarray
    topics: np.ndarray
    scores: np.ndarray
    firsts: np.ndarray
    places: Ranges
    toward: Toward
    owners: np.ndarray


class Mentions(NamedTuple):
    """Arrays with an item for each topic in each text that mentions it.

    is_told: Whether the opinion's words show it by themselves.
    sizes: The number of words in the quote.
    quotes, names, opinions: A start and an end in the text: of the sentence that shows the score
        best, and of the topic's name and the strongest opinion there. The last may be empty.
    """

    rows: np.ndarray
    topics: np.ndarray
    scores: np.ndarray
    is_told: np.ndarray
    sizes: np.ndarray
    quotes: np.ndarray
    names: np.ndarray
    opinions: np.ndarray


NO_MENTIONS = Mentions(
    np.zeros(0, np.int32),
    np.zeros(0, np.int16),
    np.zeros(0),
    np.zeros(0, bool),
    np.zeros(0, np.int32),
    *[np.zeros((0, 2), np.int32)] * 3,
)


class Topics:
    """Topics and their terms, compiled for each language at its first text.

    terms: For each topic. They count in every language, and so do their inflections.
    by_language: For found topics, the exact spellings that count in each language instead.
    """

    def __init__(
        self,
        terms: Mapping[str, Sequence[str]],
        by_language: Mapping[str, Mapping[str, Sequence[str]]] | None = None,
    ) -> None:
        self.terms = terms
        self.names = list(terms)
        self._by_language = by_language
        self._finders: dict[str, _Finder] = {}

    @classmethod
    def given(cls, topics: Terms) -> "Topics":
        """The user's own. A topic's name is one of its terms, unless another topic has that."""
        if not isinstance(topics, Mapping) or not 0 < len(topics) <= MAX_TOPICS:
            raise PolarityError(
                f"The topics are {str(topics)[:60]}. Give from 1 to {MAX_TOPICS} names with their "
                'terms, such as {"staff": ["waiter", "manager"]}.'
            )
        terms = {name: _as_terms(name, listed) for name, listed in topics.items()}
        taken = {term.lower() for listed in terms.values() for term in listed}
        for name, listed in terms.items():
            if not listed or (name.lower() not in taken and len(name.encode()) > 1):
                listed.insert(0, name.lower())
        return cls(terms)

    def __reduce__(self) -> tuple:
        return type(self), (self.terms, self._by_language)

    def scores(self, reading: Reading) -> Scores | None:
        """None if the texts mention no topic."""
        model, analysis = reading.model, reading.analysis
        if model is None or analysis is None:
            return None
        if reading.lang not in self._finders:
            terms = (
                self.terms if self._is_given else (self._by_language or {}).get(reading.lang, {})
            )
            listed = [terms.get(name, ()) for name in self.names]
            self._finders[reading.lang] = _Finder(model, listed, inflect=self._is_given)
        topics, starts, ends = self._finders[reading.lang](reading.texts)
        if not topics.size:
            return None
        toward = score_targets(model, reading.texts, analysis, starts, ends)
        return _pooled(reading.texts, topics, Ranges(starts, ends), toward)

    def mentions(self, reading: Reading) -> Mentions:
        """The scores, each with the words that show it."""
        scores = self.scores(reading)
        return _with_excerpts(reading, scores, self._is_given) if scores else NO_MENTIONS

    @property
    def _is_given(self) -> bool:
        return self._by_language is None


def _as_terms(name: object, terms: object) -> list[str]:
    listed = list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [terms]
    if not all(isinstance(term, str) and term.strip() for term in [name, *listed]):
        raise PolarityError(f"The topic {name!r} has the terms {terms!r}. Give words for both.")
    return list(dict.fromkeys(str(term).strip() for term in listed))


class _Finder:
    """Matches the longest terms. One that several topics have counts for each."""

    def __init__(self, model: Model, terms: Sequence[Sequence[str]], inflect: bool) -> None:
        nouns = Nouns(model.lang, model.grammar)
        owners: dict[Phrase, set[int]] = {}
        for topic, listed in enumerate(terms):
            for phrase in filter(None, map(nouns.spelling.words, listed)):
                owners.setdefault(phrase, set()).add(topic)
        written = dict(owners)
        for phrase, topics in written.items() if inflect else ():
            for form in _inflections(phrase, nouns) - written.keys() - nouns.function_words:
                owners.setdefault(form, set()).update(topics)
        self._match = Matcher.of(owners)
        ids = self._match.word_ids
        self._encode = Encoder(nouns.spelling, nouns.spelling.unaccented(ids) | ids)
        pairs = sorted((self._match.nodes[key], topic) for key in owners for topic in owners[key])
        nodes, self._topics = np.array(pairs, np.intp).reshape(-1, 2).T
        self._counts = np.bincount(nodes, minlength=self._match.n_nodes)
        self._firsts = self._counts.cumsum() - self._counts

    def __call__(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The topic of each mention, and its start and end in the joined texts."""
        words = self._encode(texts)
        nodes, lengths = self._match(words.ids)
        places = np.arange(len(nodes)).repeat(self._counts[nodes])
        nth = np.arange(len(places)) - places.searchsorted(places)
        topics = self._topics[self._firsts[nodes[places]] + nth]
        return topics, words.starts[places], words.ends[places + lengths[places] - 1]


def _inflections(phrase: Phrase, nouns: Nouns) -> set[Phrase]:
    forms = nouns.forms(phrase)
    if len(phrase[-1]) >= _MIN_VERB:
        forms |= {(*phrase[:-1], word) for word in nouns.spelling.inflections(phrase[-1])}
    return forms


def _pooled(texts: list[str], topics: np.ndarray, places: Ranges, toward: Toward) -> Scores:
    """Pool the contributions that go to a topic's mentions in one text."""
    numbers = np.cumsum(list(map(len, texts))).searchsorted(places.starts, "right")
    _, firsts, pooled = np.unique(
        numbers * MAX_TOPICS + topics, return_index=True, return_inverse=True
    )
    owners = pooled[toward.targets]
    scores = scores_of(toward.contributions, owners, len(firsts))
    return Scores(numbers[firsts], topics[firsts], scores, firsts, places, toward, owners)


def _with_excerpts(reading: Reading, pooled: Scores, is_given: bool) -> Mentions:
    model, analysis = reading.model, reading.analysis
    assert model is not None and analysis is not None
    texts, topics, scores, firsts, (starts, ends), toward, owners = pooled
    agreement = toward.contributions * np.sign(scores)[owners]
    order = np.lexsort((-agreement, owners))
    strongest = order[np.diff(owners[order], prepend=-1) > 0]
    strongest = strongest[agreement[strongest] > 0]
    shown = firsts.copy()
    shown[owners[strongest]] = toward.targets[strongest]
    names = np.column_stack([starts[shown], ends[shown]])
    opinions = names[:, [0, 0]]
    spans = widened(model, analysis, toward.starts[strongest], toward.ends[strongest])
    joined = "".join(reading.texts)
    opinions[owners[strongest]] = completed(reading.lang, joined, analysis, spans)
    alone = model.scorer([joined[start:end] for start, end in opinions.tolist()], locate=False)
    # A topic's own name says nothing of it, unless the user lists an opinion such as "overpriced".
    is_name = np.isin(opinions[:, 0], starts) & np.isin(opinions[:, 1], ends)
    is_told = (alone.scores * np.sign(scores) >= _LEAST_ALONE) & (~is_name | is_given)
    quotes = sentences_around(model, analysis, names, opinions)
    sizes = np.diff(analysis.words.starts.searchsorted(quotes))[:, 0].astype(np.int32)
    bounds = np.cumsum([0, *map(len, reading.texts)])
    in_texts = ((span - bounds[texts, None]).astype(np.int32) for span in (quotes, names, opinions))
    rows = reading.rows[texts].astype(np.int32)
    return Mentions(rows, topics.astype(np.int16), scores, is_told, sizes, *in_texts)
