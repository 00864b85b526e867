"""Any operation as a command."""

from argparse import Namespace
from typing import Any

from sqlmine.app.command import Command
from sqlmine.app.flags import given
from sqlmine.app.output import OutputOptions, check_destination, deliver
from sqlmine.app.progress import progress_bar
from sqlmine.app.source import SOURCE, EngineOptions, RowOptions, open_source, select_rows
from sqlmine.app.table_options import resolve_tables
from sqlmine.core.options import Options
from sqlmine.core.reading import ReadOptions

SHARED_GROUPS: dict[str, type[Options]] = {
    "Rows": RowOptions,
    "Reading files": ReadOptions,
    "Output": OutputOptions,
    "Engine": EngineOptions,
}


def operation_command(name: str, operation: Any) -> Command:
    def body(arguments: Namespace) -> None:
        options = given(arguments, operation.options)
        operation.options.parse(options)  # a mistake shows before any data is read
        rows = RowOptions.parse(given(arguments, RowOptions))
        output = OutputOptions.parse(given(arguments, OutputOptions))
        engine = EngineOptions.parse(given(arguments, EngineOptions))
        reading = given(arguments, ReadOptions)
        with open_source(arguments.source, rows, reading, engine) as warehouse:
            with progress_bar(warehouse.engine, name):
                data = select_rows(warehouse, rows)
                check_destination(data, output)
                result = operation(data, **resolve_tables(operation.options, options, data))
            deliver(result, output)

    groups = {"Options": operation.options} | SHARED_GROUPS
    return Command(name, operation.summary, SOURCE, groups, body)
