"""What a view asks of a cube: a level for some dimensions, and members to keep."""

import datetime
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal

from sqlmine.core.statements import Statements
from sqlmine.core.templates import Sql
from sqlmine.describe.cubes.cells import level_column
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.lattice import Cuboid
from sqlmine.engines.base import SqlType
from sqlmine.errors import InputError

TRUTHS = {"true": True, "false": False}


@dataclass(frozen=True)
class Filter:
    level: int
    members: tuple[object, ...]

    def condition(self, run: Statements, name: str, type_: SqlType) -> Sql:
        present = [m for m in self.members if m is not None and m == m]  # NaN is missing
        is_cast = type_.kind in ("float", "other")
        return run.fragment(
            "describe/cubes/among",
            value=level_column(self.level),
            members=[_typed(member, name, type_) for member in present],
            type=type_ if is_cast else None,
            missing=len(present) < len(self.members),
        )


@dataclass(frozen=True)
class Query:
    levels: Mapping[str, int] = field(default_factory=dict)
    """The level of each dimension that is not totalled."""
    filters: tuple[Filter, ...] = ()
    measures: tuple[str, ...] | None = None
    """None for all of them."""
    empty: bool = False

    def cuboid(self, definition: Definition) -> Cuboid:
        return definition.cuboid(self.levels.values())


def filters(definition: Definition, members: Mapping[str, object]) -> tuple[Filter, ...]:
    return tuple(
        Filter(definition.level(name), tuple(given) if is_many(given) else (given,))  # type: ignore[arg-type]
        for name, given in members.items()
    )


def is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _typed(member: object, name: str, type_: SqlType) -> object:
    """A member as its level holds it. Text is parsed, and nothing is rounded to fit."""
    text = str(member).lower() if isinstance(member, bool) else str(member)
    with suppress(ArithmeticError, KeyError, ValueError):
        match type_.kind:
            case "text" | "other":
                return text
            case "boolean":
                return TRUTHS[text.lower()]
            case "float":
                return float(text)
            case "integer" | "decimal":
                if (number := Decimal(text)).is_finite() and abs(number.adjusted()) < 40:
                    return number
            case "date" | "timestamp":
                return datetime.datetime.fromisoformat(text)
    raise InputError(f"{member!r} cannot be a member of {name!r}, which holds {type_.kind} values.")
