"""Matching words and phrases in arrays of word ids."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from .text.encoding import END, RESERVED_IDS, UNKNOWN

Phrase = tuple[str, ...]
# The starts and the nodes of some phrases, and their length.
_Matches = tuple[np.ndarray, np.ndarray, int]
# Stands for the end of the text as the last word of a phrase. No real word has capitals.
END_OF_TEXT = "END"
# On one short text, the time goes to calling NumPy, and `repeat` is quicker to call than `ones`.
_ONE = np.ones(1, np.intp)


class Trie(NamedTuple):
    """Phrases as plain values. Each word and each start of a phrase is a node, and has an id.

    words: One on each line, in the order of their ids.
    parents, next_words: For each node of two or more words, the node before it and its last word.
    phrases: The nodes at which a phrase of two or more words ends.
    """

    words: str
    parents: np.ndarray
    next_words: np.ndarray
    phrases: np.ndarray

    def word_ids(self) -> dict[str, int]:
        words = self.words.split("\n") if self.words else []
        return dict(zip(words, count(RESERVED_IDS)))


def build_trie(phrases: Iterable[Phrase]) -> tuple[Trie, dict[Phrase, int]]:
    """RETURNS: The trie, and each phrase's node."""
    phrases = list(phrases)
    words = dict.fromkeys(word for phrase in phrases for word in phrase)
    words.pop(END_OF_TEXT, None)
    word_ids = {word: i for i, word in enumerate(words, RESERVED_IDS)}
    n_words = len(words) + RESERVED_IDS
    edges: dict[tuple[int, int], int] = {}
    nodes: dict[Phrase, int] = {}
    for phrase in phrases:
        node = word_ids[phrase[0]]
        for word in phrase[1:]:
            node = edges.setdefault((node, word_ids.get(word, END)), n_words + len(edges))
        nodes[phrase] = node
    parents, next_words = np.array(list(edges), np.int32).reshape(-1, 2).T.copy()
    ends = np.array([node for node in nodes.values() if node >= n_words], np.int32)
    return Trie("\n".join(words), parents, next_words, ends), nodes


class Matcher:
    """Finds the longest phrases of a trie and, of two as long that overlap, the first."""

    nodes: dict[Phrase, int]

    def __init__(self, trie: Trie) -> None:
        self.word_ids = trie.word_ids()
        self._n_words = len(self.word_ids) + RESERVED_IDS
        self.n_nodes = self._n_words + len(trie.parents)
        self._parents = trie.parents
        edges = trie.parents.astype(np.int64) * self._n_words + trie.next_words
        order = edges.argsort()
        # The last edge matches nothing, so that a search never runs off the end.
        self._edges = np.append(edges[order], self.n_nodes * self._n_words)
        self._children = np.append(order + self._n_words, UNKNOWN)
        self._is_phrase = self.mask(trie.phrases)
        # A bit for each word that can follow a node rules out most pairs before they are searched.
        self._bits = np.uint64(1) << (np.arange(self._n_words) % 64).astype(np.uint64)
        self._followers = np.zeros(self.n_nodes, np.uint64)
        np.bitwise_or.at(self._followers, trie.parents, self._bits[trie.next_words])
        # Phrases that look at their last word without taking it, as it ends a sentence.
        self.leaves_last = self._is_polar = self._gives_way = self.mask([])

    @classmethod
    def of(cls, phrases: Iterable[Phrase]) -> "Matcher":
        """Build the trie, and keep each phrase's node in `nodes`."""
        trie, nodes = build_trie(phrases)
        matcher = cls(trie)
        matcher.nodes = nodes
        return matcher

    def mask(self, nodes: list[int] | np.ndarray) -> np.ndarray:
        mask = np.zeros(self.n_nodes, bool)
        mask[nodes] = True
        return mask

    def prefer_terms(self, is_polar: np.ndarray, is_shifter: np.ndarray) -> None:
        """Let a phrase that starts with a shifter give way to a polar term that runs past its end.

        The shifter then applies to the term: "non lo|consiglio" is read as "non|lo consiglio".
        """
        starts_with_shifter = self.mask([])
        longer = slice(self._n_words, None)
        while True:
            inherited = (is_shifter | starts_with_shifter)[self._parents]
            if (inherited == starts_with_shifter[longer]).all():
                break
            starts_with_shifter[longer] = inherited
        self._is_polar, self._gives_way = is_polar, starts_with_shifter & ~is_polar

    def __call__(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The node at each word, and its length. A phrase's later words become UNKNOWN."""
        lengths = _ONE.repeat(len(ids))
        found = self._find(ids) if self._parents.size else []
        if not found:
            return ids, lengths
        may_overlap = len(found) > 1 or len(found[0][0]) > 1
        nodes, taken = ids.copy(), np.zeros(len(ids), bool)
        if may_overlap and any(np.count_nonzero(self._gives_way[each[1]]) for each in found):
            found = self._without_overrun(found, len(ids))
        for starts, phrases, length in reversed(found):
            covered = np.arange(length)[:, None] + starts
            if may_overlap:
                chosen = _apart(starts, np.flatnonzero(~taken[covered].any(axis=0)), length)
                starts, phrases, covered = starts[chosen], phrases[chosen], covered[:, chosen]
            taken[covered] = True
            nodes[covered] = UNKNOWN
            nodes[starts] = phrases
            lengths[starts] = length
        closing = self.leaves_last.take(nodes).nonzero()[0]
        if closing.size:
            lengths[closing] -= 1
            nodes[closing + lengths[closing]] = ids[closing + lengths[closing]]
        nodes[ids == END] = END
        return nodes, lengths

    def _without_overrun(self, found: list[_Matches], n_words: int) -> list[_Matches]:
        """Leave out the phrases that give way to a term."""
        term_ends, kept = np.zeros(n_words, np.intp), []
        for starts, phrases, length in found:
            polar = starts[self._is_polar[phrases]]
            term_ends[polar] = polar + length
        for starts, phrases, length in found:
            overrun = (
                term_ends[np.arange(1, length)[:, None] + starts].max(axis=0) > starts + length
            )
            stays = ~(overrun & self._gives_way[phrases])
            kept.append((starts[stays], phrases[stays], length))
        return kept

    def _find(self, ids: np.ndarray) -> list[_Matches]:
        """The starts and nodes of all phrases of each length, the shortest first."""
        bits = self._bits.take(ids)
        starts = (self._followers.take(ids[:-1]) & bits[1:] != 0).nonzero()[0]
        current = ids[starts]
        found = []
        length = 1
        while starts.size:
            wanted = current * self._n_words + ids[starts + length]
            at = self._edges.searchsorted(wanted)
            matched = (self._edges[at] == wanted).nonzero()[0]
            if not matched.size:
                break
            starts, current = starts[matched], self._children[at[matched]]
            length += 1
            complete = self._is_phrase[current].nonzero()[0]
            if complete.size:
                found.append((starts[complete], current[complete], length))
            following = bits.take(starts + length, mode="clip")
            growing = (self._followers[current] & following).nonzero()[0]
            starts, current = starts[growing], current[growing]
        return found


def _apart(starts: np.ndarray, chosen: np.ndarray, length: int) -> np.ndarray:
    """Leave out each chosen phrase that overlaps an earlier one."""
    places = starts[chosen]
    close = (places[1:] - places[:-1] < length).nonzero()[0]
    if not close.size:
        return chosen
    dropped, free_from = [], 0
    for i in sorted({*close.tolist(), *(close + 1).tolist()}):
        if places[i] < free_from:
            dropped.append(i)
        else:
            free_from = places[i] + length
    return np.delete(chosen, dropped)
