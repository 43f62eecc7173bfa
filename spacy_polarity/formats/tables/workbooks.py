"""Finding and reading the table in an xlsx workbook."""

import zipfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from functools import cache, partial
from itertools import islice
from typing import IO, Any

from ...errors import PolarityError, import_extra
from ..files import readable
from .cells import name_key
from .delimited import SAMPLE_ROWS, Record
from .table import Table, filled, grid_table, header_fit


def workbook_table(
    name: str, file: IO[bytes], names: Collection[str], sheet: str | None, stack: ExitStack
) -> Table:
    """names: The sheet that has a column with one of these is the one to read."""
    openpyxl = import_extra("openpyxl", "tables")
    unescape, formulas = openpyxl.utils.escape.unescape, openpyxl.worksheet.formula
    checked = partial(readable, name, "xlsx", zipfile.BadZipFile, SyntaxError)

    @cache
    def workbook(*, with_results: bool) -> Any:
        with checked():
            opened = openpyxl.load_workbook(file, read_only=True, data_only=with_results)
        stack.callback(opened.close)
        return opened

    def rows(title: str, with_results: bool) -> Iterator[Any]:
        worksheet = workbook(with_results=with_results)[title]
        worksheet.reset_dimensions()  # Some programs store a size that would cut the rows short.
        yield from worksheet.iter_rows(values_only=not with_results)

    def is_formula(cell: Any) -> bool:
        if isinstance(cell, str):
            return cell.startswith("=")
        return isinstance(cell, formulas.ArrayFormula | formulas.DataTableFormula)

    def records(title: str) -> Iterator[Record]:
        """openpyxl gives formulas or their results, so a formula starts a second pass."""
        results = enumerate(rows(title, with_results=True), 1)
        with checked():
            for number, cells in enumerate(rows(title, with_results=False), 1):
                if any(map(is_formula, cells)):
                    stored = next(row for its_number, row in results if its_number == number)
                    cells = map(_result, cells, stored)
                yield number, [unescape(it) if isinstance(it, str) else it for it in cells]

    def fit(worksheet: Any) -> tuple[bool, bool, bool]:
        head = list(islice(records(worksheet.title), SAMPLE_ROWS))
        is_used = any(filled(cells) for _, cells in head)
        has_column, has_several, _ = header_fit(head, names)
        return has_column, is_used and worksheet.sheet_state == "visible", has_several

    book = workbook(with_results=False)
    sheets = [it for it in book.worksheets if not sheet or name_key(it.title) == name_key(sheet)]
    if not sheets:
        raise PolarityError(f"{name} has no sheet {sheet!r}. Choose from {book.sheetnames}.")
    fits = {worksheet.title: fit(worksheet) for worksheet in sheets}
    alike = [title for title, (has_column, is_shown, _) in fits.items() if has_column and is_shown]
    if len(alike) > 1:
        raise PolarityError(f"{name} has such a table on the sheets {alike}. Choose one: --sheet.")
    return grid_table(name, records(max(fits, key=fits.__getitem__)), names, is_sheet=True)


def _result(cell: Any, stored: Any) -> Any:
    """A formula that was never worked out is text: pandas saves "=) nice" as one."""
    has_result = stored.value is not None or stored.data_type != "n"
    return stored.value if has_result or not isinstance(cell, str) else cell
