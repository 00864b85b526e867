"""The kinds of level. Each gives a row's concept as an expression that needs no join."""

from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from sqlmine.core.columns import Column
from sqlmine.core.model import Part
from sqlmine.core.operation import Run
from sqlmine.core.templates import Sql
from sqlmine.errors import InputError
from sqlmine.prepare.bins import ColumnBins

Period = Literal["day", "week", "month", "quarter", "year"]
PERIODS: tuple[Period, ...] = ("day", "week", "month", "quarter", "year")


class _Level(Part):
    @property
    def labels(self) -> list[str]:
        """The concepts that the level stores, if any."""
        return []

    def members(self, run: Run) -> tuple[str, ...]:
        return ()


class ColumnLevel(_Level):
    """Another column of the data, of this name."""

    source: Literal["column"] = "column"
    name: str

    def value(self, run: Run, base: Column) -> Sql:
        return column_value(run, run.data.column(self.name))

    def members(self, run: Run) -> tuple[str, ...]:
        return run.data.column(self.name).members


class CalendarLevel(_Level):
    source: Literal["calendar"] = "calendar"
    name: Period

    def value(self, run: Run, base: Column) -> Sql:
        require_time(base)
        flags = {period: period == self.name for period in PERIODS}
        return run.fragment("prepare/hierarchies/calendar", column=base, **flags)


class GroupLevel(_Level):
    source: Literal["groups"] = "groups"
    name: str
    groups: dict[str, list[str]]
    """Each group's values of the base column, as text."""

    @property
    def labels(self) -> list[str]:
        return list(self.groups)

    def value(self, run: Run, base: Column) -> Sql:
        label_of: dict[str | float, str] = {}
        for label, values in self.groups.items():
            for key in (_key(value, base) for value in values):
                if key is not None and label_of.setdefault(key, label) != label:
                    raise in_two_groups(base, key, label, label_of[key])
        keys = sorted(label_of)
        groups: dict[str, list[str | float]] = {}
        for key in keys:
            groups.setdefault(label_of[key], []).append(key)
        return run.fragment(
            "prepare/hierarchies/group",
            column=base,
            by_number=base.kind in ("float", "decimal"),
            keys=keys,
            labels=[label_of[key] for key in keys],
            groups=list(groups.items()),
            portable=run.data.for_export,
        )


class IntervalLevel(_Level):
    source: Literal["intervals"] = "intervals"
    name: str
    bins: ColumnBins

    @property
    def labels(self) -> list[str]:
        return self.bins.labels

    def value(self, run: Run, base: Column) -> Sql:
        return self.bins.model_copy(update={"column": base.name}).label_sql(run)

    def members(self, run: Run) -> tuple[str, ...]:
        return tuple(self.labels)


Level = Annotated[
    ColumnLevel | CalendarLevel | GroupLevel | IntervalLevel, Field(discriminator="source")
]


def column_value(run: Run, column: Column) -> Sql:
    return run.fragment("prepare/hierarchies/column", column=column)


def require_time(column: Column) -> None:
    if not column.is_time:
        raise InputError(
            f"Calendar levels need dates or timestamps, but {column.name!r} holds "
            f"{column.kind} values. Cast it first."
        )


def in_two_groups(column: Column, value: object, *groups: str) -> InputError:
    first, second = sorted(groups)
    return InputError(
        f"The value {value!r} of {column.name!r} is in both {first!r} and {second!r}. "
        "Put it in one group."
    )


def _key(value: str, column: Column) -> str | float | None:
    """A stored value as this column would hold it, so that 7 and 7.0 are one number."""
    if not column.is_number:
        return value
    with suppress(ArithmeticError, ValueError):
        number = Decimal(value)
        if column.kind != "integer":
            return None if number.is_nan() else float(number)
        if number.adjusted() < 40 and number == int(number):
            return str(int(number))
    return None
