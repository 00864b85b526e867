"""The natural pictures of results. `registry.CHARTS` says who draws what."""

from collections.abc import Callable
from importlib import import_module

from sqlmine import registry
from sqlmine.app.charts.chart import Chart, Spec, check_path, library
from sqlmine.core.table import Table
from sqlmine.errors import InputError

__all__ = ["Chart", "check_path", "choose", "kinds", "plot"]

Drawings = dict[str, Callable[[], Spec]]
"""The kinds of chart that a table has, the default first. No rows are read until one is called."""


def kinds(table: Table) -> list[str]:
    """What `table.plot` can draw, the default first. Empty if there is no natural picture."""
    return list(_drawings(table))


def choose(table: Table, kind: str | None = None) -> Callable[[], Spec]:
    """What draws this kind of chart, or an error that says what there is."""
    drawings = _drawings(table)
    if not drawings:
        raise InputError(
            "This table has no natural chart. Plot the result of an operation that has one, "
            "such as rules or histogram, with its columns kept."
        )
    if kind is not None and kind not in list(drawings):
        raise InputError(f"This result has no chart {kind!r}. Use {' or '.join(drawings)}.")
    return drawings[kind or next(iter(drawings))]


def plot(table: Table, kind: str | None = None) -> Chart:
    draw = choose(table, kind)
    library("vl_convert")
    return Chart(draw(), table.relation.inputs)


def _drawings(table: Table) -> Drawings:
    home = registry.CHARTS.get(table.origin.operation) if table.origin else None
    if home is None or table.origin is None:
        return {}
    module, _, name = home.partition(":")
    drawings: Drawings = getattr(import_module(module), name)(table, table.origin.options)
    return drawings
