"""The scorer behind Docs, strings, explanations and fitting."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..lexicon import Lexicon
from .aggregate import scores_of
from .encoding import END, Encoder, Words
from .grammar import Grammar
from .matching import END_OF_TEXT, Matcher, Phrase
from .names import NameFinder
from .shifting import Shifters, Shifts, shift_factors
from .spelling import Spelling

_NO_TERM = -1
_FAINT_WEIGHT = 0.1


class Analysis(NamedTuple):
    """The terms in a batch of texts. The arrays from `places` on have an item for each term.

    lengths: The number of words in the phrase that starts at each word.
    places: Where the term starts among the words.
    texts: The number of its text.
    terms: Its number in `Scorer.terms`.
    factors: The multiplier from each of the slots in `shifts`.
    """

    words: Words
    lengths: np.ndarray
    scores: np.ndarray
    places: np.ndarray
    texts: np.ndarray
    terms: np.ndarray
    weights: np.ndarray
    shifts: Shifts
    factors: np.ndarray
    contributions: np.ndarray


class Scorer:
    """A lexicon and a grammar, compiled to tables.

    match_neutral: Also report the terms whose weight is 0, which fitting may change.
    """

    def __init__(self, lexicon: Lexicon, grammar: Grammar, *, match_neutral: bool = False) -> None:
        spelling = Spelling(grammar)
        entries = list(map(lexicon.entry, lexicon))
        self.terms = np.array(list(lexicon), object)
        self._weights = np.array([entry.weight for entry in entries], float)
        self._negated_weights = np.array([entry.negated for entry in entries], float)
        self._has_negated_weight = ~np.isnan(self._negated_weights)

        @cache
        def spellings(shifter: str) -> list[Phrase]:
            words = spelling.words(shifter)
            # A text's last sentence often lacks its full stop.
            return [words, (*words[:-1], END_OF_TEXT)] if shifter.endswith(" .") else [words]

        def nodes_of(phrases: Iterable[str]) -> list[int]:
            return [self._match.nodes[words] for phrase in phrases for words in spellings(phrase)]

        term_numbers = _term_numbers(lexicon, grammar, spelling)
        stems = set(chain.from_iterable(term_numbers))
        stems |= spelling.unaccented(dict.fromkeys(stems, 0)).keys()
        grammar_phrases = [words for phrase in grammar.phrases() for words in spellings(phrase)]
        term_numbers = _inflected(term_numbers, grammar_phrases, spelling) | term_numbers
        # Shifters come first, so that they win when two words look alike without accents.
        self._match = Matcher([*grammar_phrases, *term_numbers])
        self._term_of_node = np.full(self._match.n_nodes, _NO_TERM)
        self._term_of_node[[self._match.nodes[words] for words in term_numbers]] = list(
            term_numbers.values()
        )
        counts = (self._weights != 0) | self._has_negated_weight | match_neutral
        self._is_term = np.append(counts, False)[self._term_of_node]

        is_polar = np.append(abs(self._weights) >= _FAINT_WEIGHT, False)[self._term_of_node]
        single = (words for words in term_numbers if len(words) == 1)
        emoji = [self._match.nodes[words] for words in single if not words[0][0].isalnum()]
        self.shifters = Shifters(grammar, is_polar | match_neutral, emoji, nodes_of)
        # A neutral word that starts with a negator must not hide an opinion: 不干 in 不干净.
        negators = _negators(grammar)
        self._match.ranks[[self._match.nodes[it] for it in term_numbers if it[0] in negators]] = -1
        self._match.ranks[self.shifters.is_shifter] = 0
        self._match.ranks[is_polar] = 1
        self._names = NameFinder(
            grammar, self.shifters, lambda words: self._match.mask(nodes_of(words))
        )
        given_names = {*grammar.names.get("given", ())} - {*grammar.names.get("never", ())}
        self._encode = Encoder(spelling, self._match.word_ids, stems, given_names)

    def __call__(self, texts: Sequence[str]) -> Analysis:
        words = self._encode(texts)
        nodes, lengths = self._match(words.ids)
        places = self._names.drop_names(words, nodes, self._is_term[nodes].nonzero()[0])
        shifts, absorbed = self.shifters(nodes, lengths, words.shapes, places)
        if absorbed.size:
            is_kept = np.ones(len(nodes), bool)
            is_kept[absorbed] = False
            kept = is_kept[places].nonzero()[0]
            places, shifts = places[kept], Shifts(*(table.take(kept, axis=1) for table in shifts))

        terms = self._term_of_node[nodes[places]]
        is_negated = self.shifters.negates[shifts.rules[0]] & self._has_negated_weight[terms]
        weights = self._weights[terms]
        np.putmask(weights, is_negated, self._negated_weights[terms])
        factors, _ = shift_factors(self.shifters.multipliers, shifts.rules, weights, is_negated)
        contributions = weights * np.multiply.reduce(factors)
        text_numbers = (nodes == END).nonzero()[0].searchsorted(places)
        scores = scores_of(contributions, text_numbers, len(texts))
        return Analysis(
            words,
            lengths,
            scores,
            places,
            text_numbers,
            terms,
            weights,
            shifts,
            factors,
            contributions,
        )


def _negators(grammar: Grammar) -> set[str]:
    return {word for rule in grammar.rules.values() if rule.negates for word in rule.words}


def _term_numbers(lexicon: Lexicon, grammar: Grammar, spelling: Spelling) -> dict[Phrase, int]:
    """Leaves out words such as "cant" and "have-not", which would match and hide a negator."""
    negators = _negators(grammar)
    return {
        words: number
        for number, term in enumerate(lexicon)
        if (words := spelling.words(term))
        and not (len(words) == 2 and words[1] in negators and " " not in term and term.isascii())
    }


def _inflected(
    terms: dict[Phrase, int], grammar_phrases: list[Phrase], spelling: Spelling
) -> dict[Phrase, int]:
    """The terms' inflections among the words that have an id, which the Encoder won't stem."""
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

    for words, number in terms.items():
        if len(words) > 1:
            for first in forms(words[0]):
                inflected |= {(first, *words[1:-1], last): number for last in forms(words[-1])}
    return inflected
