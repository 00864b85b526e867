"""`sqlmine demo`."""

from argparse import Namespace
from pathlib import Path

from sqlmine.app.command import command
from sqlmine.app.flags import given
from sqlmine.app.output import OutputOptions, check_destination, deliver, tell
from sqlmine.app.progress import progress_bar
from sqlmine.core.options import Options, option


class DemoOptions(Options):
    scale: float = option(1.0, "The size of the warehouse, where 1 is 10,000 customers.", gt=0)


@command(
    {"[PATH]": "The DuckDB file to build. Default: shop.duckdb."},
    {"Options": DemoOptions, "Output": OutputOptions},
)
def demo(arguments: Namespace) -> None:
    """Build a sample shop warehouse and show its best association rules.

    Examples:
        sqlmine demo
        sqlmine demo big-shop.duckdb --scale 10
    """
    from sqlmine.app.demo import demo as best_rules

    scale = DemoOptions.parse(given(arguments, DemoOptions)).scale
    output = OutputOptions.parse(given(arguments, OutputOptions))
    check_destination(None, output)
    path = Path(arguments.path or "shop.duckdb")
    with progress_bar(None, "demo"):
        rules = best_rules(path, scale)
    tell(f"The sample warehouse is {path}. These are the best rules in its sales table.")
    with rules.warehouse:
        deliver(rules, output)
