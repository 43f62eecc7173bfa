"""Files of overrides: a term in each row, with a weight, the name of a rule, or "remove"."""

import math
from pathlib import Path

from ..errors import PolarityError
from .files import open_text, read_lines
from .tables.cells import name_key, to_number
from .tables.delimited import Record, read_records
from .tables.table import filled

_HEADER = ("term", "change")


def read_overrides(path: str | Path) -> dict[str, float | str | None]:
    def fit(records: list[Record]) -> tuple[int]:
        return (sum(filled(cells) == 2 for _, cells in records),)

    with open_text(path, newline="") as file:
        records = [
            (number, [cell.strip() for cell in cells])
            for number, cells in read_records(read_lines(file), str(path), fit, "\t")
            if filled(cells) and not cells[0].startswith("# ")
        ]
    # A header is optional. Whatever stands above one is a title.
    headers = [i for i, (_, cells) in enumerate(records) if (*map(name_key, cells[:2]),) == _HEADER]
    overrides: dict[str, float | str | None] = {}
    for number, cells in records[headers[0] + 1 if headers else 0 :]:
        if filled(cells) != 2 or not all(cells[:2]):
            raise PolarityError(
                f"{path}, line {number}: {cells} is not a term and a change. Give a term, a tab, "
                'and a number, the name of a rule or "remove".'
            )
        term, cell = cells[:2]
        weight = to_number(cell)
        if weight is not None and not math.isfinite(weight):
            raise PolarityError(
                f"{path}, line {number}: give {term!r} a finite weight, not {cell}."
            )
        job = None if cell.lower() == "remove" else cell.lower()
        overrides[term] = job if weight is None else weight
    return overrides
