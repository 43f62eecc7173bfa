"""Users' changes to a lexicon and a grammar."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from ..errors import PolarityError
from ..lexicon import Entry, Lexicon
from .grammar import Grammar
from .senses import split_sense
from .text.spelling import Spelling

# A weight makes the term a lexicon entry, a rule's name makes it a shifter, and None removes it.
Change = float | str | None
# A plain negator or contrast word belongs to two rules.
_RULE_GROUPS = {
    "negator": ("negator", "far_negator"),
    "contrast": ("before_contrast", "after_contrast"),
}


def apply_overrides(
    lexicon: Lexicon, grammar: Grammar, overrides: Mapping[str, Change]
) -> tuple[Lexicon, Grammar]:
    """Give each term its new job in place of all that it had. The arguments stay as they are."""
    spelling = Spelling(grammar)
    if blank := [term for term in overrides if not str(term).strip()]:
        raise PolarityError(f"The override for {blank[0]!r} has no term. Remove it.")
    weights = {t: to for t, to in overrides.items() if to is not None and not isinstance(to, str)}
    added = Lexicon(weights)
    changed = set(map(spelling.words, overrides))
    old_weights = {spelling.words(term): weight for term, weight in lexicon.items()}
    stems = {words[0] for words in changed if len(words) == 1}

    def is_kept(phrase: str) -> bool:
        return spelling.words(phrase) not in changed

    def follows_stem(entry: Entry) -> bool:
        """A change to "crash" covers "crashes", but one to "interest" spares "interesting"."""
        stem = spelling.stem(entry.term, stems)
        return stem is not None and old_weights.get((stem,), 0.0) * entry.weight > 0

    def follows_word(entry: Entry) -> bool:
        """A change to "low" covers `low ~ price`."""
        sense = split_sense(entry.term)
        return sense is not None and not is_kept(sense[0])

    entries = [
        entry
        for entry in lexicon.entries
        if is_kept(entry.term) and not follows_stem(entry) and not follows_word(entry)
    ]
    if names := grammar.names:
        # Users give weights to brands, so a capital must not hide these terms.
        never = [*names.get("never", ()), *map(str.lower, added)]
        grammar = replace(grammar, names=names | {"never": never})
    grammar = _changed_grammar(grammar, overrides, is_kept)
    return Lexicon(
        entries + [entry._replace(pinned=True) for entry in added.entries], lexicon.meta
    ), grammar


def _changed_grammar(
    grammar: Grammar, overrides: Mapping[str, Change], is_kept: Callable[[str], bool]
) -> Grammar:
    def kept(phrases: Iterable[str]) -> list[str]:
        return list(filter(is_kept, phrases))

    rules = {
        name: replace(rule, words=tuple(kept(rule.words))) for name, rule in grammar.rules.items()
    }
    for term, change in overrides.items():
        if isinstance(change, str):
            for name in _RULE_GROUPS.get(change, (change,)):
                if name not in rules:
                    raise PolarityError(
                        f"{term!r} is set to {change!r}. Give it a number, None to remove it, or "
                        f"one of these rules: {', '.join(dict.fromkeys([*_RULE_GROUPS, *rules]))}."
                    )
                rules[name] = replace(rules[name], words=(*rules[name].words, term))
    return replace(
        grammar,
        rules=rules,
        fillers=kept(grammar.fillers),
        # A removed word must not come back as an inflection of another.
        uninflected=[*grammar.uninflected, *map(str.lower, overrides)],
    )
