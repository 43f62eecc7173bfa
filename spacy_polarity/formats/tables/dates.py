"""Reading a column of dates. Times and time zones are dropped: a date counts as it is written."""

import datetime
import re
import unicodedata
from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from ...errors import PolarityError
from .cells import is_blank

ORDERS = {"dmy": "%d %m {year}", "mdy": "%m %d {year}", "ymd": "{year} %m %d"}
# More than every day of a century.
_MAX_SPELLINGS = 50_000
# A column in which this many spellings in a row are no dates is refused without reading the rest.
_MAX_UNREAD = 300
_MAX_CHARACTERS = 80
_TIME = re.compile(
    r"(?:T|(?<![\d:]))\d{1,2}(?::|h(?=\d\d))\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*[AaPp]\.?[Mm]\.?)?"
    r"(?:\s*(?:Z|UTC|GMT|[A-Z]{1,2}[SDE]T|Uhr)?(?:[+-]\d\d(?::?\d\d)?)?(?!\w))?"
)
_THREE_NUMBERS = re.compile(r"(\d{1,4})[-/. ]+(\d{1,2})[-/. ]+(\d{1,4})\.?")
_QUARTER = re.compile(r"(?i)(?:(\d{4})[-/ ]?)?Q([1-4])(?:[-/ ]?(\d{4}))?")
# Spreadsheets count days from here, and the range is 1954 to 2119.
_FIRST_SERIAL_DAY, _SERIAL_DAYS = datetime.date(1899, 12, 30), range(20_000, 80_000)
_FIRST_UNIX_DAY, _UNIX_SECONDS = datetime.date(1970, 1, 1), (3e8, 5e9)


class DateColumn:
    """Takes a column's cells one by one, since only all of them can tell the day from the month.

    order: One of ORDERS, for dates written in numbers alone.
    languages: Those in which months may be named.
    unread: Once `days` has run, the spellings that are no dates.
    """

    def __init__(self, name: str, order: str | None, languages: Sequence[str]) -> None:
        self.name, self._order = name, order and order.lower()
        if self._order and self._order not in ORDERS:
            raise PolarityError(f"--date-order is {order!r}. Choose from {', '.join(ORDERS)}.")
        self._languages = tuple(sorted(languages, key=lambda lang: lang != "en"))
        self._spellings: dict[str, int] = {"": 0}
        self._codes = array("i")
        self.unread: list[str] = []

    def add(self, cell: Any) -> None:
        self._codes.append(self._spellings.setdefault(_spelling(cell), len(self._spellings)))
        if len(self._spellings) > _MAX_SPELLINGS:
            raise self._refusal(str(cell))

    def days(self) -> np.ndarray:
        """The datetime64 of each cell, or NaT."""
        spellings = list(self._spellings)[1:]
        numeric = self._read_numeric(spellings)
        days: list[datetime.date | None] = [None]
        for spelling in spellings:
            day = numeric[spelling] if spelling in numeric else self._read(spelling)
            days.append(day)
            if day is None:
                self.unread.append(spelling)
                if len(self.unread) > max(_MAX_UNREAD, len(days) / 2):
                    raise self._refusal(self.unread[0])
        if self._codes and not any(days):
            raise self._refusal(next(iter(self.unread), ""))
        return np.array(days, "datetime64[D]")[np.asarray(self._codes, np.intp)]

    def _refusal(self, example: str) -> PolarityError:
        fault = f"has cells such as {example[:40]!r}, which are not dates"
        return PolarityError(
            f"The column {self.name!r} {fault if example else 'is empty'}. "
            "Name a column of dates that have a year, such as 2025-12-31 or 31 December 2025."
        )

    def _read_numeric(self, spellings: list[str]) -> dict[str, datetime.date | None]:
        """The dates of three numbers that don't start with a whole year, all in one order."""
        matches = filter(None, map(_THREE_NUMBERS.fullmatch, spellings))
        numbers = {match[0]: match.groups() for match in matches if len(match[1]) <= 2}
        readings = {
            order: {spelling: _in_order(parts, order) for spelling, parts in numbers.items()}
            for order in ORDERS
        }
        orders = [self._order] if self._order else _likely_orders(readings)
        real = [each for each in numbers if any(readings[order][each] for order in ORDERS)]
        misfits = {
            order: next((each for each in real if not readings[order][each]), None)
            for order in orders
        }
        fitting = [order for order in orders if not misfits[order]]
        if not fitting:
            reasons = (f"{misfits[order]!r} can't be read as {order}" for order in orders)
            raise PolarityError(
                f"The dates in the column {self.name!r} are not all in one order: "
                f"{', and '.join(reasons)}. Write them as 2025-12-31"
                + (", or correct --date-order." if self._order else ".")
            )
        for each in real:
            if len({readings[order][each] for order in fitting}) > 1:
                choices = (f"--date-order {order} for {readings[order][each]}" for order in fitting)
                raise PolarityError(
                    f"The dates in the column {self.name!r} are ambiguous: they don't tell the day "
                    f"from the month. To read {each!r}, add {' or '.join(choices)}."
                )
        return readings[fitting[0]]

    def _read(self, spelling: str) -> datetime.date | None:
        with suppress(ValueError, OverflowError):
            if match := _THREE_NUMBERS.fullmatch(spelling):
                return _in_order(match.groups(), "ymd")
            if spelling.isdigit():
                return _from_number(int(spelling))
            if match := _QUARTER.fullmatch(spelling):
                return datetime.date(int(match[1] or match[3] or 0), 3 * int(match[2]) - 2, 1)
            moment = _parser(self._languages).get_date_data(spelling).date_obj
            return moment and moment.date()
        return None


def _spelling(cell: Any) -> str:
    """A cell without its time, so that a column has few spellings to read."""
    if isinstance(cell, datetime.date):
        return cell.isoformat()[:10]
    if is_blank(cell):
        return ""
    text = unicodedata.normalize("NFKC", str(cell)[:_MAX_CHARACTERS]).strip(" '")
    if not text.isascii():
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), re.sub("[\u200e\u200f]", "", text))
    if match := re.fullmatch(r"(\d{5,}|\d{4}(?=[.,]0$))(?:[.,]\d+)?", text):
        return _from_timestamp(match[1])
    return " ".join(_TIME.sub(" ", text).split()).strip(" ,-").removesuffix(" at")


def _from_timestamp(digits: str) -> str:
    """The day of a Unix time, in any unit from seconds to nanoseconds. Other numbers stay."""
    if len(digits) == len("20251231235959"):
        return digits[:8]
    for unit in (1, 10**3, 10**6, 10**9):
        if _UNIX_SECONDS[0] <= int(digits) // unit < _UNIX_SECONDS[1]:
            return str(_FIRST_UNIX_DAY + datetime.timedelta(seconds=int(digits) // unit))
    return digits


def _from_number(number: int) -> datetime.date | None:
    """A spreadsheet's day, or else 2025, 202512 or 20251231."""
    if number in _SERIAL_DAYS:
        return _FIRST_SERIAL_DAY + datetime.timedelta(number)
    layout = {4: "%Y", 6: "%Y%m", 8: "%Y%m%d"}.get(len(str(number)))
    if layout and str(number).startswith(("19", "20")):
        return datetime.datetime.strptime(str(number), layout).date()
    return None


def _in_order(parts: Sequence[str], order: str) -> datetime.date | None:
    layout = ORDERS[order].format(year="%Y" if len(parts[order.index("y")]) == 4 else "%y")
    try:
        return datetime.datetime.strptime(" ".join(parts), layout).date()
    except ValueError:
        return None


def _likely_orders(readings: dict[str, dict[str, datetime.date | None]]) -> list[str]:
    """Any 14/03/25 could be in 2014, so the year may come first only if that spans fewer years."""
    spans = {
        order: len({day.year for day in days.values() if day}) for order, days in readings.items()
    }
    others = max(spans["dmy"], spans["mdy"])
    return list(ORDERS) if spans["ymd"] and not 0 < others <= spans["ymd"] else ["dmy", "mdy"]


@cache
def _parser(languages: tuple[str, ...]) -> Any:
    from dateparser.date import DateDataParser

    # Nothing may be filled in from today's date, which is not the day of the export.
    settings: Any = {
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["month", "year"],
        "PREFER_DAY_OF_MONTH": "first",
        "DATE_ORDER": "DMY",
    }
    return DateDataParser(languages=list(languages), settings=settings)
