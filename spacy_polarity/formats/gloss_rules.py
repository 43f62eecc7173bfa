"""A language's stop words, negators and affixes for building graphs."""

import configparser
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import srsly

from ..errors import PolarityError
from .files import open_text

LANGUAGES = Path(__file__).parent.parent / "lang"


@dataclass(frozen=True)
class GlossRules:
    """lang/en/glosses.cfg explains each field."""

    stop: Sequence[str] = ()
    capitals_mark_names: bool = False
    negators: Sequence[str] = ()
    breaks: Sequence[str] = ()
    conjunctions: Mapping[str, float] | None = None
    prefixes: Sequence[str] = ()
    suffixes: Sequence[Sequence[str]] = ()
    inflections: Sequence[Sequence[str]] = ()

    def lemma(self, word: str, known: Container[str]) -> str | None:
        """The word if it is known, or else the known word that it is a regular inflection of."""
        if word in known:
            return word
        for ending, replacement in self.inflections:
            if word.endswith(ending) and (lemma := word[: -len(ending)] + replacement) in known:
                return lemma
        return None


def read_gloss_rules(rules: str | Path | None) -> GlossRules:
    """rules: A language code, the path of a file like lang/en/glosses.cfg, or None for no rules."""
    if rules is None:
        return GlossRules()
    bundled = {path.parent.name: path for path in LANGUAGES.glob("*/glosses.cfg")}
    path = bundled.get(str(rules), Path(rules))
    if not path.is_file():
        raise PolarityError(
            f"There are no gloss rules for {str(rules)!r}. Give one of {sorted(bundled)}, the path "
            "of your own file, or null."
        )
    parser = configparser.ConfigParser(interpolation=None)
    try:
        with open_text(path) as lines:
            parser.read_file(lines, str(path))
        fields = (item for section in parser.values() for item in section.items())
        return GlossRules(**{name: srsly.json_loads(value) for name, value in fields})
    except (configparser.Error, ValueError, TypeError) as error:
        raise PolarityError(
            f"The gloss rules in {str(path)!r} can't be read: {error}. Follow {bundled['en']}."
        ) from error
