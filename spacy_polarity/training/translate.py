"""The recipe that makes a lexicon for another language from the English one."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from .. import registry
from ..errors import PolarityError, check_range
from ..formats.files import open_text
from ..formats.lexicons import read_lexicon
from ..lang import bundled_grammar, bundled_lexicon
from ..lexicon import Entry, Lexicon
from ..scoring.grammar import Grammar
from ..scoring.scorer import Scorer
from ..scoring.spelling import Spelling
from .corpora import count_words, function_words, labelled_file
from .fitted import fit
from .model_labelled import read_model_labelled
from .transfer import (
    FIXED,
    UNDER_NEGATION,
    WEIGHT,
    English,
    Link,
    dictionary_links,
    negate,
    wordnet_links,
)
from .vocabulary import Vocabulary, word_frequencies

# How much a lexicon's vote counts, beside 1 for the encoder's.
_LEXICON_TRUST = 0.6
# The encoder reads French "pain" and German "Gift" as English.
_FALSE_FRIEND_TRUST = 0.15
# The mean size that another lexicon's weights are scaled to.
_USUAL_WEIGHT = 0.4
# Averaging shrinks weights and adds noise, so the noise is taken off and the rest is stretched.
_NOISE = 0.06
_STRETCH = 1.4
# The least vote for a function word or a name.
_POLAR = 0.17
# The least for a phrase, a very rare word, or one whose English is fixed at 0.
_CLEARLY_POLAR = 0.3
# A word with a slant and no opinion gets a weight that breaks ties and can't change a label.
_LEAST_SLANT = 0.005
_FAINT = 0.01
# An inflection whose weight is this near its stem's needs no entry.
_TOLERANCE = 0.07
_UBIQUITOUS = 0.001
_HASHTAG_WORDS = 10_000

OptionalPath = str | Path | None


@registry.polarity_lexicons("spacy_polarity.Translate.v1")
def translate(
    lang: str,
    encoder: str | None = None,
    wordnet: OptionalPath = None,
    lemmas: OptionalPath = None,
    more_lemmas: OptionalPath = None,
    dictionary: OptionalPath = None,
    lexicon: OptionalPath = None,
    text: OptionalPath = None,
    train: OptionalPath = None,
    n_words: int = 30_000,
    translation_trust: float = 1.5,
    negative_scale: float = 1.25,
) -> Lexicon:
    """Weigh a language's words by the votes of whichever sources are given.

    encoder: A multilingual sentence-transformers model.
    wordnet, lemmas, more_lemmas: WordNet 3.0, and the language's Open Multilingual Wordnet files.
    dictionary: A dictionary to or from English.
    lexicon: A polarity lexicon of the language.
    text: Plain text whose word counts replace wordfreq's.
    train: Labelled texts, native or translated, to fit the result to.
    n_words: How many of the most frequent words to weigh, besides those that a source lists.
    translation_trust: How much the translations' vote counts, beside 1 for the encoder's.
    negative_scale: Multiplies negative weights, as blame is lost in translation more than praise.
    """
    check_range("n_words", n_words, 1, integer=True)
    check_range("translation_trust", translation_trust, 0, exclusive=True)
    check_range("negative_scale", negative_scale, 0, exclusive=True)
    lemma_files = [path for path in (lemmas, more_lemmas) if path]
    if not (encoder or lemma_files or dictionary or lexicon):
        raise PolarityError(
            "Nothing links the language to English. Give an encoder or a dictionary."
        )
    source = bundled_lexicon("en")
    grammar = bundled_grammar(lang, fitted=False)
    multipliers = _english_multipliers(grammar)
    grammar = grammar.with_multipliers(multipliers)
    corpora = {"train": labelled_file(train)} if train else {}
    frequencies = _count(text, grammar) if text else word_frequencies(lang)
    links = [*wordnet_links(wordnet, lemma_files)] if lemma_files else []
    links += dictionary_links(dictionary, source) if dictionary else []
    rated = {term.lower(): it for term, it in read_lexicon(lexicon).items()} if lexicon else {}
    written = read_model_labelled(lang)
    listed = [*(link.term for link in links), *rated, *written]
    vocabulary = Vocabulary(grammar, frequencies, listed, n_words)

    values = _vote(vocabulary, English(source, encoder), links, rated, translation_trust)
    english = word_frequencies("en") if encoder else {}
    weights, negated = _weigh(values, vocabulary, english, grammar, lang, negative_scale)
    entries = _needed_entries(vocabulary, weights, negated, grammar, written)
    meta = {"multipliers": multipliers, "common_words": _hashtag_words(vocabulary, grammar)}
    result = Lexicon(sorted(entries, key=lambda entry: entry.term), meta)
    return fit(corpora, lang, result, grammar, spread=0.12) if corpora else result


def _english_multipliers(grammar: Grammar) -> dict[str, list[float]]:
    """The fitted multipliers of each shared rule that the language leaves as it is."""
    english, shared, own = (
        {name: [rule.positive, rule.negative] for name, rule in it.rules.items()}
        for it in (bundled_grammar("en"), bundled_grammar("xx"), grammar)
    )
    return {name: english[name] for name in shared if own[name] == shared[name]}


def _count(path: str | Path, grammar: Grammar) -> dict[str, float]:
    with open_text(path) as lines:
        counts = count_words(lines, Spelling(grammar))
    if not counts:
        raise PolarityError(f"{path} has no words. Give a file of plain text.")
    total = counts.total()
    return {word: count / total for word, count in counts.most_common()}


def _vote(
    vocabulary: Vocabulary,
    english: English,
    links: Sequence[Link],
    rated: Mapping[str, float],
    translation_trust: float,
) -> np.ndarray:
    """The weighted mean of the sources' values for each term. An inflection adds its stem's."""
    translated, strengths = english.by_translation(vocabulary, links)
    trust = translation_trust * strengths / (strengths + 0.1)
    votes = translated * trust[:, None]

    polar = {term: weight for term, weight in rated.items() if weight}
    scale = _USUAL_WEIGHT * len(polar) / (sum(map(abs, polar.values())) or 1)
    for term, weight in polar.items():
        if (place := vocabulary.place(term)) is not None:
            votes[place, WEIGHT] += _LEXICON_TRUST * scale * weight
            trust[place] += _LEXICON_TRUST

    if english.places:
        is_polar = abs(votes[:, WEIGHT]) > _CLEARLY_POLAR * trust
        places = ((vocabulary.shares > 0) | is_polar).nonzero()[0]
        is_false_friend = vocabulary.mask(english.places) & (strengths[vocabulary.stems] > 0)
        is_false_friend &= ~vocabulary.mask(it.term for it in links if it.term == it.english)
        own_trust = np.where(is_false_friend, _FALSE_FRIEND_TRUST, 1)[places]
        terms = [vocabulary.terms[place] for place in places]
        votes[places] += english.by_vector(terms) * own_trust[:, None]
        trust[places] += own_trust

    # A stem that is far rarer than the word is likely to be another word altogether.
    stems, shares = vocabulary.stems, vocabulary.shares + 1e-6
    kinship = (2 * shares[stems] / shares).clip(max=1) * (stems != np.arange(len(stems)))
    votes += votes[stems] * kinship[:, None]
    trust += trust[stems] * kinship
    # The extra trust goes to 0, which shrinks a term that little is known of.
    return votes / (trust + 0.1)[:, None]


def _weigh(
    values: np.ndarray,
    vocabulary: Vocabulary,
    english: Mapping[str, float],
    grammar: Grammar,
    lang: str,
    negative_scale: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Each term's weight, and its negated weight or NaN."""
    votes = values[:, WEIGHT]
    stretched = _STRETCH * (abs(votes) - _NOISE) * np.where(votes < 0, negative_scale, 1)
    sizes = np.where(abs(votes) > 2 * _NOISE, np.tanh(stretched), _FAINT)
    # An unlisted word that English has too is likely to be a name.
    is_plain = vocabulary.is_listed[vocabulary.stems] | ~vocabulary.shared_with(english)
    # A lone Chinese character is mostly part of some other word.
    is_plain &= [len(term) > 1 for term in vocabulary.terms]
    is_function_word = vocabulary.mask(function_words(lang))
    limits = np.where(is_plain & ~is_function_word, _LEAST_SLANT, _POLAR)
    limits[(vocabulary.shares == 0) | (values[:, FIXED] > 0.5)] = _CLEARLY_POLAR
    limits[vocabulary.mask(_pure_shifters(grammar))] = np.inf
    # The commonest function words have rare homographs, which wordnets list.
    limits[is_function_word & (vocabulary.shares > _UBIQUITOUS)] = np.inf
    weights = (np.sign(votes) * sizes * (abs(votes) > limits)).round(2) + 0.0
    extra = _STRETCH * values[:, UNDER_NEGATION] * (limits == _LEAST_SLANT)
    implied = negate(weights, grammar)
    negated = (implied + extra).round(2)
    # Worth an entry only where negation says more than the weight implies, as in "doesn't work".
    return weights, np.where(abs(negated) - abs(implied) > 2 * _NOISE, negated, np.nan)


def _pure_shifters(grammar: Grammar) -> set[str]:
    """The grammar's words, except those that are also terms, such as "terribly"."""
    words = set(grammar.phrases())
    for rule in grammar.rules.values():
        words -= {*rule.targets, *rule.spares}
    return words - set(grammar.rules["adjacent_intensifier"].words)


def _needed_entries(
    vocabulary: Vocabulary,
    weights: np.ndarray,
    negated: np.ndarray,
    grammar: Grammar,
    written: Lexicon,
) -> list[Entry]:
    """The dictionary forms that have weights, and then whatever the scorer would misread."""
    stems, is_written = vocabulary.stems, vocabulary.mask(written)
    is_free = ~is_written & ~is_written[stems]
    is_lemma = (stems == np.arange(len(stems))) & (vocabulary.shares > 0)
    is_kept = is_free & (is_lemma & (weights != 0) | ~np.isnan(negated))
    # In a script without spaces, a neutral word also needs an entry to hide a shifter inside it.
    shifters = [word for rule in grammar.rules.values() for word in rule.words]
    is_kept |= is_free & vocabulary.is_frequent & vocabulary.containing(shifters)

    def entries() -> list[Entry]:
        negations = [None if np.isnan(it) else it for it in negated[is_kept].tolist()]
        rows = zip(is_kept.nonzero()[0], weights[is_kept].tolist(), negations)
        return [Entry(vocabulary.terms[i], weight, negated=it) for i, weight, it in rows]

    # A new entry may itself be taken for the stem of other words, so this is done twice.
    for _ in range(2):
        places = (is_free & ~is_kept & ((vocabulary.shares > 0) | (weights != 0))).nonzero()[0]
        scorer = Scorer(Lexicon([*entries(), *written.entries]), grammar)
        found = scorer([*(vocabulary.terms[place] for place in places), ""])
        read = np.bincount(found.texts, found.contributions, len(places))
        is_kept[places] = abs(read - weights[places]) > _TOLERANCE
    return [*entries(), *written.entries]


def _hashtag_words(vocabulary: Vocabulary, grammar: Grammar) -> list[str]:
    """Short words must be common, or any string of letters would split into them."""
    ranks = {1: 0, 2: 100, 3: 1000}
    words = enumerate(map(Spelling(grammar).words, islice(vocabulary.terms, _HASHTAG_WORDS)))
    return sorted(
        word for rank, (word, *rest) in words if not rest and rank < ranks.get(len(word), rank + 1)
    )
