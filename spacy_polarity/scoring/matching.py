"""Matching words and phrases in arrays of word ids."""

from collections.abc import Iterable

import numpy as np

from .encoding import END, RESERVED_IDS, UNKNOWN

Phrase = tuple[str, ...]
# Stands for the end of the text as the last word of a phrase. No real word has capitals.
END_OF_TEXT = "END"
# On one short text, the time goes to calling NumPy, and `repeat` is quicker to call than `ones`.
_ONE = np.ones(1, np.intp)


class Matcher:
    """A trie of phrases. Each word and each start of a phrase is a node, and has an id."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        phrases = list(phrases)
        words = dict.fromkeys(word for phrase in phrases for word in phrase)
        words.pop(END_OF_TEXT, None)
        self.word_ids = {word: i for i, word in enumerate(words, RESERVED_IDS)}
        self._n_words = len(words) + RESERVED_IDS

        edges: dict[int, int] = {}
        self.nodes: dict[Phrase, int] = {}
        for phrase in phrases:
            node = self.word_ids[phrase[0]]
            for word in phrase[1:]:
                edge = node * self._n_words + self.word_ids.get(word, END)
                node = edges.setdefault(edge, self._n_words + len(edges))
            self.nodes[phrase] = node
        self.n_nodes = self._n_words + len(edges)

        # The last edge matches nothing, so that a search never runs off the end.
        edges[self.n_nodes * self._n_words] = UNKNOWN
        self._edges, self._children = np.array(sorted(edges.items())).T.copy()
        parents, next_words = np.divmod(self._edges[:-1], self._n_words)
        self._is_phrase = self.mask(list(self.nodes.values()))
        self._has_children = self.mask(parents)
        self._comes_second = self.mask(next_words[parents < self._n_words])
        # Of overlapping phrases of one length the first wins, unless its rank is -1 and the next
        # one's is 1.
        self.ranks = np.zeros(self.n_nodes, np.int8)

    def mask(self, nodes: list[int] | np.ndarray) -> np.ndarray:
        mask = np.zeros(self.n_nodes, bool)
        mask[nodes] = True
        return mask

    def __call__(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The node at each word, and its length. A phrase's later words become UNKNOWN."""
        lengths = _ONE.repeat(len(ids))
        starts = (self._has_children[ids[:-1]] & self._comes_second[ids[1:]]).nonzero()[0]
        current = ids[starts]
        found: list[tuple[np.ndarray, np.ndarray, int]] = []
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
            growing = self._has_children[current]
            starts, current = starts[growing], current[growing]

        if not found:
            return ids, lengths
        nodes = ids.copy()
        taken = np.zeros(len(ids), bool)
        for starts, phrases, length in reversed(found):
            covered = starts[:, None] + np.arange(length)
            if len(found) > 1 or len(starts) > 1:
                chosen = ~taken[covered].any(axis=1)
                _drop_overlaps(starts, self.ranks[phrases], chosen, length)
                starts, phrases, covered = starts[chosen], phrases[chosen], covered[chosen]
            taken[covered] = True
            nodes[covered] = UNKNOWN
            nodes[starts] = phrases
            lengths[starts] = length
        nodes[ids == END] = END
        return nodes, lengths


def _drop_overlaps(starts: np.ndarray, ranks: np.ndarray, chosen: np.ndarray, length: int) -> None:
    close = (starts[1:] - starts[:-1] < length).nonzero()[0]
    if not close.size:
        return
    chosen[close] &= ~(chosen[close + 1] & (ranks[close] < 0) & (ranks[close + 1] > 0))
    free_from = 0
    for i in sorted({*close.tolist(), *(close + 1).tolist()}):
        chosen[i] &= starts[i] >= free_from
        if chosen[i]:
            free_from = starts[i] + length
