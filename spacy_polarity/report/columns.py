"""The columns that a report breaks its texts down by: groups, and periods of time."""

import unicodedata
from array import array
from typing import Any, NamedTuple

import numpy as np

from ..errors import PolarityError
from ..formats.tables.cells import is_blank

# The most days that each period is chosen for, and how NumPy counts it: a unit and a multiple.
PERIODS = {
    "day": (31, "D", 1),
    "week": (120, "D", 7),
    "month": (5 * 366, "M", 1),
    "quarter": (15 * 366, "M", 3),
    "year": (np.inf, "Y", 1),
}
EMPTY, OTHERS = "(empty)", "(all others)"
# Groups after these many are pooled.
_MAX_GROUPS = 20_000
_MAX_NAME = 80
# NumPy counts days from a Thursday, and a week starts on Monday.
_DAYS_SINCE_MONDAY = 3


class Groups:
    """Numbers a column's cells. Those that are one name, however it was typed, are one group."""

    def __init__(self, column: str) -> None:
        self.column = column
        self.names: list[str] = []
        self._numbers: dict[str, int] = {}
        self._codes = array("i")

    def add(self, cell: Any) -> None:
        if isinstance(cell, float) and cell.is_integer():
            cell = int(cell)
        name = EMPTY if is_blank(cell) else " ".join(str(cell).split()).removesuffix(" 00:00:00")
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        if key not in self._numbers and len(self.names) >= _MAX_GROUPS:
            name = key = OTHERS
        if key not in self._numbers:
            self._numbers[key] = len(self.names)
            self.names.append(name[:_MAX_NAME])
        self._codes.append(self._numbers[key])

    @property
    def codes(self) -> np.ndarray:
        return np.asarray(self._codes)


class Periods(NamedTuple):
    """The periods that have texts, in order.

    codes: The period of each row, or -1 if it has no date.
    steps: Each period's number in the calendar, so that a gap shows.
    starts: Each period's first day.
    """

    unit: str
    codes: np.ndarray
    steps: np.ndarray
    starts: list[Any]

    def key(self, period: int) -> str:
        """A name that sorts: 2025-12-31, 2025-W49, 2025-12, 2025-Q4 or 2025."""
        day = self.starts[period]
        if self.unit == "week":
            return "{}-W{:02}".format(*day.isocalendar())
        if self.unit == "quarter":
            return f"{day.year}-Q{day.month // 3 + 1}"
        return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[self.unit]]

    def name(self, period: int) -> str:
        """As a sentence would have it."""
        day = self.starts[period]
        month = f"{day:%B} {day.year}"
        return {
            "day": f"{day.day} {month}",
            "week": f"the week of {day.day} {month}",
            "month": month,
            "quarter": f"Q{day.month // 3 + 1} {day.year}",
            "year": str(day.year),
        }[self.unit]


def check_period(unit: str | None) -> str | None:
    if unit and unit.lower() not in PERIODS:
        raise PolarityError(f"--period is {unit!r}. Choose from {', '.join(PERIODS)}.")
    return unit and unit.lower()


def into_periods(days: np.ndarray, unit: str | None = None) -> Periods:
    """days: A datetime64 for each row, or NaT."""
    is_dated = ~np.isnat(days)
    known = days[is_dated]
    unit = unit or _sensible_period(known)
    _, step, size = PERIODS[unit]
    shift = _DAYS_SINCE_MONDAY * (unit == "week")
    numbers = (known.astype(f"datetime64[{step}]").astype(int) + shift) // size
    steps, places = np.unique(numbers, return_inverse=True)
    codes = np.full(len(days), -1, np.int32)
    codes[is_dated] = places
    starts = (steps * size - shift).astype(f"datetime64[{step}]").astype("datetime64[D]")
    return Periods(unit, codes, steps, starts.tolist())


def _sensible_period(days: np.ndarray) -> str:
    """By the span of the dates, but no finer than they are written."""
    if not days.size:
        return "month"
    if (days == days.astype("datetime64[Y]")).all():
        return "year"
    # A few mistyped years must not turn months into years.
    first, last = np.percentile(days.astype(int), [1, 99], method="nearest")
    unit = next(unit for unit, (most, _, _) in PERIODS.items() if last - first <= most)
    is_monthly = (days == days.astype("datetime64[M]")).all()
    return "month" if is_monthly and unit in ("day", "week") else unit
