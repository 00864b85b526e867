"""Dimensions: the levels that a cube can group by, and which roll up into which.

`resolve(run, options.dimensions)` gives plain records, which serve again for a new batch of facts.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field, SkipValidation

from sqlmine.core.columns import Column, match_name, refuse_repeats
from sqlmine.core.model import Part
from sqlmine.core.operation import Run
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.errors import InputError
from sqlmine.prepare.hierarchies import sources
from sqlmine.prepare.hierarchies.levels import (
    PERIODS,
    CalendarLevel,
    ColumnLevel,
    IntervalLevel,
    column_value,
    require_time,
)
from sqlmine.prepare.hierarchies.levels import Level as Rule
from sqlmine.prepare.hierarchies.model import Hierarchy

_PERIOD = re.compile(rf"\s*({'|'.join(PERIODS)})\s*\((.+)\)\s*", re.I | re.S)

Dimensions = Annotated[
    list[str] | dict[str, str | list[str] | dict[str, Any]],
    SkipValidation,
    BeforeValidator(lambda value: value if isinstance(value, Mapping | list | tuple) else [value]),
]
"""The option: a list of levels and hierarchies, each a dimension, or names and their levels.

In place of levels, a column's name may lead to any source of a hierarchy, such as "equal_depth".
"""


class Level(Part):
    name: str
    """Its column in results, which no other level of the cube has."""
    column: str
    """The column of the facts that it reads."""
    rule: Rule | None = None
    """How it generalizes that column, if it does."""
    members: tuple[str, ...] = ()
    """Its labels in their order, or none where its values sort by themselves."""
    above: list[str] = Field(default_factory=list)
    """The levels that it rolls up into, lowest first. With them, it makes a member's path."""
    aliases: list[str] = Field(default_factory=list)
    """What else a user may call it, such as `month(day)` or `stores.city`."""

    def value(self, run: Run) -> Sql:
        """A fact's member: an expression over the run's data."""
        column = run.data.column(self.column)
        return self.rule.value(run, column) if self.rule else column_value(run, column)


class Dimension(Part):
    name: str
    levels: list[Level]
    """Lowest first."""

    def level(self, name: str) -> Level:
        """The level that a user means."""
        known = {alias: level for level in self.levels for alias in level.aliases}
        known |= {level.name: level for level in self.levels}
        return known[match_name("level", name, list(known))]


@dataclass(frozen=True)
class _Draft:
    """A level before it has a name. Its `names` come shortest first."""

    column: Column
    rule: Rule | None
    names: tuple[str, ...]

    @property
    def period(self) -> str | None:
        return self.rule.name if isinstance(self.rule, CalendarLevel) else None


def resolve(run: Run, given: Mapping[str, Any] | Sequence[Any]) -> list[Dimension]:
    """The dimensions over the run's data. Only fitting bins reads rows."""
    named: list[tuple[str | None, Any]] = (
        list(given.items()) if isinstance(given, Mapping) else [(None, one) for one in given]
    )
    named = [(name, _unwrapped(source)) for name, source in named]
    if not named:
        raise InputError("A cube needs at least one dimension.")
    for name, source in named:
        if not isinstance(source, str | Hierarchy) and not isinstance(name, str):
            raise InputError(
                f"{source!r} is not a dimension. List columns, or map names to their levels."
            )
    to_fit = {name: source for name, source in named if name and _is_source(run, source)}
    fitted = dict(zip(to_fit, sources.resolve(run, to_fit).values(), strict=True))
    drafts = [_drafts(run, name, fitted.get(name or "", source)) for name, source in named]
    names = _level_names([draft for levels in drafts for draft in levels])
    dimensions = [
        Dimension(
            name=name or (source.column if isinstance(source, Hierarchy) else names[id(levels[0])]),
            levels=[_level(run, levels, place, names) for place in range(len(levels))],
        )
        for (name, source), levels in zip(named, drafts, strict=True)
    ]
    refuse_repeats([dimension.name for dimension in dimensions], "Rename one of the dimensions.")
    return dimensions


def _unwrapped(source: Any) -> Any:
    """The result of `hierarchy` stands for its model."""
    is_result = isinstance(source, Table) and "violations" in (c.name for c in source.columns)
    return source.model if is_result and isinstance(source.model, Hierarchy) else source


def _is_source(run: Run, source: object) -> bool:
    """Whether it says how to build a hierarchy, where other values list the levels."""
    if not isinstance(source, str):
        return not isinstance(source, Hierarchy | list | tuple)
    if source.casefold() in (column.name.casefold() for column in run.data.columns):
        return False
    return source in get_args(sources.Method) or (len(source) < 256 and Path(source).is_file())


def _drafts(run: Run, name: str | None, source: Any) -> list[_Draft]:
    if isinstance(source, Hierarchy):
        return _of_hierarchy(run, source)
    texts = [source] if isinstance(source, str) else source
    if not texts or not all(isinstance(text, str) for text in texts):
        raise InputError(f"The dimension {name!r} needs the names of its levels, lowest first.")
    return [_written(run, text) for text in texts]


def _written(run: Run, text: str) -> _Draft:
    call = _PERIOD.fullmatch(text)
    if not call or text in (column.name for column in run.data.columns):
        return _plain(run, text)
    column = run.data.column(call[2])
    require_time(column)
    return _derived(column, CalendarLevel.model_validate({"name": call[1].lower()}))


def _plain(run: Run, text: str) -> _Draft:
    column = run.data.column(text)
    is_joined = column.name in getattr(run.data, "qualified", {}).values()
    short = column.name.partition(".")[2] if is_joined else ""
    return _Draft(column, None, (short or column.name, column.name, text))


def _derived(column: Column, rule: Rule) -> _Draft:
    long = f"{column.name}_{rule.name}"
    if isinstance(rule, CalendarLevel):
        return _Draft(column, rule, (rule.name, long, f"{rule.name}({column.name})"))
    return _Draft(column, rule, (long, long, rule.name))


def _of_hierarchy(run: Run, hierarchy: Hierarchy) -> list[_Draft]:
    """Raw numbers and instants would make a cell of each fact, so their bins or days are lowest."""
    base, rules = _plain(run, hierarchy.column), hierarchy.levels
    drafts = [
        _plain(run, rule.name) if isinstance(rule, ColumnLevel) else _derived(base.column, rule)
        for rule in rules
    ]
    if drafts and isinstance(rules[0], IntervalLevel):
        lowest = _Draft(base.column, rules[0], (base.names[0], *drafts[0].names[1:]))
        return [lowest, *drafts[1:]]
    if drafts and drafts[0].period == "day":
        return drafts
    if drafts and drafts[0].period:
        base = _Draft(base.column, None, (*base.names, "day"))
    return [base, *drafts]


def _level_names(drafts: Sequence[_Draft]) -> dict[int, str]:
    uses = Counter(draft.names[0].lower() for draft in drafts)
    names = {id(draft): draft.names[uses[draft.names[0].lower()] > 1] for draft in drafts}
    refuse_repeats(list(names.values()), "Use each level once, in one dimension.")
    return names


def _level(run: Run, drafts: Sequence[_Draft], place: int, names: Mapping[int, str]) -> Level:
    draft = drafts[place]
    name = names[id(draft)]
    return Level(
        name=name,
        column=draft.column.name,
        rule=draft.rule,
        members=draft.rule.members(run) if draft.rule else draft.column.members,
        above=[names[id(higher)] for higher in drafts[place + 1 :] if _rolls_up(draft, higher)],
        aliases=[alias for alias in dict.fromkeys(draft.names) if alias != name],
    )


def _rolls_up(low: _Draft, high: _Draft) -> bool:
    """Weeks straddle months, quarters and years, and so stand beside them."""
    if low.column != high.column or not low.period:
        return True
    if "week" in (low.period, high.period) and high.period not in (None, "day"):
        return low.period == "day"
    order: list[str | None] = [None, *PERIODS]
    if high.rule is None or (high.period and order.index(high.period) < order.index(low.period)):
        raise InputError(
            f"Levels go lowest first, so put {high.names[-1]!r} before {low.names[-1]!r}."
        )
    return True
