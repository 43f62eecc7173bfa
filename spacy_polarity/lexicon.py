"""The Lexicon and its stored form."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import srsly

from .errors import PolarityError, check_format_version

FORMAT_VERSION = 2


class Entry(NamedTuple):
    """One line of a lexicon.

    term: A word, a phrase or a symbol.
    weight: About 0.3 for mild praise and 1 for the strongest; below 0 for blame.
    pos: A universal part of speech such as "ADJ", if the weight holds for that one alone.
    confidence: From 0 to 1, where the method that made the entry gives one.
    negated: The term's weight under negation, where that doesn't follow from `weight`:
        "work" is neutral, and "doesn't work" is not.
    pinned: Whether fitting and adaptation must leave the entry as it is. One with a confidence of 1
        is always pinned.
    """

    term: str
    weight: float
    pos: str | None = None
    confidence: float | None = None
    negated: float | None = None
    pinned: bool = False


class Lexicon(Mapping[str, float]):
    """A read-only mapping from terms to weights.

    entries: A mapping from terms to weights, or Entry tuples. Of two entries with the same term
        and part of speech, the later one counts.
    meta: JSON-serializable facts about how the lexicon was made.
    """

    def __init__(
        self,
        entries: Mapping[str, float] | Iterable[Entry] = (),
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        if isinstance(entries, Lexicon):
            entries = entries.entries
        elif isinstance(entries, Mapping):
            entries = map(Entry, entries.keys(), entries.values())
        self.meta = dict(meta or {})
        self._entries = _keyed(entries)
        self._stored: Mapping[str, Sequence] | None = None

    @cached_property
    def _entries(self) -> dict[tuple[str, str | None], Entry]:
        """Those of a stored lexicon, which can score before they are made."""
        assert self._stored
        return _keyed(map(Entry._make, zip(*map(self._stored.__getitem__, Entry._fields))))

    @cached_property
    def _general(self) -> dict[str, Entry]:
        return _general_entries(self._entries.values())

    def __getitem__(self, term: str) -> float:
        return self._general[term].weight

    def __iter__(self) -> Iterator[str]:
        return iter(self._general)

    def __len__(self) -> int:
        return len(self._general)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} terms>"

    @property
    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    def columns(self) -> Mapping[str, Sequence]:
        """Each field of Entry, with an item for each term."""
        if self._stored and not any(self._stored["pos"]):
            return self._stored
        return _columns(list(self._general.values()))

    def entry(self, term: str, pos: str | None = None) -> Entry:
        """The term's entry for this part of speech, or else the one that holds for any."""
        return self._entries.get((term, pos)) or self._general[term]

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT_VERSION, "meta": self.meta, "columns": _columns(self.entries)}

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "Lexicon":
        """A Lexicon itself, uncopied and with its `meta`, or a new one from any other mapping."""
        return weights if isinstance(weights, Lexicon) else cls(weights)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Lexicon":
        check_format_version("lexicon", stored.get("format"), FORMAT_VERSION)
        lexicon, columns = cls((), stored["meta"]), dict(stored["columns"])
        if stored["format"] == 1:
            columns["pinned"] = [confidence == 1 for confidence in columns["confidence"]]
        if len({len(columns[name]) for name in Entry._fields}) > 1:
            raise PolarityError("The stored lexicon is damaged. Save it again.")
        lexicon._stored = columns
        del lexicon._entries
        return lexicon

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(self.to_dict())

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon":
        return cls.from_dict(unpack("lexicon", data))


def unpack(what: str, data: bytes) -> dict[str, Any]:
    try:
        return dict(srsly.msgpack_loads(data))
    except (ValueError, TypeError) as error:
        raise PolarityError(f"The stored {what} is damaged or cut short. Save it again.") from error


def _keyed(entries: Iterable[Entry]) -> dict[tuple[str, str | None], Entry]:
    return {(entry.term, entry.pos): entry for entry in map(_checked, entries)}


def _columns(entries: list[Entry]) -> dict[str, tuple]:
    return dict(zip(Entry._fields, zip(*entries) if entries else [()] * len(Entry._fields)))


def _checked(entry: Entry) -> Entry:
    """The entry with plain floats, which any serializer takes."""
    term, weight, pos, confidence, negated, pinned = entry
    # Most entries are in order already, and a lexicon has thousands.
    is_plain = type(term) is str and type(weight) is float and confidence is negated is None
    is_plain &= type(pinned) is bool
    if is_plain and math.isfinite(weight) and term.strip() and type(entry) is Entry:
        return entry
    if not isinstance(term, str) or not term.strip():
        raise PolarityError(f"The term {term!r} is not a word or phrase. Remove that entry.")
    if confidence is not None:
        confidence = _finite(term, "confidence", confidence)
        if not 0 <= confidence <= 1:
            raise PolarityError(f"The confidence of {term!r} is {confidence}. Give 0 to 1.")
    if negated is not None:
        negated = _finite(term, "negated weight", negated)
    pinned = bool(pinned) or confidence == 1
    return Entry(str(term), _finite(term, "weight", weight), pos, confidence, negated, pinned)


def _finite(term: str, field: str, value: float) -> float:
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        pass
    raise PolarityError(f"The {field} of {term!r} is {value!r}. Give it a finite number.")


def _general_entries(entries: Iterable[Entry]) -> dict[str, Entry]:
    """Each term's entry without a part of speech, or else the mean of those with one."""
    general = {}
    tagged: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.pos is None:
            general[entry.term] = entry
        else:
            tagged.setdefault(entry.term, []).append(entry)
    for term, senses in tagged.items():
        if term not in general:
            weights, confidences, negated = (
                _mean([getattr(sense, field) for sense in senses])
                for field in ("weight", "confidence", "negated")
            )
            pinned = all(sense.pinned for sense in senses)
            general[term] = Entry(term, weights or 0.0, None, confidences, negated, pinned)
    return general


def _mean(values: list[float | None]) -> float | None:
    given = [value for value in values if value is not None]
    return sum(given) / len(given) if given else None
