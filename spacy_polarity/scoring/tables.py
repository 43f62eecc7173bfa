"""Compiling a lexicon and a grammar, which is the slow part of making a Scorer."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..lexicon import Lexicon
from .grammar import Grammar
from .matching import END_OF_TEXT, Phrase, Trie, build_trie
from .senses import SENSE_MARK, split_sense
from .text.encoding import RESERVED_IDS
from .text.spelling import Spelling

NO_TERM = -1


class Tables(NamedTuple):
    """Plain values, which a bundled language stores ready made.

    term_of_node: The number in the lexicon of the term at each node of the trie, or NO_TERM.
    grammar_nodes: The nodes of each phrase of the grammar.
    emoji_nodes: Those of the terms that are one symbol.
    sense_nodes: As `Senses` takes them.
    unaccented: The id of each word as people type it without accents.
    stems: The words of the terms, one on each line.
    """

    trie: Trie
    term_of_node: np.ndarray
    grammar_nodes: dict[str, list[int]]
    emoji_nodes: list[int]
    sense_nodes: np.ndarray
    unaccented: dict[str, int]
    stems: str

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Tables":
        return cls(**{**stored, "trie": Trie(*stored["trie"])})


def compile_tables(lexicon: Lexicon, grammar: Grammar) -> Tables:
    spelling = Spelling(grammar)
    spellings = {
        phrase: _spellings(phrase, spelling) for phrase in dict.fromkeys(grammar.phrases())
    }
    grammar_phrases = list(chain.from_iterable(spellings.values()))
    term_numbers = _term_numbers(lexicon, grammar, spelling)
    stems = dict.fromkeys(chain.from_iterable(term_numbers), 0)
    term_numbers = _inflected(term_numbers, grammar_phrases, spelling) | term_numbers
    senses = _senses(lexicon, term_numbers)
    # Shifters come first, so that they win when two words look alike without accents.
    trie, nodes = build_trie([*grammar_phrases, *term_numbers, *chain(*senses)])
    word_ids = trie.word_ids()
    term_of_node = np.full(RESERVED_IDS + len(word_ids) + len(trie.parents), NO_TERM, np.int32)
    term_of_node[[nodes[words] for words in term_numbers]] = list(term_numbers.values())
    return Tables(
        trie,
        term_of_node,
        {phrase: [nodes[words] for words in forms] for phrase, forms in spellings.items()},
        [nodes[words] for words in term_numbers if len(words) == 1 and not words[0][0].isalnum()],
        np.array([nodes[words] for words in chain(*senses)], np.int32).reshape(-1, 3).T.copy(),
        spelling.unaccented(word_ids),
        "\n".join(stems | spelling.unaccented(stems)),
    )


def _spellings(shifter: str, spelling: Spelling) -> list[Phrase]:
    words = spelling.words(shifter)
    # A text's last sentence often lacks its full stop.
    return [words, (*words[:-1], END_OF_TEXT)] if shifter.endswith(" .") else [words]


def _term_numbers(lexicon: Lexicon, grammar: Grammar, spelling: Spelling) -> dict[Phrase, int]:
    """Number the terms' words, but for nouns such as "cant", which text means as "can not"."""
    negators = {word for rule in grammar.rules.values() if rule.negates for word in rule.words}
    return {
        words: number
        for number, term in enumerate(lexicon)
        if (words := spelling.words(term))
        and not (len(words) == 2 and words[1] in negators and " " not in term and term.isascii())
    }


def _senses(lexicon: Lexicon, terms: dict[Phrase, int]) -> list[tuple[Phrase, Phrase, Phrase]]:
    """The describing word, the thing and the whole of each form of a term such as `low ~ price`."""
    numbers = {number for number, term in enumerate(lexicon) if split_sense(term)}
    marks = {words: words.index(SENSE_MARK) for words, n in terms.items() if n in numbers}
    return [(words[:mark], words[mark + 1 :], words) for words, mark in marks.items()]


def _inflected(
    terms: dict[Phrase, int], grammar_phrases: list[Phrase], spelling: Spelling
) -> dict[Phrase, int]:
    """Number the terms' inflections among the words that have an id, which are never stemmed."""
    single = {words[0] for words in terms if len(words) == 1}
    vocabulary = dict.fromkeys(chain(*terms, *grammar_phrases))
    inflected: dict[Phrase, int] = {
        (word,): terms[(stem,)]
        for word in vocabulary
        if word not in single and (stem := spelling.stem(word, single))
    }

    @cache
    def forms(word: str) -> list[str]:
        return [word, *(form for form in spelling.inflections(word) if form in vocabulary)]

    # An inflected shifter would be no shifter, and "nicht richtige" would swallow its negator.
    uninflected = set(grammar_phrases)
    for words, number in terms.items():
        if len(words) > 1 and words not in uninflected:
            for first in forms(words[0]):
                inflected |= {(first, *words[1:-1], last): number for last in forms(words[-1])}
    return inflected
