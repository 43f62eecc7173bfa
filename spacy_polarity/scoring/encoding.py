"""Turning a batch of texts into arrays of word ids."""

import re
import struct
from collections.abc import Container, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ..memo import memoized
from .pieces import fold, keep_tags_whole, split_pieces
from .spelling import Spelling, is_stretched

# The word ids that every vocabulary starts with.
UNKNOWN, END, GAP = range(3)
RESERVED_IDS = 3
SHAPES = ("lower", "title", "upper", "stretched", "symbol")
LOWER, TITLE, UPPER, STRETCHED, SYMBOL = range(len(SHAPES))

# Word id, shape, start and end within the piece, and the distance to the next piece.
_record = struct.Struct("=5i").pack
_head, _tail = struct.Struct("=2i").pack, struct.Struct("=3i").pack
_SPACE = _record(GAP, SYMBOL, 0, 0, 1)
# Takes back the space that the last chunk counted, so offsets index the joined texts.
_END = _record(END, SYMBOL, -1, -1, -1)
_STOPS = ',.!?:;)"،؟'
# Latin and Arabic letters that `fold` only puts in lower case, and the one common vowel mark.
_PLAIN = "A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u0131\u0218-\u021b\u0621-\u064a"
_is_plain = re.compile(f"[{_PLAIN}][{_PLAIN}\u064b]*").fullmatch


class Words(NamedTuple):
    """The words of a batch, with END after each text. Offsets index the joined texts."""

    ids: np.ndarray
    shapes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


class Encoder:
    """Remembers the packed records of each chunk between spaces, so a text is a join of bytes.

    ids: The id of each word that the lexicon or the grammar uses.
    stems: The words whose unlisted inflections share their id.
    given_names: The words that are names wherever they have a capital.
    """

    def __init__(
        self,
        spelling: Spelling,
        ids: dict[str, int],
        stems: Container[str],
        given_names: Container[str],
    ) -> None:
        self._spelling = spelling
        self._ids = spelling.unaccented(ids) | ids
        self._stems = stems
        self._longest_word = spelling.longest_word
        self._given_names = given_names
        self._chunk = memoized(self._encode_chunk)
        self._piece = memoized(self._encode_piece)
        # A hashtag or a run of words is new each time, but its parts are common words.
        self._heads = [memoized(partial(self._encode_head, it)) for it in (LOWER, TITLE, UPPER)]

    def __call__(self, texts: Sequence[str]) -> Words:
        chunk, join = self._chunk, b"".join
        packed = [
            join(map(chunk, (keep_tags_whole(text) if "<" in text else text).split(" ")))
            for text in texts
        ]
        fields = np.frombuffer(_END.join([*packed, b""]), np.int32)
        ids, advances = fields[::5], fields[4::5]
        offsets = advances.cumsum(dtype=np.int32) - advances
        kept = (ids != GAP).nonzero()[0]
        starts, ends = offsets + fields[2::5], offsets + fields[3::5]
        return Words(ids[kept].astype(np.intp), fields[1::5][kept], starts[kept], ends[kept])

    def _encode_chunk(self, chunk: str) -> bytes:
        # Most new chunks are a word, bare or before punctuation, and need no regular expression.
        bare = chunk.rstrip(_STOPS)
        end = len(bare)
        if (bare.isalpha() if bare.isascii() else _is_plain(bare)) and end <= self._longest_word:
            lower = bare.lower()
            words = self._spelling.uncontracted(lower)
            if len(words) == 1:
                word_id, shape = self._identify(words[0], LOWER if lower == bare else _shape(bare))
                if bare == chunk:
                    return _record(word_id, shape, 0, end, end + 1)
                return _record(word_id, shape, 0, end, end) + self._chunk(chunk[end:])
        return b"".join(map(self._piece, split_pieces(chunk))) + _SPACE

    def _encode_piece(self, piece: str) -> bytes:
        word, size = fold(piece), len(piece)
        if not word:
            return _record(GAP, SYMBOL, 0, 0, size)
        if word[0].isalpha() and "/" not in word:
            start, end = 0, size - (piece[-1] == "-")
            shape = LOWER if piece.islower() else _shape(piece)
            words = self._spelling.spaced(word)
        elif word[0] == "#" and size > 1 and word not in self._ids:
            start, end, shape = 1, size, LOWER
            parts = self._spelling.hashtag_words(piece, self._ids)
            words = ["#", *(word for part in parts for word in self._spelling.uncontracted(part))]
        else:
            return _record(self._ids.get(word) or self._emoji_id(word), SYMBOL, 0, size, size)
        # A word may have no letters left once the grammar has dropped its marks.
        if not words:
            return _record(GAP, SYMBOL, 0, 0, size)
        return _tail(start, end, 0).join(map(self._heads[shape], words)) + _tail(start, end, size)

    def _encode_head(self, shape: int, word: str) -> bytes:
        return _head(*self._identify(word, shape))

    def _emoji_id(self, sequence: str) -> int:
        """An unlisted emoji sequence means what its first listed part does."""
        if "\u200d" not in sequence:
            return UNKNOWN
        return next(filter(None, map(self._ids.get, sequence.split("\u200d"))), UNKNOWN)

    def _identify(self, word: str, shape: int) -> tuple[int, int]:
        ids = self._ids
        if shape == TITLE and word in self._given_names:
            return UNKNOWN, shape
        if word in ids:
            return ids[word], shape
        if stem := self._spelling.stem(word, self._stems):
            return ids[stem], shape
        stretched = is_stretched(word)
        for plain in (self._spelling.unstretched if stretched else self._spelling.unprefixed)(word):
            if known := plain if plain in ids else self._spelling.stem(plain, self._stems):
                return ids[known], STRETCHED if stretched else shape
        return UNKNOWN, shape


def _shape(word: str) -> int:
    # "I" and "A" have a capital whatever the writer means.
    if len(word) < 2 or not word[0].isupper() or not word[1].isalpha():
        return LOWER
    return UPPER if word.isupper() else TITLE
