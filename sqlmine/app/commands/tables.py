"""`sqlmine tables`."""

from argparse import Namespace
from dataclasses import replace

import pyarrow as pa

from sqlmine.app.command import command
from sqlmine.app.flags import given
from sqlmine.app.output import OutputOptions, deliver
from sqlmine.app.source import SOURCE, EngineOptions, RowOptions, open_source
from sqlmine.core.reading import ReadOptions
from sqlmine.core.table import Table
from sqlmine.errors import InputError

_SCHEMA = pa.schema({"table": pa.string(), "rows": pa.int64(), "columns": pa.list_(pa.string())})


@command(SOURCE, {"Reading files": ReadOptions, "Output": OutputOptions})
def tables(arguments: Namespace) -> None:
    """List the tables and views of a source, with their sizes and columns.

    Examples:
        sqlmine tables shop.duckdb
    """
    output = OutputOptions.parse(given(arguments, OutputOptions))
    reading = given(arguments, ReadOptions)
    with open_source(arguments.source, RowOptions(), reading, EngineOptions()) as warehouse:
        rows, notes, inputs = [], [], warehouse.sql("select 1").relation.inputs
        for name in warehouse.tables():
            try:
                table = warehouse.table(name)
                inputs |= table.relation.inputs
                columns = [column.name for column in table.columns]
                rows.append({"table": name, "rows": len(table), "columns": columns})
            except InputError as error:
                rows.append({"table": name})
                notes.append(f"{name!r} cannot be read: {error}")
        listing = warehouse.adopt(pa.Table.from_pylist(rows, _SCHEMA)).relation
        deliver(Table(warehouse, replace(listing, inputs=inputs), info={"notes": notes}), output)
