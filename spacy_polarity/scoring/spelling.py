"""Finding the known words behind contractions, inflections, stretched words and hashtags."""

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from itertools import product

from .grammar import Grammar
from .pieces import fold, split_pieces

# Shorter stems give false matches, as "the" would for "thing".
_MIN_STEM = 3
_MAX_STRETCHES = 4
_MAX_HASHTAG = 40
_STRETCH = re.compile(r"([^\W\d])\1\1+")
_ACCENT = re.compile("[\u0300-\u036f]")
_HASHTAG_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")


class Spelling:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._letters = str.maketrans(grammar.letters)
        self._typed_letters = str.maketrans(grammar.typed_letters)
        self._uninflected = set(grammar.uninflected)
        self._suffixes = tuple(grammar.suffixes)
        self._suffixes_by_last_letter: dict[str, list[str]] = {}
        for suffix in grammar.suffixes:
            self._suffixes_by_last_letter.setdefault(suffix[-1], []).append(suffix)
        self._irregular_forms: dict[str, list[str]] = {}
        for form, stem in grammar.irregular.items():
            self._irregular_forms.setdefault(stem, []).append(form)

    def words(self, term: str) -> tuple[str, ...]:
        """The words that a term of a lexicon or grammar matches in text."""
        words: list[str] = []
        for chunk in term.split():
            pieces = [chunk] if chunk.isascii() and chunk.isalpha() else split_pieces(chunk)
            for piece in pieces:
                words += self.uncontracted(fold(piece))
        return tuple(words)

    def uncontracted(self, word: str) -> list[str]:
        """Turn "wasn't" and "wasnt" into "was" and "not", and "n'est" into "ne" and "est"."""
        if self._letters:
            word = word.translate(self._letters)
        if word in self._grammar.spellings:
            return self._grammar.spellings[word].split()
        if "'" in word:
            for clitic, full in self._grammar.clitics.items():
                if clitic[-1] == "'" and word.startswith(clitic):
                    return [full, *self.uncontracted(word.removeprefix(clitic))]
                if word.endswith(clitic):
                    stem = word.removesuffix(clitic)
                    return [*self._grammar.spellings.get(stem, stem).split(), full]
        return [word] if word else []

    def unaccented(self, ids: Mapping[str, int]) -> dict[str, int]:
        """The same ids for the words as people type them without accents. The first one wins."""
        typed: dict[str, int] = {}
        for word, word_id in ids.items():
            if not word.isascii() and word.isalpha():
                bare = _ACCENT.sub("", unicodedata.normalize("NFD", word))
                typed.setdefault(bare, word_id)
                typed.setdefault(word.translate(self._typed_letters), word_id)
        return {word: i for word, i in typed.items() if word not in self._uninflected}

    def unprefixed(self, word: str) -> list[str]:
        """What is left of a word without each attached particle that it may start with."""
        return [
            word.removeprefix(prefix)
            for prefix in self._grammar.prefixes
            if word.startswith(prefix)
            and len(word) - len(prefix) >= _MIN_STEM
            and word not in self._uninflected
        ]

    def stem(self, word: str, known: Container[str]) -> str | None:
        """The known word that this one is an inflection of."""
        if word in self._uninflected:
            return None
        if self._grammar.irregular.get(word, "") in known:
            return self._grammar.irregular[word]
        if not word.endswith(self._suffixes):
            return None
        for suffix in self._suffixes_by_last_letter[word[-1]]:
            if word.endswith(suffix) and len(word) - len(suffix) >= _MIN_STEM:
                root = word.removesuffix(suffix)
                for ending in self._grammar.suffixes[suffix]:
                    if root + ending in known:
                        return root + ending
        return None

    def inflections(self, stem: str) -> Iterator[str]:
        """Every form that `stem` maps to this word, real or not."""
        forms = self._irregular_forms.get(stem, []) + [
            stem.removesuffix(ending) + suffix
            for suffix, endings in self._grammar.suffixes.items()
            for ending in endings
            if stem.endswith(ending) and len(stem) - len(ending) >= _MIN_STEM
        ]
        return (form for form in forms if form not in self._uninflected)

    def unstretched(self, word: str) -> list[str]:
        """The possible spellings of a word like "goood", the longest first."""
        if not _STRETCH.search(word):
            return []
        parts = _STRETCH.split(word, _MAX_STRETCHES)
        choices = [(part * 2, part) if i % 2 else (part,) for i, part in enumerate(parts)]
        return ["".join(choice) for choice in product(*choices)]

    def hashtag_words(self, hashtag: str, known: Container[str]) -> list[str]:
        """Split "#WorstAirline" at its capitals, and "#badexperience" into common words."""
        words = []
        for part in map(fold, _HASHTAG_PART.findall(hashtag)):
            is_whole = part in known or len(part) > _MAX_HASHTAG
            words += (not is_whole and self._segment(part, parts_left=5)) or [part]
        return words

    @cached_property
    def _common_words(self) -> set[str]:
        return set(self._grammar.common_words.split())

    def _segment(self, letters: str, parts_left: int) -> list[str]:
        common = self._common_words
        if letters in common:
            return [letters]
        for cut in range(len(letters) - 2, 0, -1) if parts_left > 1 else ():
            if letters[:cut] in common and (rest := self._segment(letters[cut:], parts_left - 1)):
                return [letters[:cut], *rest]
        return []
