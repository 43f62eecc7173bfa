"""Telling names from terms by their capitals: "Death Valley", but not "The food was Great"."""

from collections.abc import Callable, Iterable

import numpy as np

from .encoding import SYMBOL, TITLE, UPPER, Words
from .grammar import Grammar
from .shifting import SENTENCE_COST, Shifters

# In a sentence with this share of capitalised words, capitals say nothing about names.
_HEADLINE_SHARE = 0.65


class NameFinder:
    def __init__(
        self, grammar: Grammar, shifters: Shifters, mask_of: Callable[[Iterable[str]], np.ndarray]
    ) -> None:
        self._may_lead_name = ~mask_of(grammar.names.get("before_terms", ())) & ~shifters.is_shifter
        self._ends_name = mask_of(grammar.names.get("endings", ()))
        self._may_be_name = ~mask_of(grammar.names.get("never", ())) & bool(grammar.names)
        self._ends_sentence = shifters.boundary_costs >= SENTENCE_COST

    def drop_names(self, words: Words, nodes: np.ndarray, terms: np.ndarray) -> np.ndarray:
        ids, shapes = words.ids, words.shapes
        titled = (shapes[terms] == TITLE).nonzero()[0]
        if not titled.size:
            return terms
        # A batch ends with END, so both neighbours exist, even for its first word.
        at = terms[titled]
        before, after = at - 1, at + 1
        is_inside = (shapes[before] != SYMBOL) & self._may_lead_name[ids[before]]
        has_ending = (shapes[after] == TITLE) & self._ends_name[ids[after]]
        is_name = (is_inside | has_ending) & self._may_be_name[nodes[at]]
        if not np.count_nonzero(is_name):
            return terms
        sentences = self._ends_sentence[nodes].cumsum()
        n_capitalised = np.bincount(sentences, (shapes == TITLE) | (shapes == UPPER))
        n_words = np.bincount(sentences, shapes != SYMBOL)
        is_name &= has_ending | (n_capitalised < _HEADLINE_SHARE * n_words)[sentences[at]]
        return np.delete(terms, titled[is_name])
