"""A parity case, and the comparison of what two engines return for it."""

import importlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

import sqlmine

AWKWARD_NAMES = ["select", "a.b", 'it\'s "x"', "`{{ y }}` ${z}", "größe 量"]
AWKWARD_TEXT = [
    "it's",
    'say "hi"',
    "back\\slash",
    "${spark.home}",
    "{{ 1 }}",
    "é量😀",
    " pad ",
    "%_",
]


@dataclass(frozen=True)
class Case:
    operation: str
    name: str
    data: pa.Table
    options: dict = field(default_factory=dict)
    then: Callable | None = None
    """Takes the result and gives the table to compare, such as a view or the model's table."""
    check: Callable | None = None
    """For a random method: asserts on one engine's result, in place of the comparison."""

    def __str__(self):
        return f"{self.operation}-{self.name}"

    def run(self, warehouse):
        result = getattr(sqlmine, self.operation)(warehouse.adopt(self.data), **self.options)
        return self.then(result) if self.then else result


def all_cases():
    """The `CASES` of every other module in this folder."""
    names = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"case"})
    modules = [importlib.import_module(f"tests.spark.parity.{name}") for name in names]
    return [case for module in modules for case in module.CASES]


def assert_same(on_spark, on_duckdb):
    """Rows of a table with a stated order must come in that order."""
    found, expected = (
        table.to_arrow() if isinstance(table, sqlmine.Table) else table
        for table in (on_spark, on_duckdb)
    )
    assert found.column_names == expected.column_names
    found, expected = found.to_pylist(), expected.to_pylist()
    if isinstance(on_spark, sqlmine.Table) and not on_spark.order:
        found, expected = sorted(found, key=_rounded), sorted(expected, key=_rounded)
    assert len(found) == len(expected)
    for row, expected_row in zip(found, expected, strict=True):
        assert _same(row, expected_row), f"Spark: {row}\nDuckDB: {expected_row}"


def _same(a, b):
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12) or (math.isnan(a) and math.isnan(b))
    return type(a) is type(b) and a == b


def _rounded(row):
    return [f"{value:.7g}" if isinstance(value, float) else str(value) for value in row.values()]
