"""One sheet of a workbook, as the cells that its CSV would hold, but with numbers in full."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.core.reading.layout import HEAD_ROWS, TAIL_ROWS, Row, find_layout, footer_rows
from sqlmine.core.reading.options import ReadOptions
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.errors import InputError, unknown


def read_excel(
    statements: Statements, file: Path, options: ReadOptions, notes: list[str]
) -> Relation:
    try:
        import fastexcel
    except ImportError:
        raise InputError("Reading xlsx needs fastexcel: pip install 'sqlmine[excel]'.") from None

    try:
        book = fastexcel.read_excel(file)
        sheet = _sheet(book, options.sheet, file, notes)
        skip = options.skip or 0
        texts = _load(book, sheet, skip_rows=0, dtypes="string").slice(skip)
        layout = find_layout(_rows(texts.slice(0, HEAD_ROWS)), options, file.name, notes)
        texts = texts.slice(layout.start)
        tail = _rows(texts.slice(max(len(texts) - TAIL_ROWS - (options.footer or 0), 0)))
        texts = texts.slice(0, len(texts) - footer_rows(tail, layout, options, file.name, notes))
        columns = texts.columns
        if len(texts):
            body = {"skip_rows": skip + layout.start, "n_rows": len(texts)}
            values = _load(book, sheet, **body).columns
            numbers = _load(book, sheet, dtypes="float", **body).columns
            columns = [
                _exact(*each, options) for each in zip(columns, values, numbers, strict=True)
            ]
    except fastexcel.FastExcelError as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{file.name} cannot be read as a workbook: {cause}") from error

    rows = statements.upload(pa.table({f"c{i}": column for i, column in enumerate(columns)}))
    names = layout.columns([i for i, cells in enumerate(columns) if cells.null_count == len(cells)])
    return statements.query("core/reading/cells", rows=rows, width=len(columns), names=names)


def _sheet(book: Any, wanted: str | int | None, file: Path, notes: list[str]) -> str:
    names: list[str] = book.sheet_names
    if wanted is None:
        sheets = (book.load_sheet(name, header_row=None, n_rows=1) for name in names)
        first = next((s.name for s in sheets if s.width and s.visible == "visible"), names[0])
        if len(names) > 1:
            notes.append(f"{file.name}: read {first!r} of the sheets {names}. Set sheet to choose.")
        return first
    by_key = {str(number): name for number, name in enumerate(names, 1)}
    if isinstance(wanted, str):
        by_key |= {name.casefold(): name for name in names}
    if str(wanted).casefold() not in by_key:
        raise unknown("sheet", str(wanted), names)
    return by_key[str(wanted).casefold()]


def _load(book: Any, sheet: str, **how: object) -> pa.RecordBatch:
    return book.load_sheet(sheet, header_row=None, schema_sample_rows=None, **how).to_arrow()


def _rows(cells: pa.RecordBatch) -> list[Row]:
    return [[(cell or "").strip() for cell in row.values()] for row in cells.to_pylist()]


def _exact(texts: pa.Array, values: pa.Array, numbers: pa.Array, options: ReadOptions) -> pa.Array:
    """As text, the reader rounds fractions and gives dates a time of day."""
    if pa.types.is_timestamp(values.type):
        return pc.replace_substring_regex(texts, " 00:00:00$", "")
    exact = numbers.cast(pa.string())
    if pa.types.is_floating(values.type):
        # With an exponent, no other column can make 1.234 look like thousands.
        exact = pc.replace_substring_regex(exact, r"^([^e]*)$", r"\1e0")
        shown = pc.floor(numbers)
    else:  # numbers among text: only those that were rounded are replaced
        is_number = pc.match_substring_regex(texts, r"^-?\d+(\.\d+)?$")
        shown = pc.if_else(is_number, texts, None).cast(pa.float64())
    if options.decimal == ",":
        exact = pc.replace_substring(exact, ".", ",")
    return pc.if_else(pc.fill_null(pc.not_equal(shown, numbers), False), exact, texts)
