"""The one type of concept hierarchy."""

from collections.abc import Sequence
from typing import ClassVar

import pyarrow as pa

from sqlmine.core.columns import Column, match_name
from sqlmine.core.model import Model, schema_of
from sqlmine.core.operation import Run
from sqlmine.core.rowwise import rowwise
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.errors import InputError
from sqlmine.prepare.hierarchies.levels import CalendarLevel, ColumnLevel, Level, column_value


class Hierarchy(Model):
    """A column and the ever more general concepts above it.

    A level goes by its name or its number. Level 0 is the column itself.
    """

    kind: ClassVar[str] = "hierarchy"

    column: str
    levels: list[Level]
    """The levels above the column, lowest first."""

    @property
    def names(self) -> list[str]:
        """The name of every level, starting with the column's."""
        return [self.column, *(level.name for level in self.levels)]

    @property
    def reads(self) -> list[str]:
        """The columns that the data must have."""
        higher = [level.name for level in self.levels if isinstance(level, ColumnLevel)]
        return [self.column, *higher]

    def number(self, level: int | str) -> int:
        """The number of the level that a user means. A higher level wins a shared name."""
        names = self.names
        if isinstance(level, str) and (level in names or not level.isdecimal()):
            if level == "day" and level not in names and self._is_week(1):
                return 0
            return len(names) - 1 - names[::-1].index(match_name("level", level, names))
        if not 0 <= int(level) < len(names):
            raise InputError(
                f"The hierarchy of {self.column!r} has levels 0 to {len(names) - 1}, not {level}."
            )
        return int(level)

    def above(self, level: int | str) -> list[int]:
        """The levels that this one rolls up into, lowest first. Weeks roll up into none."""
        number = self.number(level)
        if self._is_week(number):
            return []
        return list(range(number + 1, len(self.names)))

    @property
    def ladder(self) -> list[int]:
        """The levels to climb one after another: all but weeks, which stand beside months."""
        return [number for number in range(len(self.names)) if not self._is_week(number)]

    def value(self, run: Run, level: int | str) -> Sql:
        """A row's concept at a level: an expression, free of joins, over the run's data."""
        number, base = self.number(level), run.data.column(self.column)
        return self.levels[number - 1].value(run, base) if number else column_value(run, base)

    def members(self, run: Run, level: int | str) -> tuple[str, ...]:
        """A level's labels in their order, or none where its values sort by themselves."""
        number = self.number(level)
        if number:
            return self.levels[number - 1].members(run)
        return run.data.column(self.column).members

    def transform(self, run: Run) -> Table:
        """Adds a column `COLUMN_LEVEL` for each level that is not a column already."""
        run.columns(self.reads)
        numbers = {
            f"{self.column}_{level.name}": number
            for number, level in enumerate(self.levels, 1)
            if not isinstance(level, ColumnLevel)
        }
        return rowwise(
            run,
            added={name: self.value(run, number) for name, number in numbers.items()},
            members={name: self.members(run, number) for name, number in numbers.items()},
            model=self,
        )

    def to_arrow(self) -> pa.Table:
        """One row for each level, with the labels that it stores."""
        return pa.table(
            {
                "level": range(len(self.names)),
                "name": self.names,
                "source": ["column", *(level.source for level in self.levels)],
                "labels": pa.array(
                    [[], *(level.labels for level in self.levels)], pa.list_(pa.string())
                ),
            }
        )

    def _is_week(self, number: int) -> bool:
        level = self.levels[number - 1] if 0 < number <= len(self.levels) else None
        return isinstance(level, CalendarLevel) and level.name == "week"


def hierarchy_of(run: Run, column: Column, levels: Sequence[Level]) -> Hierarchy:
    return Hierarchy(fitted_on=schema_of(run.data), column=column.name, levels=list(levels))
