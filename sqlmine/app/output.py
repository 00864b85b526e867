"""Where a command's result goes: rows to a file or standard output, all else to standard error."""

import io
import sys
from typing import Literal, Self

from pydantic import model_validator

from sqlmine.app import charts
from sqlmine.app.progress import progress_bar
from sqlmine.core.display import as_lines, as_text, inert
from sqlmine.core.options import Options, option
from sqlmine.core.table import Table
from sqlmine.core.writing import check_output, prepare, write_stream
from sqlmine.engines.base import FileWriter
from sqlmine.errors import InputError, RunError

TERMINAL_ROWS = 30
_HOW_TO_GET_ALL = "Use --format table, csv or json, or -o FILE, to get everything."


class OutputOptions(Options):
    output: str | None = option(
        None, "Write to this file: .parquet, .csv, .tsv, .json, .jsonl, .xlsx or .duckdb."
    )
    output_table: str | None = option(
        None, "The table to create in a DuckDB file, or without -o in Spark's catalog."
    )
    overwrite: bool = option(False, "Replace that table if it exists.")
    format: Literal["table", "csv", "json"] | None = option(
        None, "Print every row in this form. By default, a table, shortened only on a terminal."
    )
    escape_formulas: bool = option(
        True, "In CSV, put an apostrophe before text that a spreadsheet would run."
    )
    plot: str | None = option(None, "Also draw the result in this file: .html, .png or .svg.")
    plot_kind: str | None = option(None, "Which chart to draw, such as network for rules.")
    explain: bool = option(False, "Print the SQL that ran, with its times, to standard error.")

    @property
    def is_stored(self) -> bool:
        return self.output is not None or self.output_table is not None

    @model_validator(mode="after")
    def _one_destination(self) -> Self:
        if self.output is not None and self.format:
            raise ValueError("--format is for standard output. With -o, the suffix sets the format")
        if self.output_table is not None and self.format:
            raise ValueError("--format is for standard output, and --output-table writes a table")
        if self.overwrite and not self.is_stored:
            raise ValueError("--overwrite goes with --output-table")
        if self.plot_kind is not None and self.plot is None:
            raise ValueError("--plot-kind goes with --plot")
        return self


def check_destination(data: Table | None, output: OutputOptions) -> None:
    """Refuse an output that cannot be written, before any work is spent on it."""
    if output.plot is not None:
        charts.check_path(output.plot, data.relation.inputs if data is not None else ())
    if data is None:
        if output.output is not None:
            check_output(output.output, table=output.output_table, overwrite=output.overwrite)
    elif output.is_stored:
        _require_file(data, output)
        prepare(data, output.output, table=output.output_table, overwrite=output.overwrite)


def check_chart(result: Table, output: OutputOptions) -> None:
    """Refuse a chart that the result does not have, before anything is written."""
    if output.plot is not None:
        charts.choose(result, output.plot_kind)


def deliver(result: Table, output: OutputOptions) -> None:
    if output.plot is not None:
        result.plot(output.plot_kind).save(output.plot)
    if output.explain:
        tell(*result.explain().split("\n"))
    try:
        (_write if output.is_stored else _print)(result, output)
    finally:  # a reader that stops early still learns of rows that were left out
        tell(*(f"note: {note}" for note in result.info["notes"]))
    if failure := result.info.get("failed"):  # a data check that did not hold
        raise RunError(failure)


def tell(*lines: str) -> None:
    for line in lines:
        print(inert(line), file=sys.stderr)


def _require_file(rows: Table, output: OutputOptions) -> None:
    if output.output is None and isinstance(rows.warehouse.engine, FileWriter):
        raise InputError("Except on Spark, you need -o with a DuckDB file for --output-table.")


def _write(result: Table, output: OutputOptions) -> None:
    _require_file(result, output)
    path = output.output or output.output_table or ""
    with progress_bar(result.warehouse.engine, f"writing {inert(path)}"):
        result.write(
            output.output,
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
