"""Writes xlsx, in which text stays text and no number loses a digit."""

import datetime
import math
import tempfile
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlmine.core.table import Table
from sqlmine.core.writing.cells import cells
from sqlmine.engines.temporary import temporary_prefix
from sqlmine.errors import InputError

MAX_ROWS = 1_048_575  # below the header
MAX_COLUMNS = 16_384
MAX_CHARACTERS = 32_767
EXACT_DIGITS = 15
FIRST_DAY = datetime.date(1900, 3, 1)  # Excel counts a 29 February 1900, and nothing before 1900


def excel_library() -> Any:
    try:
        import xlsxwriter
    except ImportError:
        raise InputError("Writing xlsx needs: pip install 'sqlmine[excel]'.") from None
    return xlsxwriter


def write_excel(table: Table, path: Path) -> None:
    for what, size, limit in [
        ("rows", len(table), MAX_ROWS),
        ("columns", len(table.columns), MAX_COLUMNS),
    ]:
        if size > limit:
            raise InputError(
                f"An xlsx sheet holds {limit:,} {what}, not {size:,}. Write Parquet or CSV."
            )
    library = excel_library()
    with tempfile.TemporaryDirectory(prefix=temporary_prefix()) as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        try:
            with library.Workbook(path, options) as book:
                _fill(book, table)
        except library.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _fill(book: Any, table: Table) -> None:
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    formats = {
        datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    }
    for position, column in enumerate(table.columns):
        sheet.set_column(position, position, min(max(len(column.name) + 2, 19), 60))
        _write_text(sheet, 0, position, column.name)
    row = 0
    for batch in table.warehouse.engine.stream(cells(table).query):
        for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            row += 1
            for position, value in enumerate(values):
                if value is None or value != value:
                    continue
                if isinstance(value, bool):
                    sheet.write_boolean(row, position, value)
                elif _is_exact_number(value):
                    sheet.write_number(row, position, value)
                elif type(value) in formats and value.toordinal() >= FIRST_DAY.toordinal():
                    sheet.write_datetime(row, position, value, formats[type(value)])
                else:
                    _write_text(sheet, row, position, str(value))


def _is_exact_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int | Decimal):
        digits = f"{Decimal(value):f}".lstrip("-0.")
        return len(digits.rstrip("0").replace(".", "") if "." in digits else digits) <= EXACT_DIGITS
    return False


def _write_text(sheet: Any, row: int, position: int, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"An xlsx cell holds {MAX_CHARACTERS:,} characters, and row {row}, column "
            f"{position + 1} has {len(text):,}. Write Parquet or CSV."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and copy it into the sheet as XML.
        sheet.write_rich_string(row, position, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, position, text)
