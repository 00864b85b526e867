"""Replaces values with the concepts above them."""

from typing import ClassVar

import pyarrow as pa
from pydantic import StrictInt

from sqlmine.core.model import Model, Part, schema_of
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import option
from sqlmine.core.rowwise import rowwise
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.prepare.hierarchies.intervals import IntervalOptions
from sqlmine.prepare.hierarchies.model import Hierarchy
from sqlmine.prepare.hierarchies.sources import Hierarchies, resolve


class Climb(Part):
    hierarchy: Hierarchy
    level: int


class Generalization(Model):
    """The level that each column climbs to."""

    kind: ClassVar[str] = "generalize"

    climbs: list[Climb]

    @property
    def hierarchies(self) -> dict[str, Hierarchy]:
        return {climb.hierarchy.column: climb.hierarchy for climb in self.climbs}

    def transform(self, run: Run) -> Table:
        changed, members = {}, {}
        for climb in self.climbs:
            name = run.data.column(climb.hierarchy.column).name
            if climb.level:
                changed[name] = climb.hierarchy.value(run, climb.level)
                members[name] = climb.hierarchy.members(run, climb.level)
        return rowwise(run, changed=changed, members=members, model=self)

    def to_arrow(self) -> pa.Table:
        return pa.table(
            {
                "column": [climb.hierarchy.column for climb in self.climbs],
                "level": [climb.level for climb in self.climbs],
                "name": [climb.hierarchy.names[climb.level] for climb in self.climbs],
            }
        )


class GeneralizeOptions(IntervalOptions):
    hierarchies: Hierarchies = option(
        {},
        "Each column's hierarchy: its higher columns (lowest first), a mapping, a taxonomy "
        "table, a saved hierarchy, or a method.",
    )
    levels: dict[str, StrictInt | str] | StrictInt | str = option(
        1,
        "The level to climb to, by name or number: one for all, or one for each column. "
        "A number or date named only here gets an automatic hierarchy.",
    )


@operation
def generalize(run: Run, options: GeneralizeOptions) -> Table:
    """Replace each value with its concept at a higher level of a hierarchy.

    Level 0 is the value itself. A value in no group stays as it is, as text.

    Examples:
        sqlmine generalize shop.duckdb --table stores --hierarchies city=region
        sqlmine generalize shop.duckdb --table sales --levels day=quarter
    """
    default, named = (
        (1, options.levels) if isinstance(options.levels, dict) else (options.levels, {})
    )
    levels = {run.data.column(name).name: level for name, level in named.items()}
    stated = {column.name for column in run.columns(list(options.hierarchies))}
    sources = options.hierarchies | {name: "auto" for name in levels if name not in stated}
    if not sources:
        raise InputError("Name a column to generalize, in hierarchies or in levels.")
    climbs = [
        Climb(hierarchy=hierarchy, level=hierarchy.number(levels.get(name, default)))
        for name, hierarchy in resolve(run, sources, options).items()
    ]
    return Generalization(fitted_on=schema_of(run.data), climbs=climbs).transform(run)
