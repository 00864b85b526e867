"""What a cube is, apart from its cells. It is plain data, which a saved cube holds as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from pydantic import Field

from sqlmine.core.columns import Name, match_name
from sqlmine.core.model import Part
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.describe.cubes.cells import COUNT, Aggregates, key_column, level_column
from sqlmine.describe.cubes.dimensions import Dimension, Level
from sqlmine.describe.cubes.lattice import Choices, Cuboid
from sqlmine.describe.cubes.measures import MeasureSet
from sqlmine.describe.cubes.star import Join
from sqlmine.engines.base import Kind
from sqlmine.errors import InputError


class Stored(Part):
    """A stored cuboid. Its cells are numbered by its place in the definition."""

    levels: list[int]
    """Places in `Definition.levels`."""
    rows: int


class Definition(Part):
    dimensions: list[Dimension]
    measures: MeasureSet
    joins: list[Join] = Field(default_factory=list)
    columns: dict[str, Kind]
    """Every column of the flat facts."""
    sort_by: dict[str, str] = Field(default_factory=dict)
    """Levels, and the columns of the facts that order their members."""
    min_count: int = Field(1, ge=1)
    fact_count: int = Field(default=0, ge=0)
    stored: list[Stored] = Field(default_factory=list)

    @cached_property
    def levels(self) -> list[Level]:
        """In the order of a result's columns: dimension by dimension, each from its top."""
        return [level for dimension in self.dimensions for level in reversed(dimension.levels)]

    @cached_property
    def level_names(self) -> list[str]:
        return [level.name for level in self.levels]

    @cached_property
    def paths(self) -> list[Cuboid]:
        """Each level, with those that it rolls up into."""
        place = self.level_names.index
        return [frozenset(map(place, [level.name, *level.above])) for level in self.levels]

    @cached_property
    def axes(self) -> dict[str, list[int]]:
        """Each dimension's levels, lowest first."""
        return {
            dimension.name: [self.level_names.index(level.name) for level in dimension.levels]
            for dimension in self.dimensions
        }

    @property
    def choices(self) -> Choices:
        return [[self.paths[level] for level in axis] for axis in self.axes.values()]

    @property
    def base(self) -> Cuboid:
        return frozenset(range(len(self.levels)))

    @property
    def ordered_labels(self) -> dict[str, tuple[str, ...]]:
        return {level.name: level.members for level in self.levels if level.members}

    @cached_property
    def sorted_levels(self) -> dict[int, str]:
        return {self.level(name): column for name, column in self.sort_by.items()}

    def changed(self, **fields: object) -> "Definition":
        """A copy that, unlike `model_copy`, has no stale cached properties."""
        kept = {name: getattr(self, name) for name in Definition.model_fields}
        return Definition.model_validate(kept | fields)

    def cuboid(self, levels: Iterable[int]) -> Cuboid:
        return frozenset().union(*(self.paths[level] for level in levels))

    def level(self, name: str) -> int:
        """The level that a user means."""
        return self.locate(name, or_dimension=False)[1]

    def locate(self, name: str, or_dimension: bool = True) -> tuple[str, int]:
        """A level and its dimension. A dimension's own name stands for its lowest level."""
        places = [(dimension, i) for dimension, axis in self.axes.items() for i in axis]
        meanings = [(alias, place) for place in places for alias in self.levels[place[1]].aliases]
        aliases = [alias for alias, _ in meanings]
        known = {alias: place for alias, place in meanings if aliases.count(alias) == 1}
        for dimension, axis in self.axes.items():
            if or_dimension or len(axis) == 1:
                known[dimension] = dimension, axis[0]
        known |= {self.level_names[place[1]]: place for place in places}
        return known[match_name("level", name, list(known))]

    def finer(self, one: int, other: int) -> int:
        """Of two levels of a dimension, the one whose path holds both."""
        for low, high in ((one, other), (other, one)):
            if high in self.paths[low]:
                return low
        first, second = self.level_names[one], self.level_names[other]
        raise InputError(f"Neither of {first!r} and {second!r} rolls up into the other. Pick one.")

    def position(self, names: Iterable[str], levels: Mapping[str, str | None]) -> dict[str, int]:
        """Each dimension's level, from levels named alone and from dimensions with theirs."""
        found: dict[str, int] = {}
        for dimension, level in map(self.locate, names):
            found[dimension] = self.finer(found.get(dimension, level), level)
        for name, wanted in levels.items():
            dimension = match_name("dimension", name, list(self.axes))
            if wanted is None:
                continue
            if not isinstance(wanted, str):
                raise InputError(f"Give {name!r} the name of a level, not {wanted!r}.")
            owner = self.dimensions[list(self.axes).index(dimension)]
            found[dimension] = self.level_names.index(owner.level(wanted).name)
        return found

    def prepare(self, facts: Table, only: Cuboid | None = None) -> Relation:
        """The flat facts, with a working column for each level and sort key."""
        run = Run(facts)
        own = [(column, Name(column.name)) for column in facts.columns]
        wanted = self.base if only is None else only
        levels = [(self.levels[i].value(run), level_column(i)) for i in sorted(wanted)]
        keys = [
            (run.fragment("describe/cubes/sort_key", column=facts.column(name)), key_column(level))
            for level, name in self.sorted_levels.items()
            if level in wanted
        ]
        return run.query("core/project", relation=facts.relation, outputs=[*own, *levels, *keys])

    def from_facts(self, run: Run, facts: Relation, measures: Sequence[str]) -> Aggregates:
        """What a cell stores for these measures, as aggregates of prepared facts."""
        return [*self._own(run, False), *self.measures.only(measures).from_facts(run, facts)]

    def merges(self, run: Statements, measures: Sequence[str]) -> Aggregates:
        """The same, as aggregates of finer cells."""
        return [*self._own(run, True), *self.measures.only(measures).merged(run)]

    def _own(self, run: Statements, merging: bool) -> Aggregates:
        count = run.fragment("describe/cubes/count", partial=COUNT if merging else None)
        keys = map(key_column, self.sorted_levels)
        return [(count, COUNT), *((run.fragment("describe/cubes/least", key=k), k) for k in keys)]

    def check_stored_sql(self) -> None:
        self.measures.check_stored_sql(self.columns)
