"""Small operations for testing the command line. As a script, this is `sqlmine` with them."""

import sys

import pyarrow as pa

from sqlmine.app.main import main
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Options, TableOption, option
from sqlmine.core.table import Table
from sqlmine.registry import OPERATIONS


class EchoOptions(Options):
    instead: TableOption = option(None, "Give this table instead.")
    fail: bool = option(False, "Fail as a bug would.")


@operation
def echo(run: Run, options: EchoOptions) -> Table:
    """Give the data back."""
    if options.fail:
        raise KeyError("a bug")
    run.note("Nothing was changed.")
    rows = run.data if options.instead is None else run.table(options.instead)
    return run.result(rows.relation, rows.order)


@operation
def spin_forever(run: Run, options: Options) -> Table:
    """Keep the engine busy."""
    run.progress("level [bold]2")
    print("started", flush=True)
    run.data.warehouse.register("numbers", pa.table({"n": pa.arange(0, 1_000_000)}))
    endless = run.data.warehouse.sql("select sum(hash(a, b)) from numbers a, numbers b")
    return run.result(run.materialize(endless.relation, "spin"), [])


if __name__ == "__main__":
    OPERATIONS.update(echo="__main__", spin_forever="__main__")
    sys.exit(main())
