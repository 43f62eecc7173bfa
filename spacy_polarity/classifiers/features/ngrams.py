"""Sparse features: runs of words or characters, and the topics that words make."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, repeat

import numpy as np
from scipy import sparse

from ...errors import PolarityError, check_range, import_extra
from ...memo import memoized
from ...registry import polarity_features
from ..messages import Messages, Reader
from .base import Features, State

_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u065f]")
# Chinese and Japanese are read a character at a time. Indian vowel signs are part of their word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"(?:[^\W\d_{_UNSPACED}]|[\u0900-\u0963\u0981-\u0dff])+"
_PLAIN_WORD = re.compile(rf"[{_UNSPACED}]|{_LETTERS}(?:['-]{_LETTERS})*")
_MAX_NEGATED_WORDS = 6


class Vocabulary(Features):
    """A column for each term that is in `min_count` training texts, up to the commonest `max_size`.

    tfidf: Weigh rare terms more, and scale each row to length 1. Otherwise a value is 0 or 1.
    """

    def __init__(
        self,
        min_count: int = 2,
        max_size: int = 200_000,
        tfidf: bool = True,
        lang: str | None = None,
    ) -> None:
        check_range("min_count", min_count, 1, integer=True)
        check_range("max_size", max_size, 1, integer=True)
        self.min_count, self.max_size, self.tfidf, self.lang = min_count, max_size, tfidf, lang

    def terms(self, messages: Messages) -> Iterable[Iterable[str]]:
        raise NotImplementedError

    def learn(self, messages: Messages) -> State:
        counts = Counter(chain.from_iterable(map(set, self.terms(messages))))
        common = sorted(term for term, count in counts.items() if count >= self.min_count)
        common = sorted(common, key=counts.__getitem__, reverse=True)[: self.max_size]
        idf = 1 + np.log((1 + len(messages)) / (1 + np.array([counts[term] for term in common])))
        return {"terms": common, "idf": idf.astype(np.float32)}

    def load(self, state: State, reader: Reader) -> None:
        self.names, self._idf = state["terms"], state["idf"]
        # As bytes, a text's columns are joined in one call, and an unknown term adds none.
        self._column = {term: i.to_bytes(4, "little") for i, term in enumerate(self.names)}.get

    def _pack(self, terms: Iterable[str]) -> bytes:
        return b"".join(map(self._column, terms, repeat(b"")))

    def _packed_rows(self, messages: Messages) -> list[bytes]:
        return list(map(self._pack, self.terms(messages)))

    def __call__(self, messages: Messages) -> sparse.csr_array:
        packed = self._packed_rows(messages)
        columns = np.frombuffer(b"".join(packed), "<i4")
        rows = np.arange(len(packed), dtype=np.int64).repeat([len(row) // 4 for row in packed])
        cells = np.sort(rows << 32 | columns)
        cells = cells[np.diff(cells, prepend=-1) != 0]
        rows, columns = cells >> 32, cells.astype(np.int32)
        values = np.ones(len(cells))
        if self.tfidf:
            values *= self._idf[columns]
            values /= np.sqrt(np.bincount(rows, values * values))[rows]
        starts = rows.searchsorted(np.arange(len(packed) + 1)).astype(np.int32)
        return sparse.csr_array((values, columns, starts), (len(packed), len(self.names)))


@polarity_features("spacy_polarity.WordNgrams.v1")
class WordNgrams(Vocabulary):
    """Words and pairs of neighbours. A word between a negator and a boundary counts as another."""

    def terms(self, messages: Messages) -> Iterator[list[str]]:
        reader = messages.reader
        for words in messages.words:
            pairs = map(" ".join, zip(["^", *words], [*words, "$"])) if words else ()
            is_plain = reader.negators.isdisjoint(words)
            yield [*(words if is_plain else _mark_negated(words, reader)), *pairs]


def _mark_negated(words: list[str], reader: Reader) -> Iterator[str]:
    reach = 0
    for word in words:
        reach = 0 if word in reader.boundaries else reach
        yield f"not … {word}" if reach > 0 else word
        reach = _MAX_NEGATED_WORDS if word in reader.negators else reach - 1


@polarity_features("spacy_polarity.CharacterNgrams.v1")
class CharacterNgrams(Vocabulary):
    """Runs of three to five characters between spaces, which catch endings, typos and emoticons."""

    def terms(self, messages: Messages) -> Iterator[Iterable[str]]:
        runs = memoized(_runs)
        return (chain.from_iterable(map(runs, text.split())) for text in messages.texts)

    def load(self, state: State, reader: Reader) -> None:
        super().load(state, reader)
        self._packed_chunk = memoized(lambda chunk: self._pack(_runs(chunk)))

    def _packed_rows(self, messages: Messages) -> list[bytes]:
        return [b"".join(map(self._packed_chunk, text.split())) for text in messages.texts]


def _runs(chunk: str) -> list[str]:
    padded = f" {chunk.lower()} "
    return [padded[i : i + size] for size in (3, 4, 5) for i in range(len(padded) - size + 1)]


@polarity_features("spacy_polarity.PlainWords.v1")
class PlainWords(Vocabulary):
    """The unigrams of Banea et al. 2010: no diacritics, numbers or punctuation but - and '."""

    def terms(self, messages: Messages) -> Iterator[list[str]]:
        for text in messages.raw:
            plain = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
            yield _PLAIN_WORD.findall(_ACCENTS.sub("", plain))


@polarity_features("spacy_polarity.Topics.v1")
class Topics(Features):
    """Marks the one topic, of those that LDA finds, that makes the message's words likeliest."""

    def __init__(self, n_topics: int = 20, max_iter: int = 5, seed: int = 0) -> None:
        check_range("n_topics", n_topics, 2, integer=True)
        check_range("max_iter", max_iter, 1, integer=True)
        self.names = [f"topic {number}" for number in range(n_topics)]
        self._max_iter, self._seed = max_iter, seed
        self._words = PlainWords(max_size=5000, tfidf=False)

    def learn(self, messages: Messages) -> State:
        state = self._words.learn(messages)
        # The commonest words belong to every topic.
        state = {key: value[len(value) // 50 :] for key, value in state.items()}
        if not state["terms"]:
            raise PolarityError("No word is in two texts, so there are no topics. Add more texts.")
        self._words.load(state, messages.reader)
        lda = import_extra("sklearn.decomposition", "classify").LatentDirichletAllocation(
            len(self.names), max_iter=self._max_iter, random_state=self._seed
        )
        counts = lda.fit(self._words(messages)).components_.T
        return state | {"log_likelihoods": np.log(counts / counts.sum(axis=0)).astype(np.float32)}

    def load(self, state: State, reader: Reader) -> None:
        self._words.load(state, reader)
        self._log_likelihoods = state["log_likelihoods"]

    def __call__(self, messages: Messages) -> np.ndarray:
        topics = (self._words(messages) @ self._log_likelihoods).argmax(axis=1)
        return np.eye(len(self.names))[topics]
