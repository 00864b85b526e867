"""Takes a measure's SQL apart, into aggregates and a formula over them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import sqlglot
from sqlglot import exp

from sqlmine.core.columns import HIDDEN, refuse_repeats
from sqlmine.core.operation import Run
from sqlmine.core.stored_sql import AGGREGATES, constructs
from sqlmine.describe.cubes.measures import Aggregate, Function, Measure, MeasureSet
from sqlmine.engines.base import SqlType
from sqlmine.engines.duckdb_syntax import one_expression
from sqlmine.errors import InputError

_EXTREMES: dict[type, Function] = {
    exp.Min: "min",
    exp.Max: "max",
    exp.LogicalAnd: "min",
    exp.LogicalOr: "max",
}
_SPREADS: dict[type, str] = {
    exp.Variance: "case when {n} > 1 then {squares} / ({n} - 1) end",
    exp.VariancePop: "case when {n} > 0 then {squares} / {n} end",
    exp.Stddev: "case when {n} > 1 then sqrt({squares} / ({n} - 1)) end",
    exp.StddevSamp: "case when {n} > 1 then sqrt({squares} / ({n} - 1)) end",
    exp.StddevPop: "case when {n} > 0 then sqrt({squares} / {n}) end",
}
_WRAPPERS = (exp.Filter, exp.WithinGroup, exp.IgnoreNulls, exp.RespectNulls)


class Splitter:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.parts: list[Aggregate] = []
        self.used: dict[str, Aggregate] = {}
        """The parts of the measure in hand."""

    def split(self, given: Mapping[str, str]) -> MeasureSet:
        refuse_repeats(list(given), "Rename one of the measures.")
        measures = []
        for name, text in given.items():
            if not name or name.lower().startswith(HIDDEN):
                raise InputError(f"A measure cannot be named {name!r}. Give it another name.")
            try:
                measures.append(self._measure(name, text))
            except InputError as error:
                raise InputError(f"In the measure {name!r}: {error}") from error
        return MeasureSet(measures=measures, parts=self.parts)

    def _measure(self, name: str, text: str) -> Measure:
        if extra := next(constructs(re.sub(r"\(\s*\*\s*\)", "()", text)), None):
            raise InputError(f"{text!r} has {extra}. Use aggregates of the facts' columns.")
        root = self._resolved(_parsed(text))
        self._mark_rare_aggregates(root)
        calls = [node for node in root.walk(prune=_is_aggregate) if _is_aggregate(node)]
        outside = root.walk(prune=_is_aggregate)
        if not calls or any(isinstance(node, exp.Column) for node in outside):
            raise InputError(
                f"{text!r} is not an aggregate. Put each column inside one, such as sum(...)."
            )
        self.used = {}
        is_float = self._type(_text(root)).kind == "float"
        for call in calls:
            call.replace(_parsed(self._rolled_up(call) or self._holistic(call)))
        formula = _text(root.this)
        return Measure(
            name=name,
            sql=text,
            formula=_without_nan(formula) if is_float else formula,
            parts=list(self.used),
            holistic=any(part.function == "holistic" for part in self.used.values()),
        )

    def _resolved(self, root: Any) -> Any:
        """Columns get the names that they have in the facts, and their NaN becomes NULL."""
        for node in list(root.find_all(exp.Column)):
            path = [part.name for part in node.parts]
            try:
                column = self.run.data.column(".".join(path))
            except InputError:
                if path[0].casefold() in (c.name.casefold() for c in self.run.data.columns):
                    continue  # a field of a struct
                raise
            named = _text(exp.column(column.name, quoted=True))
            guard = column.kind == "float" and not isinstance(node.parent, exp.IsNan)
            node.replace(_parsed(_without_nan(named) if guard else named).this)
        return root

    def _mark_rare_aggregates(self, root: Any) -> None:
        """Of a function that sqlglot does not know, only an aggregate can stand beside a count."""
        for node in reversed(list(root.find_all(exp.Anonymous))):
            if node.find(exp.Column) and not any(map(_is_aggregate, node.walk())):
                with suppress(InputError):
                    self._type(f"case when count(*) > 0 then {_text(node)} end")
                    node.meta["aggregate"] = True

    def _rolled_up(self, node: Any) -> str | None:
        """A formula over parts that merge, if the aggregate has one."""
        call = node.this if isinstance(node, exp.Filter) else node
        condition = _text(node.expression.this) if call is not node else None
        if isinstance(call, exp.Anonymous) and call.name.lower() == "mean" and call.expressions:
            call = exp.Avg(this=call.expressions[0].copy())
        kind, argument = type(call), call.this
        if kind is exp.Count and (argument is None or isinstance(argument, exp.Star)):
            argument = exp.Literal.number(1)
        if (
            kind not in (exp.Count, exp.CountIf, exp.Sum, exp.Avg, *_EXTREMES, *_SPREADS)
            or isinstance(argument, exp.Distinct | exp.Order)
            or call.expressions
        ):
            return None
        value, type_ = self._value(argument)
        if kind is exp.CountIf:
            value = f"cast({value} as boolean)"
        if condition:
            value = f"case when {condition} then {value} end"
        if kind is exp.Count:
            return self._part("count", value, whole=True)
        if kind in _EXTREMES:  # stored labels lose the order of their type
            return None if type_.members else self._part(_EXTREMES[kind], value)
        if kind is exp.CountIf or type_.kind == "boolean":
            value, type_ = f"cast({value} as integer)", SqlType("integer", "integer")
        if type_.kind not in ("integer", "decimal", "float"):
            return None
        if kind in (exp.Sum, exp.CountIf):
            return self._sum(value, type_)
        n, double = self._part("count", value, whole=True), f"cast({value} as double)"
        if kind is exp.Avg:  # a mean of large integers must not overflow
            total = (
                self._part("sum", double) if type_.kind == "integer" else self._sum(value, type_)
            )
            return f"cast({total} as double) / nullif({n}, 0)"
        mean = self._part("mean", double, needs=[n])
        return _SPREADS[kind].format(n=n, squares=self._part("squares", double, needs=[n, mean]))

    def _holistic(self, node: Any) -> str:
        for argument in list(_arguments(node)):
            if argument.find(exp.Column):
                argument.replace(_parsed(self._value(argument)[0]).this)
        text = _text(node)
        if self._type(text).sql.lower() == "hugeint":
            text = f"cast({text} as bigint)"
        return self._part("holistic", text)

    def _sum(self, value: str, type_: SqlType) -> str:
        digits = re.search(r", *(\d+)\)", type_.sql) if type_.kind == "decimal" else None
        scale = int(digits[1]) if digits else None
        return self._part("sum", value, whole=type_.kind == "integer", scale=scale)

    def _value(self, argument: Any) -> tuple[str, SqlType]:
        """Arithmetic can make a NaN of its own."""
        text = _text(argument)
        type_ = self._type(text)
        is_guarded = any(text == _guarded(column) for column in argument.find_all(exp.Column))
        return _without_nan(text) if type_.kind == "float" and not is_guarded else text, type_

    def _part(self, function: Function, argument: str, **details: Any) -> str:
        alike = (p for p in self.parts if (p.function, p.argument) == (function, argument))
        if (part := next(alike, None)) is None:
            name = f"p{len(self.parts)}"
            part = Aggregate(name=name, function=function, argument=argument, **details)
            self.parts.append(part)
        self.used[part.name] = part
        return part.name

    def _type(self, text: str) -> SqlType:
        facts = self.run.data.relation
        value = self.run.expression(text, facts)
        probe = self.run.query("describe/inputs/value", relation=facts, value=value)
        return self.run.engine.describe(probe.query)[0][1]


def _is_aggregate(node: Any) -> bool:
    if isinstance(node, exp.Anonymous):
        return node.name.lower() in AGGREGATES or "aggregate" in node.meta
    return isinstance(node, (exp.AggFunc, *_WRAPPERS))


def _arguments(node: Any) -> Iterator[Any]:
    """The values that an aggregate reads, from within DISTINCT and ORDER BY."""
    for child in node.iter_expressions():
        if _is_aggregate(child) or isinstance(child, exp.Distinct | exp.Order | exp.Ordered):
            yield from _arguments(child)
        elif not isinstance(child, exp.Where):
            yield child


def _without_nan(value: str) -> str:
    return f"case when not isnan({value}) then {value} end"


def _guarded(column: Any) -> str:
    return _text(_parsed(_without_nan(_text(column))).this)


def _parsed(text: str) -> Any:
    """In parentheses, so that every node of the expression has a parent."""
    try:
        return sqlglot.parse_one(one_expression(text), dialect="duckdb")
    except sqlglot.errors.SqlglotError as error:
        raise InputError(f"Cannot take {text!r} apart. Write it in plainer SQL.") from error


def _text(node: Any) -> str:
    return str(node.sql(dialect="duckdb", comments=False))
