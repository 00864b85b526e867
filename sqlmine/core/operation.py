"""How a function becomes an operation, and the scope that it runs in."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, TypeVar, get_type_hints

from sqlmine.core.columns import Column, SortKey
from sqlmine.core.options import Options
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.table import Origin, Table
from sqlmine.core.warehouse import Data, as_table

progress_listener: ContextVar[Callable[[str], None] | None] = ContextVar("progress", default=None)
"""Told what an operation is working on, such as the level."""

_Options = TypeVar("_Options", bound=Options)


class Run(Statements):
    """One call of an operation: its data, the statements so far, and what it has to report."""

    def __init__(self, data: Table) -> None:
        super().__init__(data.warehouse.engine)
        self.data = data
        self.steps.extend(data.steps)
        self.info: dict[str, Any] = {"notes": list(data.info["notes"])}
        self.model: Any = None
        """The result's model, where it is made before the result is."""
        self._inputs = set(data.relation.inputs)

    def columns(self, names: Sequence[str]) -> list[Column]:
        """The named columns of the data, each once."""
        return list(dict.fromkeys(map(self.data.column, names)))

    def table(self, data: Data) -> Table:
        """A second table, brought to where the data lives."""
        table = self.data.warehouse.adopt(data)
        self._inputs |= table.relation.inputs
        return table

    def note(self, text: str) -> None:
        if text not in self.info["notes"]:
            self.info["notes"].append(text)

    def progress(self, text: str) -> None:
        if listener := progress_listener.get():
            listener(text)

    def result(
        self,
        relation: Relation,
        order: Sequence[SortKey],
        model: Any = None,
        members: Mapping[str, Sequence[str]] | None = None,
    ) -> Table:
        return Table(
            self.data.warehouse,
            replace(relation, inputs=relation.inputs | self._inputs),
            order=order,
            info=self.info,
            model=self.model if model is None else model,
            steps=self.steps,
            members=members,
        )


@contextmanager
def running(data: Data) -> Iterator[Run]:
    """The scope of an operation, or of a method that does an operation's work."""
    run = Run(as_table(data))
    try:
        yield run
    except BaseException:
        run.drop_all()
        raise


def _is_plain(value: object) -> bool:
    """A result must not keep alive the tables and frames among its options."""
    if isinstance(value, dict):
        return all(map(_is_plain, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, str | int | float)


def operation(body: Callable[[Run, _Options], Table]) -> Callable[..., Table]:
    """Turn `body(run, options)` into `sqlmine.NAME(data, *, option=...)`.

    The signature and the list of options in the docstring come from the options class, which
    the result keeps as `.options`. The body's own docstring stays available as `.summary`.
    """
    options: type[_Options] = get_type_hints(body)["options"]

    def call(data: Data, **given: Any) -> Table:
        parsed = options.parse(given)
        with running(data) as run:
            result = body(run, parsed)
        is_unmarked = result.origin is None or result.origin is run.data.origin
        if is_unmarked and result is not run.data:
            plain = {name: value for name, value in parsed if _is_plain(value)}
            result.origin = Origin(body.__name__, plain)
        return result

    fields = options.model_fields
    parameters = [inspect.Parameter("data", inspect.Parameter.POSITIONAL_OR_KEYWORD)] + [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=inspect.Parameter.empty if field.is_required() else field.default,
            annotation=field.annotation,
        )
        for name, field in fields.items()
    ]
    summary = inspect.getdoc(body)
    described = "\n".join(f"    {name}: {field.description}" for name, field in fields.items())
    call.__name__ = call.__qualname__ = body.__name__
    call.__module__ = body.__module__
    call.__doc__ = f"{summary}\n\nOptions:\n{described}"
    vars(call).update(
        __signature__=inspect.Signature(parameters, return_annotation=Table),
        options=options,
        summary=summary,
    )
    return call
