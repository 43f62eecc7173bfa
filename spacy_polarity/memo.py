"""Remembering what was worked out for the words of a stream of text."""

from collections.abc import Callable
from typing import TypeVar

_Value = TypeVar("_Value")
_MAX_KEY_LENGTH = 40
_MAX_SIZE = 150_000


class _Memo(dict[str, _Value]):
    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: str) -> _Value:
        value = self._compute(key)
        if len(key) <= _MAX_KEY_LENGTH:
            if len(self) >= _MAX_SIZE:
                self.clear()
            self[key] = value
        return value


def memoized(compute: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Like `lru_cache`, but a hit is a bare dict look-up, and long strings are never kept."""
    return _Memo(compute).__getitem__
