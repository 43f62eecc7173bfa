"""Words whose opinion depends on the thing that they describe: a low price, but low quality.

A lexicon lists such a sense as the term `low ~ price`.
"""

import numpy as np

SENSE_MARK = "~"
# The words after the describing word, and then those before it, among which the thing may stand.
_AFTER, _BEFORE = np.arange(2)[:, None], np.arange(1, 7)[:, None]
_NO_PLACES = np.zeros(0, np.intp)


def split_sense(term: str) -> tuple[str, str] | None:
    """The describing word and the thing, if the term is a sense."""
    word, mark, thing = term.partition(f" {SENSE_MARK} ")
    return (word, thing) if mark and word[:1].isalpha() and thing[:1].isalpha() else None


class Senses:
    """nodes: Three rows, with the nodes of each sense's word, of its thing and of its term.
    is_boundary: For each node, whether it parts a word from a thing.
    """

    def __init__(self, nodes: np.ndarray, is_boundary: np.ndarray) -> None:
        words, things, terms = nodes.astype(np.intp)
        self._is_boundary, self._n_nodes = is_boundary, len(is_boundary)
        self._has_senses = np.bincount(words, minlength=self._n_nodes) > 0
        pairs = words * self._n_nodes + things
        order = pairs.argsort()
        self._pairs, self._terms = pairs[order], terms[order]

    def __call__(
        self, nodes: np.ndarray, lengths: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """RETURNS: The nodes with the senses put in, those senses' places, and their things'."""
        places = self._has_senses.take(nodes).nonzero()[0]
        if not places.size:
            return nodes, places, places
        # A batch ends with END, which is a boundary, so a place may wrap round either way.
        near = np.concatenate([places + lengths[places] + _AFTER, places - _BEFORE]) % len(nodes)
        pairs = nodes[places] * self._n_nodes + nodes[near]
        at = np.minimum(self._pairs.searchsorted(pairs), len(self._pairs) - 1)
        fits = self._pairs[at] == pairs
        if not np.count_nonzero(fits):
            return nodes, _NO_PLACES, _NO_PLACES

        after, before = slice(len(_AFTER)), slice(len(_AFTER), None)
        is_boundary = self._is_boundary[nodes[near]]
        for side in (after, before):
            fits[side] &= ~np.logical_or.accumulate(is_boundary[side])
        # In "the room has a small fridge", the word has a thing of its own.
        fits[before] &= is_boundary[0] | (near[before] + lengths[near[before]] == places)
        found = fits.any(axis=0).nonzero()[0]
        nearest = fits.argmax(axis=0)[found]
        nodes = nodes.copy()
        nodes[places[found]] = self._terms[at[nearest, found]]
        return nodes, places[found], near[nearest, found]
