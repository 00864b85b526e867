"""Measures: users' SQL aggregates, as parts that can be stored and rolled up.

    measures = split(run, options.measures)          # over run.data
    measures.from_facts(run)                         # select list under a GROUP BY of the facts
    measures.merged(run)                             # select list under a GROUP BY of stored parts
    measures.finished(run, relation)                 # select list over a relation of parts

Each gives pairs of an expression and its name. Parts are named `p0`, `p1`, ..., so the columns
beside them need positional aliases too. The first two also serve under GROUPING SETS.
"""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from sqlmine.core.columns import Name
from sqlmine.core.model import Part
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.stored_sql import require_pure
from sqlmine.core.templates import Sql

Measures = Annotated[dict[str, str], BeforeValidator(lambda value: {} if value is None else value)]
"""The option: each measure's name, and its SQL aggregate."""

Function = Literal["count", "sum", "min", "max", "mean", "squares", "holistic"]
Outputs = list[tuple[Sql, Name]]


class Aggregate(Part):
    """One stored column. `squares` is the sum of squared distances from the `mean`."""

    name: str
    function: Function
    argument: str
    """Over the facts, in DuckDB's dialect. For a holistic part, the whole aggregate."""
    whole: bool = False
    """A count or a sum of integers, which is kept as a bigint."""
    scale: int | None = Field(None, ge=0, le=38)
    """For a sum of decimals: its digits after the point."""
    needs: list[str] = Field(default_factory=list)
    """What merging it reads: the count for a mean, and the count and the mean for squares."""


class Measure(Part):
    name: str
    sql: str
    """As the user wrote it."""
    formula: str
    """Over the parts, in DuckDB's dialect."""
    parts: list[str]
    holistic: bool
    """It cannot be rolled up, and must be computed from the facts at each level."""


class MeasureSet(Part):
    """Measures, and the parts that they share."""

    measures: list[Measure] = Field(default_factory=list)
    parts: list[Aggregate] = Field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [measure.name for measure in self.measures]

    @property
    def holistic(self) -> list[str]:
        """The names of the measures that cannot be rolled up."""
        return [measure.name for measure in self.measures if measure.holistic]

    @property
    def columns(self) -> list[Name]:
        """The names of the parts."""
        return [Name(part.name) for part in self.parts]

    def only(self, names: Collection[str]) -> "MeasureSet":
        """These measures, with just the parts that they need, under the same names."""
        kept = [measure for measure in self.measures if measure.name in names]
        used = {part for measure in kept for part in measure.parts}
        return MeasureSet(measures=kept, parts=[part for part in self.parts if part.name in used])

    def rolling(self) -> "MeasureSet":
        """The measures that can be rolled up."""
        return self.only(set(self.names) - set(self.holistic))

    def from_facts(self, run: Run, facts: Relation | None = None) -> Outputs:
        """Every part, as an aggregate of the facts' own columns: by default, the run's data."""
        over = facts or run.data.relation
        return [
            _rendered(run, "part", part, value=run.expression(part.argument, over))
            for part in self.parts
        ]

    def merged(self, run: Statements) -> Outputs:
        """Every part but the holistic ones, as an aggregate of finer cells' parts."""
        return [
            _rendered(run, "merge", part, value=Name(part.name), needs=list(map(Name, part.needs)))
            for part in self.parts
            if part.function != "holistic"
        ]

    def finished(self, run: Statements, parts: Relation) -> Outputs:
        """Every measure under its own name, from a relation that has all these parts."""
        return [(run.expression(m.formula, parts), Name(m.name)) for m in self.measures]

    def check_stored_sql(self, columns: Collection[str] = ()) -> None:
        """`columns` are those of the facts."""
        for part in self.parts:
            require_pure(part.argument, columns, aggregates=part.function == "holistic")
        for measure in self.measures:
            require_pure(measure.formula)
            require_pure(measure.sql, columns, aggregates=True)


def split(run: Run, given: Mapping[str, str]) -> MeasureSet:
    """The measures over the run's data. It reads no rows."""
    if not given:
        return MeasureSet()
    from sqlmine.describe.cubes.splitting import Splitter

    return Splitter(run).split(given)


def _rendered(run: Statements, template: str, part: Aggregate, **given: object) -> tuple[Sql, Name]:
    function = {name: name == part.function for name in get_args(Function)}
    sql = run.fragment(
        f"describe/inputs/{template}",
        function=function,
        whole=part.whole,
        scale=part.scale,
        **given,
    )
    return sql, Name(part.name)
