"""The Model: everything that a component scores with, and its stored form."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from .errors import PolarityError, check_format_version
from .lexicon import Entry, Lexicon
from .scoring.calibration import Calibration, calibration_from, default_calibration
from .scoring.context import Context
from .scoring.grammar import Grammar
from .scoring.overrides import Change, apply_overrides
from .scoring.scorer import Scorer
from .scoring.tables import Tables

FORMAT_VERSION = 2


# Not a dataclass, which spaCy's config validation would turn into a dict.
class Model:
    """A language's lexicon, rules and learned context. It never changes, so it can be shared.

    grammar: The shifters and their multipliers, and the language's spellings.
    context: Rescales the terms and finds others. None scores with the lexicon and rules alone.
    calibration: The neutral band, and the confidence in each label.
    overridden: The terms and shifters that the user set, which the context leaves alone.
    attribution: What `polarity_toward` has learned, packed. A component fills in a missing one.
    """

    def __init__(
        self,
        lang: str,
        lexicon: Lexicon,
        grammar: Grammar,
        context: Context | None = None,
        calibration: Calibration | None = None,
        overridden: Iterable[str] = (),
        attribution: str | None = None,
    ) -> None:
        self.lang, self.lexicon, self.grammar, self.context = lang, lexicon, grammar, context
        self.calibration = calibration or default_calibration()
        self.overridden, self.attribution = frozenset(overridden), attribution

    def __repr__(self) -> str:
        context = "with" if self.context else "without"
        return f"<Model for {self.lang!r} of {len(self.lexicon):,} terms, {context} a context>"

    @cached_property
    def scorer(self) -> Scorer:
        return self.compile()

    def compile(self, tables: Tables | None = None) -> Scorer:
        """Make a Scorer, from ready tables if there are any."""
        lexicon = self.lexicon
        if self.context and (removed := [term for term in self.overridden if term not in lexicon]):
            # The context may not find an opinion in a removed word, so the scorer must know it.
            silent = [Entry(term, 0.0) for term in sorted(removed) if " " not in term]
            lexicon = Lexicon([*silent, *lexicon.entries])
        return Scorer(
            lexicon, self.grammar, self.context, overridden=self.overridden, tables=tables
        )

    def labels(self, scores: np.ndarray) -> np.ndarray:
        """Each score's label, and None for NaN."""
        return self.calibration.labels(np.asarray(scores, float))

    def replace(self, **parts: Any) -> "Model":
        """A copy with other values for some of the constructor's arguments."""
        return Model(**self.__getstate__() | parts)

    def with_lexicon(self, lexicon: Mapping[str, float]) -> "Model":
        """A Model that scores as this lexicon says, with the same rules and no context."""
        return Model(self.lang, Lexicon.of(lexicon), self.grammar, attribution=self.attribution)

    def without_context(self) -> "Model":
        if not self.context:
            return self
        return self.replace(context=None, calibration=None)

    def with_overrides(self, changes: Mapping[str, Change]) -> "Model":
        """Give terms a weight, a rule such as "negator", or None to remove them."""
        if not changes:
            return self
        lexicon, grammar = apply_overrides(self.lexicon, self.grammar, changes)
        overridden = self.overridden | changes.keys()
        return self.replace(lexicon=lexicon, grammar=grammar, overridden=overridden)

    def to_dict(self) -> dict[str, Any]:
        """The stored form: plain values and arrays of numbers, for msgpack."""
        return {
            "format": FORMAT_VERSION,
            "lang": self.lang,
            "lexicon": self.lexicon.to_dict(),
            "grammar": self.grammar.to_dict(),
            "context": self.context and self.context.to_dict(),
            "calibration": list(self.calibration),
            "overridden": sorted(self.overridden),
            "attribution": self.attribution,
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any], lang: str = "xx") -> "Model":
        """Open the stored form of any release. `lang` is for format 1, which named no language."""
        check_format_version("polarity model", stored.get("format"), FORMAT_VERSION)
        try:
            lexicon = Lexicon.from_dict(stored["lexicon"])
            grammar = Grammar.from_dict(stored["grammar"])
            if stored["format"] == 1:
                # The grammar had them too, and it was the grammar's that counted.
                lexicon.meta.pop("multipliers", None)
                return cls(lang, lexicon, grammar)
            context = stored["context"] and Context.from_dict(stored["context"])
            calibration = calibration_from(stored["calibration"])
            others = stored["overridden"], stored.get("attribution")
            return cls(stored["lang"], lexicon, grammar, context, calibration, *others)
        except (KeyError, TypeError) as error:
            raise PolarityError("The stored polarity model is damaged. Save it again.") from error

    def __getstate__(self) -> dict[str, Any]:
        # The scorer and its caches are quicker to rebuild than to send.
        return {name: value for name, value in vars(self).items() if name != "scorer"}
