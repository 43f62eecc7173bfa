"""Turning a batch of texts into arrays of word ids."""

import re
import struct
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ...memo import memoized
from .chunks import MAX_CHARACTERS, ChunkTable, Records
from .pieces import fold, keep_tags_whole, split_pieces
from .spelling import Spelling, is_stretched

# The word ids that every vocabulary starts with.
UNKNOWN, END, GAP = range(3)
RESERVED_IDS = 3
SHAPES = ("lower", "title", "upper", "stretched", "symbol")
LOWER, TITLE, UPPER, STRETCHED, SYMBOL = range(len(SHAPES))

# The fields of Words, with offsets from the piece's start, and the distance to the next piece.
_N_FIELDS = 6
_record = struct.Struct(f"={_N_FIELDS}i").pack
_half = struct.Struct(f"={_N_FIELDS // 2}i").pack
_SPACE = _record(GAP, SYMBOL, UNKNOWN, 0, 0, 1)
# Takes back the space that the last chunk counted, so offsets index the joined texts.
_END = _record(END, SYMBOL, END, -1, -1, -1)
_STOPS = ',.!?:;)"،؟'
# Latin and Arabic letters that `fold` only puts in lower case, and the one common vowel mark.
_PLAIN = "A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u0131\u0218-\u021b\u0621-\u064a"
_is_plain = re.compile(f"[{_PLAIN}][{_PLAIN}\u064b]*(?:['’][{_PLAIN}]+)?").fullmatch
# On fewer characters, calling NumPy takes longer than looking each chunk up in a dict.
_MIN_CHARACTERS = 1500


class Words(NamedTuple):
    """The words of a batch, with END after each text. Offsets index the joined texts.

    ids: Among the words of the lexicon and the grammar. An inflection has its stem's.
    context_ids: Among the words of the context, whatever the lexicon is.
    """

    ids: np.ndarray
    shapes: np.ndarray
    context_ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


class Encoder:
    """Finds the words of each chunk between spaces, and remembers them.

    `_encode_chunk` holds the rules. A short batch looks its results up in a dict, and a long one
    in arrays.

    ids: The id of each word that the lexicon or the grammar uses.
    stems: The words whose unlisted inflections share their id.
    given_names: The words that are names wherever they have a capital, and the acronyms.
    """

    def __init__(
        self,
        spelling: Spelling,
        ids: Mapping[str, int],
        stems: Container[str] = (),
        given_names: Container[str] = (),
        context_ids: Mapping[str, int] | None = None,
    ) -> None:
        self._spelling = spelling
        self._ids = ids
        self._context_id = (context_ids or {}).get
        self._stems = stems
        self._longest_word = spelling.longest_word
        self._given_names = given_names
        self._chunk = memoized(self._encode_chunk)
        self._piece = memoized(self._encode_piece)
        # A hashtag or a run of words is new each time, but its parts are common words.
        self._heads = [
            memoized(partial(self._encode_head, shape)) for shape in (LOWER, TITLE, UPPER)
        ]
        self.table = ChunkTable(self.records, _unpacked(_END)[0])

    def __call__(self, texts: Sequence[str], locate: bool = True) -> Words:
        texts = [keep_tags_whole(text) if "<" in text else text for text in texts]
        lengths = list(map(len, texts))
        if _MIN_CHARACTERS < sum(lengths) + 2 * len(texts) < MAX_CHARACTERS:
            return Words(*self.table(texts, lengths, locate))
        chunk, join = self._chunk, b"".join
        packed = [join(map(chunk, text.split(" "))) for text in texts]
        fields, _ = _unpacked(_END.join([*packed, b""]))
        return Words._make(fields)

    def records(self, chunks: Sequence[str]) -> Records:
        packed = list(map(self._encode_chunk, chunks))
        fields, kept = _unpacked(b"".join(packed))
        ends = np.fromiter(map(len, packed), np.intp, len(chunks)).cumsum() // len(_SPACE)
        counts = np.diff(kept.searchsorted(ends), prepend=0)
        sizes = np.fromiter(map(len, chunks), np.intp, len(chunks)) + 1
        fields[-2:] -= (sizes.cumsum() - sizes).repeat(counts)
        return Records(counts, fields)

    def _encode_chunk(self, chunk: str) -> bytes:
        # Most new chunks are a word, bare or before punctuation, and need no regular expression.
        bare = chunk.rstrip(_STOPS)
        end = len(bare)
        if (bare.isalpha() and bare.isascii() or _is_plain(bare)) and end <= self._longest_word:
            lower = bare.lower()
            shape = LOWER if lower == bare else _shape(bare)
            words = self._spelling.uncontracted(lower.replace("’", "'"))
            advance, rest = (end + 1, b"") if bare == chunk else (end, self._chunk(chunk[end:]))
            if len(words) == 1:
                return _record(*self._identify(words[0], shape), 0, end, advance) + rest
            return self._encode_words(words, shape, 0, end, advance) + rest
        return b"".join(map(self._piece, split_pieces(chunk))) + _SPACE

    def _encode_piece(self, piece: str) -> bytes:
        word, size = fold(piece), len(piece)
        if not word:
            return _record(GAP, SYMBOL, UNKNOWN, 0, 0, size)
        if word[0].isalpha() and "/" not in word:
            start, end = 0, size - (piece[-1] == "-")
            shape = LOWER if piece.islower() else _shape(piece)
            words = self._spelling.spaced(word)
        elif word[0] == "#" and size > 1 and word not in self._ids:
            start, end, shape = 1, size, LOWER
            parts = self._spelling.hashtag_words(piece, self._ids)
            words = ["#", *(word for part in parts for word in self._spelling.uncontracted(part))]
        else:
            word_id = self._ids.get(word) or self._emoji_id(word)
            return _record(word_id, SYMBOL, self._context_id(word, UNKNOWN), 0, size, size)
        return self._encode_words(words, shape, start, end, size)

    def _encode_words(self, words: list[str], shape: int, start: int, end: int, size: int) -> bytes:
        """The words of one piece, which share its offsets."""
        # A word may have no letters left once the grammar has dropped its marks.
        if not words:
            return _record(GAP, SYMBOL, UNKNOWN, 0, 0, size)
        return _half(start, end, 0).join(map(self._heads[shape], words)) + _half(start, end, size)

    def _encode_head(self, shape: int, word: str) -> bytes:
        return _half(*self._identify(word, shape))

    def _emoji_id(self, sequence: str) -> int:
        """An unlisted emoji sequence means what its first listed part does."""
        if "\u200d" not in sequence:
            return UNKNOWN
        return next(filter(None, map(self._ids.get, sequence.split("\u200d"))), UNKNOWN)

    def _identify(self, word: str, shape: int) -> tuple[int, int, int]:
        """The word's id, shape and id in the context."""
        ids, spelling = self._ids, self._spelling
        if shape != LOWER and (word if shape == TITLE else word.upper()) in self._given_names:
            return UNKNOWN, shape, UNKNOWN
        context_id = self._context_id(word, UNKNOWN)
        if word in ids:
            return ids[word], shape, context_id
        if stem := spelling.stem(word, self._stems):
            return ids[stem], shape, context_id
        stretched = is_stretched(word)
        if not stretched and not spelling.has_prefixes:
            return UNKNOWN, shape, context_id
        for plain in (spelling.unstretched if stretched else spelling.unprefixed)(word):
            if known := plain if plain in ids else spelling.stem(plain, self._stems):
                if stretched:
                    return ids[known], STRETCHED, self._context_id(plain, UNKNOWN)
                return ids[known], shape, context_id
        return UNKNOWN, shape, context_id


def count_words(texts: Iterable[str], spelling: Spelling) -> Counter[str]:
    """Count each word, spelled as the scorer reads it."""
    chunks = Counter(chunk for text in texts for chunk in text.split())
    counts: Counter[str] = Counter()
    for chunk, count in chunks.items():
        for word in filter(str.isalpha, spelling.words(chunk)):
            counts[word] += count
    return counts


def _unpacked(packed: bytes) -> tuple[np.ndarray, np.ndarray]:
    """The fields of the records that are words, a row for each field, and those records' places."""
    fields = np.frombuffer(packed, np.int32).reshape(-1, _N_FIELDS).T.astype(np.intp, order="C")
    offsets = np.add.accumulate(fields[5]) - fields[5]
    fields[3] += offsets
    fields[4] += offsets
    kept = (fields[0] != GAP).nonzero()[0]
    return fields[:5].take(kept, axis=1), kept


def _shape(word: str) -> int:
    # "I" and "A" have a capital whatever the writer means.
    if len(word) < 2 or not word[0].isupper() or not word[1].isalpha():
        return LOWER
    return UPPER if word.isupper() else TITLE
