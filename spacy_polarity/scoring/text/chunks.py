"""Splitting, hashing and looking up the chunks of a large batch, all in arrays.

This is only a cache. It asks the Encoder about each chunk that it hasn't seen.
"""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from .cuts import SPACE, code_points, cut

MAX_CHARACTERS = 2**19
_BASE = 0x9E3779B97F4A7C15
# A hash has two slots to choose from, and these numbers scatter it over them.
_FIRST, _SECOND = np.uint64(0xD6E8FEB86659FD93), np.uint64(0xA0761D6478BD642F)
_SLOT_BITS = 19
# Past this many records, the table starts again from the common words.
_MAX_RECORDS = 500_000
# The entries that every table starts with: an empty chunk, and the end of a text.
_END_ENTRY = 1


class Records(NamedTuple):
    """The words of some chunks.

    counts: The number of words in each chunk.
    fields: A row for each field of Words. Offsets count from the start of the chunk.
    """

    counts: np.ndarray
    fields: np.ndarray


class ChunkTable:
    """The records of the chunks seen so far, by their 64-bit hashes.

    end: The fields of the word that ends a text.
    """

    def __init__(self, encode: Callable[[Sequence[str]], Records], end: np.ndarray) -> None:
        self._encode, self._end = encode, end
        self._common: tuple[str, Records] | None = None
        self._n_entries = self._n_records = 0
        self._lock = threading.Lock()

    def preload(self, chunks: str, records: Records) -> None:
        """Start from the records of common words. `chunks` has a space after each."""
        self._common = chunks, records
        # Now, so that forked workers share the table.
        self._reset()

    def __call__(self, texts: Sequence[str], lengths: list[int], locate: bool) -> list[np.ndarray]:
        """The fields of Words. The two offsets are empty, unless it is to `locate` them."""
        # The second space is an empty chunk, which stands for the end of the text.
        joined = "  ".join([*texts, ""])
        codes = code_points(joined)
        starts, gaps = cut(codes)
        # A space is 0, so a chunk has one hash whether or not a space follows it.
        values = np.bitwise_xor(codes, SPACE, out=codes)
        values[gaps] = 0
        hashes = _hashes(values, starts)
        text_ends = starts.searchsorted((np.array(lengths) + 2).cumsum() - 1)
        with self._lock:
            entries = self._entries(joined, values, starts, hashes)
            entries[text_ends] = _END_ENTRY
            counts = self._counts.take(entries)
            ends = counts.cumsum()
            records = (self._ends.take(entries) - ends).repeat(counts) + np.arange(ends[-1])
            rows = self._fields if locate else self._fields[:-2]
            fields = [row.take(records).astype(np.intp) for row in rows]
        if not locate:
            return [*fields, records[:0], records[:0]]
        added_spaces = np.arange(0, 2 * len(texts), 2).repeat(np.diff(text_ends, prepend=-1))
        offsets = (starts - added_spaces).repeat(counts)
        fields[-2] += offsets
        fields[-1] += offsets
        return fields

    def _entries(
        self, joined: str, values: np.ndarray, starts: np.ndarray, hashes: np.ndarray
    ) -> np.ndarray:
        if not self._n_entries or self._n_records > _MAX_RECORDS:
            self._reset()
        entries = self._slots.take(_slot_numbers(hashes, _FIRST)).astype(np.intp)
        missing = (self._hashes.take(entries) != hashes).nonzero()[0]
        entries[missing] = self._slots.take(_slot_numbers(hashes[missing], _SECOND))
        missing = missing[self._hashes.take(entries[missing]) != hashes[missing]]
        if missing.size:
            new, firsts, which = np.unique(hashes[missing], return_index=True, return_inverse=True)
            at = missing[firsts]
            # The last chunk is empty, and so never missing.
            ends = starts[at + 1] - (values[starts[at + 1] - 1] == 0)
            chunks = [joined[start:end] for start, end in zip(starts[at].tolist(), ends.tolist())]
            entries[missing] = self._n_entries + which
            self._add(new, self._encode(chunks))
        return entries

    def _reset(self) -> None:
        self._n_entries = self._n_records = 0
        self._slots = np.zeros(2**_SLOT_BITS, np.int32)
        self._hashes = np.zeros(0, np.uint64)
        self._counts, self._ends = np.zeros(0, np.intp), np.zeros(0, np.intp)
        self._fields = np.zeros((len(self._end), 0), np.int32)
        self._add(np.zeros(2, np.uint64), Records(np.array([0, 1]), self._end))
        if self._common:
            chunks, records = self._common
            values = code_points(chunks) ^ SPACE
            starts = np.append(0, (values == 0).nonzero()[0] + 1)
            blocks = np.array_split(starts[:-1], 2 * len(values) // MAX_CHARACTERS + 1)
            hashes = (
                _hashes(values[at[0] : chunks.index(" ", at[-1])], at - at[0]) for at in blocks
            )
            self._add(np.concatenate(list(hashes)), records)

    def _add(self, hashes: np.ndarray, records: Records) -> None:
        """A new entry may take the slot of an older one, which is added again if it recurs."""
        first, n_records = self._n_entries, self._n_records
        self._hashes = _appended(self._hashes, first, hashes)
        self._counts = _appended(self._counts, first, records.counts)
        self._ends = _appended(self._ends, first, n_records + records.counts.cumsum(dtype=np.intp))
        self._fields = _appended(self._fields, n_records, records.fields)
        entries, slots = np.arange(first, first + len(hashes)), _slot_numbers(hashes, _FIRST)
        # Reversed, so that of two with one slot the earlier keeps it.
        is_free = (self._slots[slots] == 0) & (slots != 0)
        self._slots[slots[is_free][::-1]] = entries[is_free][::-1]
        others = ((self._slots[slots] != entries) & (hashes != 0)).nonzero()[0]
        self._slots[np.maximum(_slot_numbers(hashes[others], _SECOND), 1)] = entries[others]
        self._n_entries += len(hashes)
        self._n_records += max(records.fields.shape[1], len(hashes))


def _appended(array: np.ndarray, used: int, new: np.ndarray) -> np.ndarray:
    """Write after the used part of the last axis, in a larger array if need be."""
    end = used + new.shape[-1]
    if end > array.shape[-1]:
        larger = np.zeros((*array.shape[:-1], 2 * end), array.dtype)
        larger[..., : array.shape[-1]] = array
        array = larger
    array[..., used:end] = new
    return array


def _hashes(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Sum each chunk's values times the powers of a constant."""
    powers, inverses = _powers()
    # Differences of a running total take a quarter of the time of `add.reduceat`.
    totals = np.empty(len(values) + 1, np.uint64)
    totals[0] = 0
    np.multiply(values.view(np.uint64), powers[: len(values)], out=totals[1:])
    bounds = totals.cumsum(out=totals).take(np.append(starts, len(values)))
    return (bounds[1:] - bounds[:-1]) * inverses.take(starts)


def _slot_numbers(hashes: np.ndarray, scatter: np.uint64) -> np.ndarray:
    return (hashes * scatter >> np.uint64(64 - _SLOT_BITS)).view(np.int64)


@cache
def _powers() -> list[np.ndarray]:
    bases = (_BASE, pow(_BASE, -1, 2**64))
    return [np.full(MAX_CHARACTERS, base, np.uint64).cumprod() for base in bases]
