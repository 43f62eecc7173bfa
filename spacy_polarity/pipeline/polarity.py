"""The `polarity` component."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import PolarityError, check_format_version
from ..evaluation.sentences import evaluate_scores
from ..formats.files import existing_path, write_whole
from ..formats.overrides import read_overrides
from ..lang import bundled_grammar, bundled_lexicon
from ..lexicon import Lexicon, unpack
from ..scoring.aggregate import LABELS
from ..scoring.explanation import Findings, Term, find_terms
from ..scoring.grammar import Grammar
from ..scoring.overrides import Change, apply_overrides
from ..scoring.scorer import Scorer
from ..scoring.streams import in_batches, stream_scores
from .annotations import annotate, doc_score
from .batch_pipe import BatchPipe

FORMAT_VERSION = 1
_STATE_FILE = "polarity.msgpack"


class Polarity(BatchPipe):
    """Scores tokens, spans and Docs with a lexicon.

    overrides: [term, change] pairs for the bundled lexicon or the one given to `initialize`.
    """

    def __init__(
        self,
        lang: str,
        name: str = "polarity",
        *,
        overrides: Sequence[Sequence[Any]] = (),
        scorer: Callable | None = None,
    ) -> None:
        self.lang = lang
        self.name = name
        self.scorer = scorer
        for pair in overrides:
            if not isinstance(pair, list | tuple) or len(pair) != 2:
                raise PolarityError(f'The override {pair!r} is not a pair such as ["sick", 0.6].')
        self._configured_overrides: dict[str, Change] = {it[0]: it[1] for it in overrides}
        # The bundled files load at first use: a saved or trained pipeline never needs them.
        self._lexicon: Lexicon | None = None
        self._grammar: Grammar | None = None

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is None:
            self.initialize(lexicon=bundled_lexicon(self.lang))
            assert self._lexicon is not None
        return self._lexicon

    @lexicon.setter
    def lexicon(self, lexicon: Mapping[str, float]) -> None:
        self._set(lexicon if isinstance(lexicon, Lexicon) else Lexicon(lexicon), self._grammar)

    @property
    def grammar(self) -> Grammar:
        if self._grammar is None:
            self._grammar = bundled_grammar(self.lang)
        return self._grammar

    @grammar.setter
    def grammar(self, grammar: Grammar) -> None:
        self._set(self._lexicon, grammar)

    @cached_property
    def text_scorer(self) -> Scorer:
        """The compiled lexicon and grammar. (`scorer` is spaCy's name for the evaluation.)"""
        return Scorer(self.lexicon, self.grammar)

    def _set(self, lexicon: Lexicon | None, grammar: Grammar | None) -> None:
        self._lexicon, self._grammar = lexicon, grammar
        vars(self).pop("text_scorer", None)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        # Without `Lexicon` here, spaCy's validation would turn one into a plain dict.
        lexicon: Lexicon | Mapping[str, float] | None = None,
        overrides: str | None = None,
    ) -> None:
        """Take a trained lexicon, and the path of a file of overrides. Both are optional."""
        if lexicon is not None:
            self.lexicon = lexicon
            multipliers = self.lexicon.meta.get("multipliers", {})
            self.grammar = self.grammar.with_multipliers(multipliers)
            self.override(self._configured_overrides)
        if overrides is not None:
            self.override(overrides)

    def override(self, changes: Mapping[str, Change] | str | Path) -> None:
        """Give terms a weight, a rule such as "negator", or None to remove them.

        changes: A mapping, or the path of a table with a term and a change in each row.
        """
        if not isinstance(changes, Mapping):
            changes = read_overrides(changes)
        if changes:
            self._set(*apply_overrides(self.lexicon, self.grammar, changes))

    def _annotate(self, docs: list[Doc]) -> None:
        for found, doc in zip(self._find_terms([doc.text for doc in docs]), docs):
            annotate(doc, found)

    def _find_terms(self, texts: Iterable[Any]) -> Iterator[tuple]:
        for batch, _ in in_batches(texts):
            yield from find_terms(self.text_scorer, batch)

    def score_texts(self, texts: Iterable[Any]) -> np.ndarray:
        """The score of each string, as its Doc would have it. A missing value gives NaN."""
        return np.concatenate([np.empty(0), *stream_scores(self.text_scorer, texts)])

    def stream_scores(self, texts: Iterable[Any]) -> Iterator[float]:
        """`score_texts` for a stream that may never end."""
        for scores in stream_scores(self.text_scorer, texts):
            yield from scores.tolist()

    def explain_texts(self, texts: Iterable[Any]) -> Iterator[list[Term]]:
        """The `polarity_explanation` of each string. A missing value gives an empty one."""
        return (Findings(*found[1:]).explain() for found in self._find_terms(texts))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        lexicon, grammar = self.lexicon.to_dict(), self.grammar.to_dict()
        return srsly.msgpack_dumps(
            {"format": FORMAT_VERSION, "lexicon": lexicon, "grammar": grammar}
        )

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Polarity":
        stored = unpack("polarity component", data)
        check_format_version("polarity component", stored.get("format"), FORMAT_VERSION)
        self._set(Lexicon.from_dict(stored["lexicon"]), Grammar.from_dict(stored["grammar"]))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        with write_whole(Path(path) / _STATE_FILE) as scratch:
            scratch.write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Polarity":
        return self.from_bytes(existing_path(Path(path) / _STATE_FILE).read_bytes())

    def __reduce__(self) -> tuple:
        # The compiled tables and their caches are quicker to rebuild than to send.
        state = {key: value for key, value in vars(self).items() if key != "text_scorer"}
        return type(self), (self.lang,), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


def score_examples(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    """The metrics for `spacy evaluate`. The gold label is the highest of the reference's `cats`."""
    scores, labels = [], []
    for example in examples:
        # Categories that are not polarities belong to another component.
        cats = {key.lower(): value for key, value in example.reference.cats.items()}
        gold = max(LABELS, key=lambda label: cats.get(label, 0))
        if cats.get(gold):
            scores.append(doc_score(example.predicted))
            labels.append(gold)
    if not labels:
        return {}
    return {f"polarity_{name}": value for name, value in evaluate_scores(scores, labels).items()}
