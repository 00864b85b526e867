"""Where a command's result goes: rows to a file or standard output, all else to standard error."""

import io
import sys
from typing import Literal, Self

from pydantic import model_validator

from sqlmine.app.progress import progress_bar
from sqlmine.core.display import as_lines, as_text, inert
from sqlmine.core.options import Options, option
from sqlmine.core.table import Table
from sqlmine.core.writing import check_output, write_stream

TERMINAL_ROWS = 30
_HOW_TO_GET_ALL = "Use --format table, csv or json, or -o FILE, to get everything."


class OutputOptions(Options):
    output: str | None = option(
        None, "Write to this file: .parquet, .csv, .tsv, .json, .jsonl, .xlsx or .duckdb."
    )
    output_table: str | None = option(None, "The table to create, if the output is a DuckDB file.")
    overwrite: bool = option(False, "Replace that table if it exists.")
    format: Literal["table", "csv", "json"] | None = option(
        None, "Print every row in this form. By default, a table, shortened only on a terminal."
    )
    escape_formulas: bool = option(
        True, "In CSV, put an apostrophe before text that a spreadsheet would run."
    )
    explain: bool = option(False, "Print the SQL that ran, with its times, to standard error.")

    @model_validator(mode="after")
    def _one_destination(self) -> Self:
        if self.output is not None and self.format:
            raise ValueError("--format is for standard output. With -o, the suffix sets the format")
        if self.output is None and (self.output_table is not None or self.overwrite):
            raise ValueError("--output-table and --overwrite need -o with a DuckDB file")
        return self


def check_destination(data: Table | None, output: OutputOptions) -> None:
    """Refuse an output that cannot be written, before any work is spent on it."""
    if output.output is not None:
        check_output(
            output.output, table=output.output_table, overwrite=output.overwrite, source=data
        )


def deliver(result: Table, output: OutputOptions) -> None:
    if output.explain:
        tell(*result.explain().split("\n"))
    try:
        if output.output is None:
            _print(result, output)
        else:
            _write(result, output.output, output)
    finally:  # a reader that stops early still learns of rows that were left out
        tell(*(f"note: {note}" for note in result.info["notes"]))


def tell(*lines: str) -> None:
    for line in lines:
        print(inert(line), file=sys.stderr)


def _write(result: Table, path: str, output: OutputOptions) -> None:
    with progress_bar(result.warehouse.engine, f"writing {inert(path)}"):
        result.write(
            path,
            table=output.output_table,
            overwrite=output.overwrite,
            escape_formulas=output.escape_formulas,
        )
    if sys.stderr.isatty():
        rows = result.relation.rows
        tell(f"Wrote {path}" + ("." if rows is None else f" ({rows:,} row{'s' * (rows != 1)})."))


def _print(result: Table, output: OutputOptions) -> None:
    on_terminal = sys.stdout.isatty()
    if output.format in ("csv", "json"):
        stream = _Terminal() if on_terminal else sys.stdout.buffer
        write_stream(result, stream, output.format, escape_formulas=output.escape_formulas)
    elif on_terminal and not output.format:
        print(as_text(result, rows=TERMINAL_ROWS, hint=_HOW_TO_GET_ALL))
    else:
        sys.stdout.writelines(f"{line}\n" for line in as_lines(result))
    sys.stdout.flush()


class _Terminal(io.StringIO):
    """Standard output, with every control character but the line end spelt out."""

    def write(self, text: str) -> int:
        return sys.stdout.write("\n".join(map(inert, text.split("\n"))))
