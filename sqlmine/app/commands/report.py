"""`sqlmine report`."""

from argparse import Namespace
from pathlib import Path

from sqlmine.app.command import command
from sqlmine.app.flags import given
from sqlmine.app.output import tell
from sqlmine.app.progress import progress_bar
from sqlmine.app.report.overview import ReportOptions, write_report
from sqlmine.app.source import SOURCE, EngineOptions, RowOptions, open_source, select_rows
from sqlmine.core.options import Options, option
from sqlmine.core.reading import ReadOptions
from sqlmine.engines.spark_sessions import is_address


class PageOptions(Options):
    output: str = option("report.html", "The .html file to write.")


@command(
    SOURCE,
    {
        "Options": ReportOptions,
        "Rows": RowOptions,
        "Reading files": ReadOptions,
        "Output": PageOptions,
        "Engine": EngineOptions,
    },
)
def report(arguments: Namespace) -> None:
    """Describe a table on one HTML page that works offline.

    The page has distributions, correlations, a characterization and, given baskets, rules.

    Examples:
        sqlmine report shop.duckdb --table customers
        sqlmine report shop.duckdb --table sales --basket invoice --item product -o sales.html
    """
    options = ReportOptions.parse(given(arguments, ReportOptions))
    rows = RowOptions.parse(given(arguments, RowOptions))
    engine = EngineOptions.parse(given(arguments, EngineOptions))
    path = PageOptions.parse(given(arguments, PageOptions)).output
    # The page is passed around, and a Spark address may hold a token.
    source = "Spark" if is_address(arguments.source) else Path(arguments.source).absolute().name
    origin = {"Source": source, "Query": rows.sql, "Where": rows.where}
    facts = {name: value for name, value in origin.items() if value}
    with (
        open_source(arguments.source, rows, given(arguments, ReadOptions), engine) as warehouse,
        progress_bar(warehouse.engine, "report"),
    ):
        write_report(select_rows(warehouse, rows), path, options, rows.table or source, facts)
    tell(f"Wrote {path}.")
