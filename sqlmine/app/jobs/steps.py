"""Computes one step: finds its rows, and runs its operation or model on them."""

import glob
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlmine.app.annotations import shape_of
from sqlmine.app.jobs.spec import Step, located
from sqlmine.app.table_options import resolve_tables
from sqlmine.core.model import Model
from sqlmine.core.model_files import load
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse
from sqlmine.engines.duckdb_syntax import one_expression, one_query, references
from sqlmine.engines.spark_sessions import is_uri
from sqlmine.errors import InputError, RunError, unknown


class Steps:
    """The results so far. Each is registered under its step's name, and hides a table of it."""

    def __init__(self, warehouse: Warehouse) -> None:
        self.warehouse = warehouse
        self._results: dict[str, Table | None] = {}

    def keep(self, step: Step, result: Table | None) -> None:
        """A step that was skipped, or only planned, has no result."""
        self._results[step.name.casefold()] = result
        if result is not None:
            self.warehouse.register(step.name, result)

    def is_step(self, name: str) -> bool:
        return name.casefold() in self._results

    def lacking(self, step: Step) -> str | None:
        """An earlier step that this one needs, and that has no result."""
        absent = {name for name, result in self._results.items() if result is None}
        return next((name for name in _mentions(step) if name.casefold() in absent), None)

    def is_path(self, name: str) -> bool:
        """Whether `data` means a path. If not, it is an earlier step or a table."""
        if self.is_step(name):
            return False
        path = Path(name).expanduser()
        is_path = is_uri(name) or path.exists() or bool(glob.glob(str(path), recursive=True))  # noqa: PTH207
        if is_path and "/" not in name and self.warehouse.has_table(name):
            raise InputError(f"{name!r} could be a table or a path. Write './{name}' or use sql.")
        if not is_path and not self.warehouse.has_table(name):
            try:
                self.warehouse.table(name)  # it may be spelt with or without its schema
            except InputError:
                known = [*self._results, *self.warehouse.tables()]
                raise unknown("earlier step, table or file", name, known) from None
        return is_path

    def rows(self, step: Step, *, planning: bool = False) -> Table:
        """The step's input. For a plan, only its columns."""
        keys = step.keys
        with located(step.name, "data" if keys.sql is None else "sql"):
            if keys.sql is not None:
                empty = f"select * from ({one_query(keys.sql)}) as planned limit 0"
                rows = self.warehouse.sql(empty if planning else keys.sql)
            else:
                assert keys.data is not None
                find = self.warehouse.read if self.is_path(keys.data) else self.warehouse.table
                rows = find(keys.data, **step.reading)
                if planning and type(rows) is Table:  # a cube has to stay one
                    rows = rows.limit(0)
        with located(step.name, "where"):
            return rows if keys.where is None else rows.where(keys.where)

    def result(self, step: Step, rows: Table) -> Table:
        if step.keys.model is not None:
            with located(step.name, "model"):
                model = self.model(step.keys.model)
                if not self.is_step(step.keys.model):
                    inputs = rows.relation.inputs | {Path(step.keys.model).expanduser().resolve()}
                    relation = replace(rows.relation, inputs=inputs)
                    rows = rows._derived(relation, rows.order)
                return model.apply(rows)
        if step.operation is None:
            return rows
        options = self.options(step, rows)
        with located(step.name):
            return step.operation(rows, **options)

    def options(self, step: Step, rows: Table) -> dict[str, Any]:
        options: dict[str, Any] = {}
        for key, value in step.options.items():
            with located(step.name, key):
                options |= resolve_tables(step.operation.options, {key: value}, rows)
        return options

    def model(self, name: str) -> Model:
        earlier = self._results.get(name.casefold())
        model = load(name) if earlier is None else earlier.model
        if not isinstance(model, Model):
            raise InputError(f"{name!r} holds no model that can be applied.")
        return model


def require_checks(step: Step, result: Table) -> None:
    """Stop the job if the result is a check that failed, or breaks the step's `expect`."""
    with located(step.name):
        if failure := result.info.get("failed"):
            raise RunError(failure)
    if (breaking := unexpected(step, result)) is not None:
        with located(step.name, "expect"):
            if count := len(breaking):
                raise RunError(f"The check does not hold for {count:,} of {len(result):,} rows.")


def unexpected(step: Step, result: Table) -> Table | None:
    """The rows for which `expect` is false or NULL."""
    if step.keys.expect is None:
        return None
    with located(step.name, "expect"):
        return result.where(f"not coalesce({one_expression(step.keys.expect)}, false)")


def _mentions(step: Step) -> Iterator[str]:
    """Every name in the step that could stand for an earlier one."""
    keys = step.keys
    yield from filter(None, [keys.data, keys.model])
    conditions = (f"select {one_expression(text)}" for text in (keys.where, keys.expect) if text)
    for query in filter(None, [keys.sql, *conditions]):
        yield from (parts[0] for parts in references(query)[0] if len(parts) == 1)
    for key, value in step.options.items():
        shape = shape_of(step.operation.options.model_fields[key])
        if key == "joins":
            for alias, form in value.items():
                yield str(form.get("table", alias)) if isinstance(form, dict) else alias
        elif any(part and part.table for part in (shape, shape.values, shape.element)):
            listed = value if isinstance(value, list) else [value]
            named = value.values() if isinstance(value, dict) else listed
            yield from (name.removeprefix("table:") for name in named if isinstance(name, str))
