"""Constructed attributes: columns computed from the others in their row."""

from typing import ClassVar

import pyarrow as pa
from pydantic import field_validator

from sqlmine.core import stored_sql
from sqlmine.core.columns import HIDDEN, refuse_repeats
from sqlmine.core.model import Model, schema_of
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Options, option
from sqlmine.core.rowwise import rowwise
from sqlmine.core.table import JOINING, UNREPEATABLE, Table
from sqlmine.errors import InputError


class DeriveOptions(Options):
    expressions: dict[str, str] = option(
        ..., "Each column's name and its SQL expression, computed in this order.", min_length=1
    )


class Derivation(Model):
    kind: ClassVar[str] = "derivation"

    expressions: list[tuple[str, str]]
    """Names and their SQL. A list, since tools that rewrite JSON may reorder an object."""

    @field_validator("expressions")
    @classmethod
    def _usable_names(cls, expressions: list[tuple[str, str]]) -> list[tuple[str, str]]:
        for name, _ in expressions:
            if not name or "\0" in name or name.lower().startswith(HIDDEN):
                raise InputError(f"{name!r} cannot name a column. Choose another name.")
        refuse_repeats([name for name, _ in expressions], "Give each expression its own name.")
        return expressions

    def check_stored_sql(self) -> None:
        known = list(self.fitted_on)
        for name, text in self.expressions:
            stored_sql.require_pure(text, known)
            known.append(name)

    def transform(self, run: Run) -> Table:
        for name, text in self.expressions:
            _require_rowwise(name, text)
        if any(JOINING.search(text) for _, text in self.expressions):
            run.data = run.data.in_order()
        for layer in self._layers():
            existing = {column.name.lower(): column.name for column in run.data.columns}
            changed, added = {}, {}
            for name, text in layer.items():
                try:
                    value = run.expression(text, run.data.relation)
                    probe = run.query("prepare/row_value", relation=run.data.relation, value=value)
                    run.engine.describe(probe.query)
                except InputError as error:
                    raise InputError(f"Cannot derive {name!r}: {error}") from error
                if name.lower() in existing:
                    changed[existing[name.lower()]] = value
                else:
                    added[name] = value
            run.data = rowwise(run, changed=changed, added=added, model=self)
        return run.data

    def to_arrow(self) -> pa.Table:
        return pa.Table.from_pylist(
            [{"column": name, "expression": text} for name, text in self.expressions]
        )

    def _layers(self) -> list[dict[str, str]]:
        """Runs of expressions that do not use each other, so that one SELECT computes each."""
        layers: list[dict[str, str]] = [{}]
        for name, text in self.expressions:
            if stored_sql.names(text) & {earlier.lower() for earlier in layers[-1]}:
                layers.append({})
            layers[-1][name] = text
        return layers


@operation
def derive(run: Run, options: DeriveOptions) -> Table:
    """Add columns that are computed from each row with SQL.

    An expression may use the columns derived before it. A name that the data already has
    replaces that column in place. Aggregates, windows and subqueries are refused, so that a
    row's result never depends on the other rows.

    Examples:
        sqlmine derive shop.duckdb --table customers --expressions "monthly=income / 12"
    """
    model = Derivation(fitted_on=schema_of(run.data), expressions=[*options.expressions.items()])
    return model.transform(run)


def _require_rowwise(name: str, text: str) -> None:
    called = sorted(stored_sql.functions(text))
    found = [
        *stored_sql.constructs(text),
        *(f"the aggregate {f.removesuffix('_star')}" for f in called if f in stored_sql.AGGREGATES),
        *(f"{f}()" for f in called if f == "unnest" or UNREPEATABLE.fullmatch(f)),
    ]
    if found:
        raise InputError(
            f"Cannot derive {name!r}: it has {found[0]}, and must give one value from its own row "
            "alone. Compute it in a query first, with Warehouse.sql or --sql."
        )
