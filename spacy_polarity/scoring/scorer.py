"""The scorer behind Docs, strings, explanations and fitting."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..lexicon import Lexicon
from .aggregate import scores_of
from .context import NOTHING_FOUND, UNREAD, Context, Found, Reading, Terms, apply, read
from .grammar import Grammar
from .matching import Matcher
from .names import NameFinder
from .senses import Senses
from .shifting import Shifters, Shifts, shift
from .tables import Tables, compile_tables
from .text.encoding import END, Encoder, Words
from .text.spelling import Spelling

_FAINT_WEIGHT = 0.1


class Analysis(NamedTuple):
    """The terms in a batch of texts. The arrays from `places` to `contributions` have an item for
    each of the lexicon's terms.

    lengths: The number of words in the phrase that starts at each word.
    places: Where the term starts among the words.
    texts: The number of its text.
    terms: Its number in `Scorer.terms`.
    factors: The multiplier from each of the slots in `shifts`.
    multipliers: The multiplier from the context.
    senses, things: The places of each term such as `low ~ price`, and of its thing.
    found, found_texts: The terms that the context found by itself, and their texts' numbers.
    reading: What the context read.
    """

    words: Words
    lengths: np.ndarray
    places: np.ndarray
    texts: np.ndarray
    terms: np.ndarray
    weights: np.ndarray
    shifts: Shifts
    factors: np.ndarray
    multipliers: np.ndarray
    contributions: np.ndarray
    senses: np.ndarray
    things: np.ndarray
    found: Found
    found_texts: np.ndarray
    reading: Reading | None
    n_texts: int

    def every_contribution(self) -> tuple[np.ndarray, np.ndarray]:
        """The contributions of both kinds of term, and their texts' numbers."""
        if not self.found_texts.size:
            return self.contributions, self.texts
        return (
            np.concatenate([self.contributions, self.found.contributions]),
            np.concatenate([self.texts, self.found_texts]),
        )

    @property
    def scores(self) -> np.ndarray:
        return scores_of(*self.every_contribution(), self.n_texts)


class Scorer:
    """A lexicon, a grammar and a context, compiled to arrays.

    match_neutral: Also report the terms whose weight is 0, which fitting may change.
    overridden: Terms and shifters that the context neither reads nor changes.
    tables: Those of this lexicon and grammar, if they are compiled already.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        grammar: Grammar,
        context: Context | None = None,
        *,
        match_neutral: bool = False,
        overridden: Collection[str] = (),
        tables: Tables | None = None,
    ) -> None:
        tables = tables or compile_tables(lexicon, grammar)
        columns = lexicon.columns()
        self.terms = np.array(columns["term"], object)
        self._weights = np.array(columns["weight"], float)
        self._negated_weights = np.array(columns["negated"], float)
        self._has_negated_weight = ~np.isnan(self._negated_weights)
        self._is_pinned = np.array(columns["pinned"], bool)
        self._term_of_node = tables.term_of_node.astype(np.intp)
        self._match = Matcher(tables.trie)
        self._context = context

        def nodes_of(phrases: Iterable[str]) -> list[int]:
            return [node for phrase in phrases for node in tables.grammar_nodes[phrase]]

        def by_node(values: np.ndarray) -> np.ndarray:
            # A node without a term has the number -1, and takes the added 0.
            return np.insert(values, len(values), 0)[self._term_of_node]

        self._is_term = by_node((self._weights != 0) | self._has_negated_weight | match_neutral)
        self._is_neutral = by_node(self._is_pinned & (self._weights == 0))
        signs = by_node(np.sign(self._weights) * (abs(self._weights) >= _FAINT_WEIGHT))
        is_polar = signs != 0
        if match_neutral:
            # Any term may come to have a weight, so each absorbs its shifters.
            signs = np.where(is_polar, signs, np.nan)
        self.shifters = Shifters(grammar, signs, tables.emoji_nodes, nodes_of)
        self._match.prefer_terms(is_polar, self.shifters.is_shifter)
        shifters = (word for rule in grammar.rules.values() for word in rule.words)
        closing = (word for word in shifters if word.endswith((" .", " !")))
        self._match.leaves_last = self._match.mask(nodes_of(closing))
        if context:
            # Such entries only guess at the complaints that the context finds.
            self._is_term &= is_polar | ~self.shifters.is_negator
        self._senses = Senses(tables.sense_nodes, self.shifters.boundary_costs > 0)
        self._names = NameFinder(
            grammar, self.shifters, lambda words: self._match.mask(nodes_of(words))
        )
        self._is_overridden = None
        if overridden and context:
            self._is_overridden = by_node(np.array([term in overridden for term in self.terms]))
            self._is_overridden[nodes_of(tables.grammar_nodes.keys() & set(overridden))] = True
            self._is_term |= self._is_overridden & by_node(self._weights != 0)
        self.encode = Encoder(
            Spelling(grammar),
            tables.unaccented | self._match.word_ids,
            set(tables.stems.split("\n")),
            {*grammar.names.get("given", ())} - {*grammar.names.get("never", ())},
            context.match.word_ids if context else None,
        )

    def __call__(self, texts: Sequence[str], *, locate: bool = True) -> Analysis:
        """locate: False may leave out the words' offsets, which a score doesn't need."""
        words = self.encode(texts, locate)
        nodes, lengths = self._match(words.ids)
        nodes, senses, things = self._senses(nodes, lengths)
        is_term = self._is_term.take(nodes)
        matters = is_term | (words.context_ids > END) if self._context else is_term
        names = self._names(words, nodes, matters)
        is_term[names] = False
        places = is_term.nonzero()[0]
        shifts, absorbed = self.shifters(nodes, lengths, words.shapes, places)
        if absorbed.size:
            is_term[absorbed] = False
            kept = is_term[places].nonzero()[0]
            places, shifts = places[kept], Shifts(*(table.take(kept, axis=1) for table in shifts))

        terms = self._term_of_node[nodes[places]]
        is_negated = self.shifters.negates[shifts.rules[0]]
        has_own_weight = is_negated & self._has_negated_weight[terms]
        weights = self._weights[terms]
        np.putmask(weights, has_own_weight, self._negated_weights[terms])
        contributions, factors, _ = shift(
            self.shifters.multipliers, shifts.rules, weights, has_own_weight
        )
        text_ends = (nodes == END).nonzero()[0]
        reading, found, multipliers = None, NOTHING_FOUND, np.ones(len(places))
        if self._context:
            is_intensity = self.shifters.is_intensity[shifts.rules]
            plain = weights * np.multiply.reduce(np.where(is_intensity, 1, factors))
            listed, is_pinned = self._weights[terms], self._is_pinned[terms]
            known = Terms(places, contributions, plain, listed, is_negated, is_pinned)
            unread = shifts.shifters[is_intensity & (shifts.shifters != places)]
            applied = shifts.shifters[shifts.rules > 0]
            reading = self._read(
                self._context,
                words,
                nodes,
                lengths,
                known,
                np.concatenate([names, unread, senses, things]),
                applied,
            )
            multipliers, found = apply(self._context, reading)
            if self._is_overridden is not None:
                by_shifter = self._is_overridden[nodes[shifts.shifters]] & (shifts.rules > 0)
                multipliers[self._is_overridden[nodes[places]] | by_shifter.any(axis=0)] = 1
            contributions = contributions * multipliers
        return Analysis(
            words,
            lengths,
            places,
            text_ends.searchsorted(places),
            terms,
            weights,
            shifts,
            factors,
            multipliers,
            contributions,
            senses,
            things,
            found,
            text_ends.searchsorted(found.firsts),
            reading,
            len(texts),
        )

    def _read(
        self,
        context: Context,
        words: Words,
        nodes: np.ndarray,
        lengths: np.ndarray,
        terms: Terms,
        unread: np.ndarray,
        applied: np.ndarray,
    ) -> Reading:
        """Gather what the context reads.

        unread: The places of the names, of the shifters that only strengthen or weaken a term, and
            of both words of each sense, which the lexicon knows better.
        applied: The places of all the shifters that reach a term.
        """
        units, unit_lengths = context.match(words.context_ids)
        rows = context.rows.take(units)
        if self._is_overridden is not None:
            unread = np.append(unread, self._is_overridden[nodes].nonzero()[0])
        rows[_words_of(unread, lengths)] = UNREAD
        neutral = self._is_neutral.take(nodes).nonzero()[0]
        is_explained = np.zeros(len(nodes), bool)
        is_explained[_words_of(np.concatenate([terms.places, applied, neutral]), lengths)] = True
        ends_sentence = self.shifters.ends_sentence.take(nodes)
        is_negator = self.shifters.is_negator.take(nodes)
        return read(context, rows, unit_lengths, terms, ends_sentence, is_negator, is_explained)


def _words_of(phrases: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The places of all the words of the phrases that start at these places."""
    sizes = lengths[phrases]
    if not np.count_nonzero(sizes - 1):
        return phrases
    places = (phrases + sizes - sizes.cumsum()).repeat(sizes)
    return places + np.arange(len(places))
