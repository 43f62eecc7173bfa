"""Counts of the clues to subjectivity."""

import re
from dataclasses import replace

import numpy as np

from ...errors import PolarityError
from ...formats.files import open_text, read_lines
from ...lexicon import Lexicon
from ...registry import polarity_features
from ...scoring.grammar import BOUNDARIES, expand
from ...scoring.scorer import Scorer
from ..messages import Messages, Reader, read_word_lists
from .base import Features, State

_MPQA_CLUE = re.compile(r"type=(strong|weak)subj\b.*\bword1=(\S+)")


@polarity_features("spacy_polarity.Clues.v1")
class Clues(Features):
    """How many clues of each kind a text has, and what share of its words they are.

    path: A file in the format of MPQA's subjectivity lexicon. By default, the language's clues,
        and no features if it has none.
    """

    def __init__(self, path: str | None = None) -> None:
        self.path = path

    def read(self, reader: Reader) -> State:
        if not self.path:
            lists = read_word_lists(reader.lang, "clues.cfg").get("clues", {})
            return {"clues": {kind: expand(phrases) for kind, phrases in lists.items()}}
        with open_text(self.path) as file:
            found = [match for match in map(_MPQA_CLUE.search, read_lines(file)) if match]
        if not found:
            raise PolarityError(f"{self.path} has no clues. Write type=strongsubj word1=absurd.")
        return {"clues": {k: [m[2] for m in found if m[1] == k] for k in ("strong", "weak")}}

    def load(self, state: State, reader: Reader) -> None:
        self.kinds = list(state["clues"])
        self.names = [f"{kind} {what}" for what in ("count", "share") for kind in self.kinds]
        # A term's weight is the number of its kind. Of two kinds, it takes the earlier.
        lists = reversed(list(enumerate(state["clues"].values(), 1)))
        lexicon = Lexicon({term: number for number, terms in lists for term in terms})
        # Shifters and boundaries would swallow the clues that are part of them.
        boundaries: dict[str, list[str]] = {name: [] for name in BOUNDARIES}
        self._scorer = Scorer(
            lexicon, replace(reader.grammar, rules={}, fillers=[], boundaries=boundaries)
        )

    def __call__(self, messages: Messages) -> np.ndarray:
        counts = np.zeros((len(messages), len(self.kinds)))
        found = self._scorer(messages.texts)
        np.add.at(counts, (found.texts, found.weights.astype(int) - 1), 1)
        lengths = np.array([text.count(" ") + 1 for text in messages.texts])
        return np.hstack([counts, counts / lengths[:, None]])
