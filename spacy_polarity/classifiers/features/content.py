"""The content features of Leal et al. 2014, section 3.1.1, and other scorers as features."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...errors import import_extra
from ...registry import polarity_features
from ..messages import Messages, Reader
from .base import Features, Measures, State

HASHTAG = re.compile(r"#\w+")
EMPHASIS = re.compile(r"([*-])(?<![\w*-].)\w[\w' ]{0,40}\1(?!\w)")
_ELONGATED = re.compile(r"([^\W\d_])\1\1+\w*")
_MARKS = re.compile(r"[!?]+")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_PARTS_OF_SPEECH = ("NOUN", "ADJ", "ADV", "VERB", "INTJ")


def _count_matches(pattern: re.Pattern, messages: Messages) -> list[int]:
    return [len(pattern.findall(text)) for text in messages.raw]


@polarity_features("spacy_polarity.Elongated.v1")
def elongated() -> Features:
    return Measures(["elongated words"], partial(_count_matches, _ELONGATED))


@polarity_features("spacy_polarity.Hashtags.v1")
def hashtags() -> Features:
    return Measures(["hashtags"], partial(_count_matches, HASHTAG))


@polarity_features("spacy_polarity.Emphasis.v1")
def emphasis() -> Features:
    return Measures(["words between dashes or asterisks"], partial(_count_matches, EMPHASIS))


@polarity_features("spacy_polarity.Length.v1")
def length() -> Features:
    return Measures(["characters", "words", "characters per word"], _lengths)


def _lengths(messages: Messages) -> list[tuple]:
    sizes = ((len(text), len(text.split())) for text in messages.raw)
    return [(characters, words, characters / (words or 1)) for characters, words in sizes]


@polarity_features("spacy_polarity.Capitals.v1")
def capitals() -> Features:
    return Measures(["words in capitals"], _capitals)


def _capitals(messages: Messages) -> list[int]:
    upper = (filter(str.isupper, text.split()) for text in messages.raw)
    return [sum(len(word) > 1 for word in words) for words in upper]


@polarity_features("spacy_polarity.Negation.v1")
def negation() -> Features:
    return Measures(["negators"], _negators)


def _negators(messages: Messages) -> list[int]:
    return [sum(map(messages.reader.negators.__contains__, words)) for words in messages.words]


@polarity_features("spacy_polarity.Punctuation.v1")
def punctuation(codes: bool = True) -> Features:
    """codes: Add the ASCII codes of the commonest and the last mark, which suit only a kernel."""
    names = ["runs of !", "runs of ?", "runs of ! and ?"]
    names += ["commonest mark", "last mark"] * codes
    return Measures(names, partial(_punctuation, codes))


def _punctuation(codes: bool, messages: Messages) -> list[list[int]]:
    rows = []
    for text in messages.raw:
        row = [0, 0, 0]
        for run in _MARKS.findall(text):
            row[0 if "?" not in run else 1 if "!" not in run else 2] += 1
        if codes:
            marks = _PUNCTUATION.findall(text) or ["\0"]
            row += ord(Counter(marks).most_common(1)[0][0]), ord(marks[-1])
        rows.append(row)
    return rows


@polarity_features("spacy_polarity.PartsOfSpeech.v1")
def parts_of_speech() -> Features:
    return Measures(_PARTS_OF_SPEECH, _parts_of_speech)


def _parts_of_speech(messages: Messages) -> list[list[int]]:
    tags = ([token.pos_ for token in doc] for doc in messages.docs)
    return [list(map(each.count, _PARTS_OF_SPEECH)) for each in tags]


@polarity_features("spacy_polarity.Emoticons.v1")
class Emoticons(Features):
    names = ("any", "positive sum", "negative sum", "last")

    def load(self, state: State, reader: Reader) -> None:
        self._weights = {face.lower(): float(key) for key, face in reader.listed("emoticons")}

    def __call__(self, messages: Messages) -> np.ndarray:
        rows = np.zeros((len(messages), len(self.names)))
        weights = self._weights
        for i, (text, words) in enumerate(zip(messages.raw, messages.words)):
            # The scorer's words have the faces that touch a word, but not those that look left.
            faces = max(
                ([*filter(weights.__contains__, each)] for each in (words, text.lower().split())),
                key=len,
            )
            if found := [weights[face] for face in faces]:
                praise = sum(weight for weight in found if weight > 0)
                rows[i] = 1, praise, praise - sum(found), found[-1]
        return rows


@polarity_features("spacy_polarity.TextScorer.v1")
def text_scorer(score: Callable[[str], float]) -> Features:
    """Any function that scores a text, in place of the paper's web services."""
    return Measures(["score"], partial(_score_each, score))


def _score_each(score: Callable[[str], float], messages: Messages) -> list[float]:
    return list(map(score, messages.raw))


@polarity_features("spacy_polarity.Vader.v1")
def vader() -> Features:
    module = import_extra("vaderSentiment.vaderSentiment", "evaluate")
    return text_scorer(partial(_compound, module.SentimentIntensityAnalyzer()))


def _compound(analyzer: Any, text: str) -> float:
    return analyzer.polarity_scores(text)["compound"]
