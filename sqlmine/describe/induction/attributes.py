"""Attributes, each with the levels that it can climb."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlmine.core.columns import HIDDEN, Column, Name
from sqlmine.core.operation import Run
from sqlmine.core.templates import Sql
from sqlmine.prepare.hierarchies.levels import ColumnLevel, IntervalLevel, column_value
from sqlmine.prepare.hierarchies.model import Hierarchy


@dataclass(frozen=True)
class Level:
    name: str
    value: Sql
    """A row's concept, over the data."""
    key: Name
    """Its column in the prime relation."""
    path: tuple[Name, ...] = ()
    """The keys of the higher columns, which tell two cities of one name apart."""
    members: tuple[str, ...] = ()
    index: Sql | None = None
    """An interval's number, which is quicker than its label where members are only counted."""
    wording: str | None = None
    """What stands before its value in a rule, where the attribute's name and "is" will not do."""


@dataclass(frozen=True)
class Attribute:
    name: str
    levels: tuple[Level, ...]
    """Lowest first. One past the last stands for the attribute's removal."""
    ceiling: str
    """Why it can climb no higher."""


Position = tuple[int, ...]
"""The level of each attribute."""


def levels_at(attributes: Sequence[Attribute], position: Position) -> list[Level]:
    """The levels of the attributes that are not removed."""
    pairs = zip(attributes, position, strict=True)
    return [one.levels[level] for one, level in pairs if level < len(one.levels)]


def attributes_of(
    run: Run, columns: Sequence[Column], hierarchies: Mapping[str, Hierarchy]
) -> list[Attribute]:
    names = {column.name for column in columns}
    return [
        _attribute(run, f"a{place}", column, hierarchies.get(column.name), names)
        for place, column in enumerate(columns)
    ]


def _attribute(
    run: Run, prefix: str, column: Column, hierarchy: Hierarchy | None, others: Collection[str]
) -> Attribute:
    if hierarchy is None or not hierarchy.levels:
        only = Level(column.name, column_value(run, column), _key(prefix, 0), (), column.members)
        return Attribute(column.name, (only,), "it has no hierarchy")
    ceiling = "its hierarchy goes no higher"
    keys: dict[int, Name] = {}
    higher_columns = []
    for number in hierarchy.ladder:
        if number and isinstance(hierarchy.levels[number - 1], ColumnLevel):
            name = run.data.column(hierarchy.names[number]).name
            if name in others:
                ceiling = f"its higher level {name!r} is another attribute"
                break
            higher_columns.append(number)
        keys[number] = _key(prefix, number)
    levels = tuple(
        Level(
            hierarchy.names[number],
            hierarchy.value(run, number),
            key,
            tuple(keys[higher] for higher in higher_columns if higher > number),
            hierarchy.members(run, number),
            _index(run, column, hierarchy, number),
            _wording(column, hierarchy, number),
        )
        for number, key in keys.items()
    )
    return Attribute(column.name, levels, ceiling)


def _index(run: Run, column: Column, hierarchy: Hierarchy, number: int) -> Sql | None:
    if number and isinstance(level := hierarchy.levels[number - 1], IntervalLevel):
        return level.bins.model_copy(update={"column": column.name}).index_sql(run)
    return None


def _wording(column: Column, hierarchy: Hierarchy, number: int) -> str | None:
    if not number:
        return None
    level = hierarchy.levels[number - 1]
    return f"{level.name} is" if isinstance(level, ColumnLevel) else f"{column.name} is in"


def _key(prefix: str, number: int) -> Name:
    return Name(f"{HIDDEN}{prefix}_{number}")
