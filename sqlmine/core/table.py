"""`Table`: rows that stay in the engine until they are asked for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from numbers import Integral
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from sqlmine import registry
from sqlmine.core.columns import HIDDEN, Column, SortKey, match_name, refuse_repeats
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements, Step
from sqlmine.errors import InputError

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from sqlmine.core.warehouse import Warehouse

MAX_LIMIT = 2**60

UNREPEATABLE = re.compile(r"\b(random|uuid\w*|gen_random_uuid|sample|tablesample|limit)\b", re.I)
"""SQL that may give other rows each time. It is run once, so all statements see the same."""

JOINING = re.compile(r"\b(select|from)\b|\bin\b([^,]*,){5}", re.I)
"""A subquery or a long IN list, which runs as a join and so may reorder the rows."""


@dataclass(frozen=True)
class Origin:
    """What made a table, which decides how it is drawn."""

    operation: str
    options: Mapping[str, Any] = field(default_factory=dict)


class Table:
    """A source table or a result. It never changes: each method gives a new one."""

    for_export = False
    """It stands for a table of another database, so SQL over it must be plain."""

    origin: Origin | None = None
    """The operation that made it and its plain options. Light reshaping keeps this."""

    def __init__(
        self,
        warehouse: Warehouse,
        relation: Relation,
        *,
        order: Sequence[SortKey] = (),
        info: dict[str, Any] | None = None,
        model: Any = None,
        steps: Sequence[Step] = (),
        members: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.warehouse = warehouse
        self.relation = relation
        """The rows in no particular order, with any hidden sort keys."""
        self.order = tuple(order)
        self.info: dict[str, Any] = {"notes": [], **(info or {})}
        """Facts about the run that made this table, and its `notes`."""
        self.model = model
        """What was fitted, if anything."""
        self.steps = tuple(steps)
        self.members = {name: tuple(labels) for name, labels in (members or {}).items()}
        """The order of each column of labels, which not every engine can keep in a type."""

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        described = self.warehouse.engine.describe(self.relation.query)
        sort_keys = {key.name for key in self.order if key.name.startswith(HIDDEN)}
        columns = tuple(
            Column(name, type_, self.members.get(name, type_.members))
            for name, type_ in described
            if name not in sort_keys
        )
        for column in columns:
            if column.name.lower().startswith(HIDDEN):
                raise InputError(f"Rename the column {column.name!r}: {HIDDEN!r} is reserved.")
        return columns

    def column(self, name: str) -> Column:
        """The column that a user means by this name."""
        names = [column.name for column in self.columns]
        return self.columns[names.index(match_name("column", name, names))]

    @property
    def schema(self) -> pa.Schema:
        return self.warehouse.engine.fetch(self.output(limit=0).query).schema

    def output(self, limit: int | None = None) -> Relation:
        """The rows as a user gets them: in order, and without hidden columns."""
        if not self.order and limit is None:
            return self.relation
        return self._reshape(columns=self.columns, order=self.order, limit=limit)

    def to_arrow(self) -> pa.Table:
        return self.warehouse.engine.fetch(self.output().query)

    def to_batches(self) -> pa.RecordBatchReader:
        """Stream the rows, for results that do not fit in memory."""
        reader = self.warehouse.engine.stream(self.output().query)

        def batches(_keep_alive: Table) -> Iterator[pa.RecordBatch]:
            yield from reader

        return pa.RecordBatchReader.from_batches(reader.schema, batches(self))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_batches().__arrow_c_stream__(requested_schema)

    def to_pandas(self) -> pd.DataFrame:
        return self.to_arrow().to_pandas()

    def to_polars(self) -> pl.DataFrame:
        import polars as pl

        return pl.DataFrame(self.to_arrow())

    def to_spark(self) -> Any:
        """A table on Spark as a DataFrame, which is valid until the warehouse closes."""
        return self.warehouse.to_spark(self)

    def __len__(self) -> int:
        if self.relation.rows is not None and not self.warehouse.engine.closed:
            return self.relation.rows
        return self._statements().row("core/count", relation=self.relation)["row_count"]

    def where(self, condition: str) -> Table:
        """Keep the rows for which a SQL expression is true."""
        if not isinstance(condition, str):
            raise InputError("where takes a SQL expression as text, such as \"country = 'FR'\".")
        if not self.order and JOINING.search(condition):
            return self._numbered().where(condition)
        statements = self._statements()
        relation = self._reshape(condition=statements.expression(condition, self.relation))
        if UNREPEATABLE.search(condition):
            relation = statements.materialize(relation, "where")
        else:
            self.warehouse.engine.describe(relation.query)  # a mistake shows here, not later
        return self._derived(relation, self.order, statements.steps)

    def select(self, *names: str | Sequence[str]) -> Table:
        """Keep these columns, in this order."""
        chosen = [self.column(name) for name in _flatten(names)]
        if not chosen:
            raise InputError("select needs at least one column.")
        refuse_repeats([column.name for column in chosen], "Name each column once.")
        return self._arranged(chosen, self.order)

    def order_by(self, *keys: str | Sequence[str], descending: bool = False) -> Table:
        """Sort by columns, each optionally followed by ` desc` or ` asc`. Ties keep their order."""
        order = [self._sort_key(key, descending) for key in _flatten(keys)]
        if not order:
            raise InputError("order_by needs at least one column.")
        base = self.in_order()
        named = {key.name for key in order}
        order += [key for key in base.order if key.name not in named]
        return self._derived(base.relation, order)

    def limit(self, n: int) -> Table:
        """Keep the first n rows."""
        if isinstance(n, bool) or not isinstance(n, Integral) or n < 0:
            raise InputError(f"limit takes a whole number from 0 up, not {n!r}.")
        statements = self._statements()
        reshaped = self._reshape(order=self.order, limit=min(int(n), MAX_LIMIT))
        first = statements.materialize(reshaped, "limit")
        return self._derived(first, self.order, statements.steps)

    def write(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        table: str | None = None,
        overwrite: bool = False,
        escape_formulas: bool = True,
    ) -> None:
        """Write Parquet, CSV, TSV, JSON Lines or xlsx, or a `table` in a DuckDB file.

        On Spark, `table` without a path is a table of the catalog.
        """
        from sqlmine.core.writing import write

        write(self, path, table=table, overwrite=overwrite, escape_formulas=escape_formulas)

    def plot(self, kind: str | None = None) -> Any:
        """The natural `Chart` of this result, or another of the kinds that it has."""
        return import_module(registry.PLOTTING).plot(self, kind)

    def explain(self) -> str:
        """The statements that produced this table, with their times, and the one that reads it."""
        return "\n\n".join([*map(str, self.steps), f"-- output\n{self.output().query};"])

    def __repr__(self) -> str:
        from sqlmine.core.display import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from sqlmine.core.display import as_html

        return as_html(self)

    def _statements(self) -> Statements:
        self.warehouse.engine.require_open()
        return Statements(self.warehouse.engine)

    def in_order(self) -> Table:
        """The same rows, with sort keys that can restore their order after a join."""
        return self if self.order else self._numbered()

    def _numbered(self) -> Table:
        """The same rows, with the order that they now come in as a hidden sort key."""
        position = SortKey(f"{HIDDEN}position")
        relation = self._statements().query("core/numbered", relation=self.relation, name=position)
        return self._derived(relation, [position])

    def _reshape(self, **clauses: object) -> Relation:
        absent = {"columns": None, "carried": (), "condition": None, "order": (), "limit": None}
        return self._statements().query("core/reshape", relation=self.relation, **absent | clauses)

    def _arranged(self, columns: Sequence[Column], order: Sequence[SortKey]) -> Table:
        """Sort keys are carried along under hidden names, so the order outlives its columns."""
        hidden = [replace(key, name=f"{HIDDEN}order{i}") for i, key in enumerate(order)]
        carried = list(zip(order, hidden, strict=True))
        return self._derived(self._reshape(columns=columns, carried=carried), hidden)

    def _sort_key(self, key: str, descending: bool) -> SortKey:
        name, _, direction = key.rpartition(" ")
        is_column = any(column.name.casefold() == key.casefold() for column in self.columns)
        if is_column or not name or direction.lower() not in ("asc", "desc"):
            return self.column(key).sort_key(descending)
        return self.column(name).sort_key(direction.lower() == "desc")

    def _derived(
        self, relation: Relation, order: Sequence[SortKey], steps: Sequence[Step] = ()
    ) -> Table:
        derived = Table(
            self.warehouse,
            relation,
            order=order,
            info=self.info | {"notes": list(self.info["notes"])},
            model=self.model,
            steps=[*self.steps, *steps],
            members=self.members,
        )
        derived.origin = self.origin
        return derived


def _flatten(names: Sequence[str | Sequence[str]]) -> list[str]:
    listed = (given if isinstance(given, list | tuple) else [given] for given in names)
    flat: list[Any] = [name for given in listed for name in given]
    for name in flat:
        if not isinstance(name, str):
            raise InputError(f"Name columns with text, not {name!r}.")
    return flat
