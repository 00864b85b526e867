"""Runs templates on an engine, and keeps a record of each statement for `explain()`."""

import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from sqlmine.core.columns import Name
from sqlmine.core.relation import Relation, Scratch
from sqlmine.core.templates import Sql, render
from sqlmine.engines.base import NO_HINTS, Engine, Hints
from sqlmine.errors import SqlmineError

MOST_INLINE_ROWS = 64


@dataclass(frozen=True)
class Step:
    """One statement that ran."""

    name: str
    sql: str
    seconds: float
    target: str | None = None
    rows: int | None = None

    def __str__(self) -> str:
        into = f" into {self.target}" if self.target else ""
        rows = "" if self.rows is None else f", {self.rows:,} rows"
        return f"-- {self.name}: {self.seconds * 1000:.1f} ms{rows}{into}\n{self.sql};"


class Statements:
    """Methods take a template's name, without `.sql`, and its parameters."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.steps: list[Step] = []
        self._made: weakref.WeakSet[Scratch] = weakref.WeakSet()

    def query(self, template: str, /, **parameters: object) -> Relation:
        """A lazy relation."""
        return render(self.engine, template, **parameters)

    def store(self, template: str, hints: Hints = NO_HINTS, /, **parameters: object) -> Relation:
        """A materialized relation, which lives for as long as something refers to it."""
        return self.materialize(self.query(template, **parameters), template, hints)

    def fetch(self, template: str, hints: Hints = NO_HINTS, /, **parameters: object) -> pa.Table:
        """A small summary, as Arrow."""
        return self.collect(self.query(template, **parameters), template, hints)

    def rows(self, template: str, /, **parameters: object) -> list[dict[str, Any]]:
        return self.fetch(template, **parameters).to_pylist()

    def row(self, template: str, /, **parameters: object) -> dict[str, Any]:
        [only] = self.rows(template, **parameters)
        return only

    def materialize(self, relation: Relation, step: str, hints: Hints = NO_HINTS) -> Relation:
        with self._timed(step, relation) as outcome:
            name, rows = self.engine.store(relation.query, hints)
            outcome.update(target=name, rows=rows)
        return self._owning(name, Relation("", inputs=relation.inputs), rows)

    def collect(self, relation: Relation, step: str, hints: Hints = NO_HINTS) -> pa.Table:
        with self._timed(step, relation) as outcome:
            found = self.engine.fetch(relation.query, hints)
            outcome.update(rows=found.num_rows)
        return found

    def view(self, relation: Relation, step: str) -> Relation:
        with self._timed(step, relation) as outcome:
            outcome.update(target=self.engine.view(relation.query))
        return self._owning(outcome["target"], relation, None)

    def upload(self, rows: pa.Table | pa.RecordBatchReader) -> Relation:
        size = rows.num_rows if isinstance(rows, pa.Table) else None
        return self._owning(self.engine.upload(rows), Relation(""), size)

    def own(self, name: str) -> Relation:
        """Take charge of a scratch name that the engine has made."""
        return self._owning(name, Relation(""), None)

    def integers(self, **columns: Sequence[int]) -> Relation:
        """Columns of whole numbers from Python, as a relation. A few rows are written inline."""
        rows = list(zip(*columns.values(), strict=True))
        if 0 < len(rows) <= MOST_INLINE_ROWS:
            return self.query("core/integers", names=[Name(name) for name in columns], rows=rows)
        table = pa.table({name: pa.array(values, pa.int64()) for name, values in columns.items()})
        return self.materialize(self.upload(table), "integers")

    def union(self, relations: list[Relation]) -> Relation:
        """All rows of relations that have the same columns, lazily."""
        return relations[0] if len(relations) == 1 else self.query("core/union", parts=relations)

    def expression(self, text: str, over: Relation | None = None) -> Sql:
        """A user's SQL expression over a relation's columns, checked and ready for a template."""
        return Sql(self.engine.expression(text, over.query if over else None))

    def fragment(self, template: str, /, **parameters: object) -> Sql:
        """A template that is one expression and reads no relation."""
        return Sql(self.query(template, **parameters).query)

    def drop_all(self) -> None:
        """After an error, a traceback would keep the scratch tables alive."""
        for scratch in list(self._made):
            scratch.drop()

    def _owning(self, name: str, origin: Relation, rows: int | None) -> Relation:
        scratch = Scratch(self.engine, name)
        self._made.add(scratch)
        return Relation(
            f"select * from {name}", name, rows, origin.needs | {scratch}, origin.inputs
        )

    @contextmanager
    def _timed(self, step: str, relation: Relation) -> Iterator[dict[str, Any]]:
        outcome: dict[str, Any] = {}
        started = time.perf_counter()
        try:
            yield outcome
        except SqlmineError as error:
            error.step, error.sql = step, relation.query
            raise
        self.steps.append(Step(step, relation.query, time.perf_counter() - started, **outcome))
