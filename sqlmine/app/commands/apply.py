"""`sqlmine apply`."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from sqlmine.app.command import command
from sqlmine.app.flags import flag, given
from sqlmine.app.output import OutputOptions, check_destination, deliver
from sqlmine.app.progress import progress_bar
from sqlmine.app.source import SOURCE, EngineOptions, RowOptions, open_source, select_rows
from sqlmine.core.display import inert
from sqlmine.core.model import Dialect, Model
from sqlmine.core.model_files import load
from sqlmine.core.options import Options, option
from sqlmine.core.reading import ReadOptions
from sqlmine.errors import InputError


class ExportOptions(Options):
    to_sql: Dialect | None = option(
        None, "Read no data, and print a SELECT in this dialect for the table named by --table."
    )


_ARGUMENTS = {
    "MODEL": "A file written by --save-model or model.save.",
    "[SOURCE]": SOURCE["SOURCE"],
}
_GROUPS: dict[str, type[Options]] = {
    "Options": ExportOptions,
    "Rows": RowOptions,
    "Reading files": ReadOptions,
    "Output": OutputOptions,
    "Engine": EngineOptions,
}


@command(_ARGUMENTS, _GROUPS)
def apply(arguments: Namespace) -> None:
    """Apply a saved model to data, or print it as SQL.

    Examples:
        sqlmine derive shop.duckdb --table customers --expressions "k=age*2" --save-model m.json
        sqlmine apply m.json shop.duckdb --table customers -o prepared.parquet
        sqlmine apply m.json --to-sql postgres --table crm.customers
    """
    dialect = ExportOptions.parse(given(arguments, ExportOptions)).to_sql
    rows = RowOptions.parse(given(arguments, RowOptions))
    model = load(arguments.model)
    if not isinstance(model, Model):
        raise InputError(f"{arguments.model!r} is not a model that can be applied.")
    if dialect:
        _print_sql(model, dialect, rows, arguments)
        return
    if arguments.source is None:
        raise InputError("Name the SOURCE to apply the model to, or print it with --to-sql.")
    output = OutputOptions.parse(given(arguments, OutputOptions))
    engine = EngineOptions.parse(given(arguments, EngineOptions))
    with open_source(arguments.source, rows, given(arguments, ReadOptions), engine) as warehouse:
        with progress_bar(warehouse.engine, "apply"):
            data = select_rows(warehouse, rows)
            model_file = Path(arguments.model).expanduser().resolve()
            data.relation = replace(data.relation, inputs=data.relation.inputs | {model_file})
            check_destination(data, output)
            result = model.apply(data)
        deliver(result, output)


def _print_sql(model: Model, dialect: str, rows: RowOptions, arguments: Namespace) -> None:
    typed = [name for options in _GROUPS.values() for name in given(arguments, options)]
    unused = [flag(name) for name in typed if name not in ("to_sql", "table")]
    if arguments.source is not None or unused:
        raise InputError(f"--to-sql only prints SQL. Leave out {[*unused, 'SOURCE'][0]}.")
    if rows.table is None:
        raise InputError("--to-sql needs --table: the name that the SELECT reads from.")
    sql = model.to_sql(rows.table, dialect)
    print("\n".join(map(inert, sql.split("\n"))) if sys.stdout.isatty() else sql)
