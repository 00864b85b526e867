"""`cube`: measures at every combination of levels."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from sqlmine.core.columns import refuse_repeats
from sqlmine.core.model import schema_of
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Names, Options, Values, option
from sqlmine.core.table import Table
from sqlmine.describe.cubes import building, star
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.dimensions import Dimensions, resolve
from sqlmine.describe.cubes.lattice import Cuboid
from sqlmine.describe.cubes.measures import Measures, split
from sqlmine.describe.cubes.model import Cube
from sqlmine.describe.cubes.query import Query, filters, is_many
from sqlmine.errors import InputError

Members = dict[str, Annotated[Values, BeforeValidator(lambda v: v if is_many(v) else [v])]]


class Pivot(Options):
    rows: Names = option(..., "The levels or dimensions that go down.")
    columns: Names = option(..., "The levels or dimensions that go across.")
    measure: str | None = option(None, "The measure to show. By default, the first.")
    totals: bool = option(True, "Add a row and a column of totals.")


class ViewOptions(Options):
    """The options that ask a cube for one view."""

    at: dict[str, str | None] | Names | None = option(
        None, "Give the view at these levels, or at each dimension's level, with the rest totalled."
    )
    slice: Members = option({}, "Give the view of the facts with this member of each level.")
    dice: Members = option({}, "Give the view of the facts with any of these members.")
    pivot: dict[str, Any] | None = option(
        None, "Give a cross table, from `rows`, `columns`, and optionally `measure` and `totals`."
    )
    empty: bool = option(False, "Give the view with combinations of members that have no facts.")
    drill_through: bool = option(False, "Give the facts behind the view.")

    @model_validator(mode="after")
    def _one_result(self) -> Self:
        for name, members in self.slice.items():
            if len(members) != 1:
                raise ValueError(f"slice takes one member of {name!r}. Use dice for several")
        if self.pivot is not None and self.drill_through:
            raise ValueError("Ask for pivot or drill_through, not both")
        return self

    def query(self, definition: Definition) -> Query | None:
        """The view that is asked for, if any."""
        moves = self.slice or self.dice or self.empty or self.drill_through
        if self.at is None and self.pivot is None and not moves:
            return None
        if isinstance(self.at, dict):
            levels = definition.position([], self.at)
        elif self.at is None:
            levels = {dimension: axis[0] for dimension, axis in definition.axes.items()}
        else:
            levels = definition.position(self.at, {})
        chosen = filters(definition, self.slice) + filters(definition, self.dice)
        return Query(levels, chosen, empty=self.empty)

    def shown(self, cube: Cube) -> Table:
        """The view that is asked for, or else the cube."""
        query = self.query(cube.definition)
        if query is None:
            return cube
        if self.drill_through:
            return cube.facts_of(query)
        if self.pivot is None:
            return cube.ask(query)
        pivot = Pivot.parse(self.pivot)
        return cube.pivot_of(query, pivot.rows, pivot.columns, pivot.measure, pivot.totals)


class _BuildOptions(Options):
    dimensions: Dimensions = option([], "Columns, or each dimension's levels, lowest first.")
    measures: Measures = option({}, "Each measure's name and its SQL aggregate.")
    joins: star.Joins = option({}, "Each dimension table of a star or snowflake, and its key.")
    sort_by: dict[str, str] = option({}, "Levels, and the columns that order their members.")
    min_count: int = option(1, "Keep only cells with this many facts: an iceberg cube.", ge=1)
    cuboids: list[Names] | dict[str, Names] | None = option(
        None, "Store only these cuboids, each a list of levels, which may be given a label."
    )
    budget: int | None = option(None, "Store the most useful cuboids within this many rows.", ge=1)
    max_cells: int = option(500_000_000, "Stop if the cube would have more cells.", ge=1)


class CubeOptions(ViewOptions, _BuildOptions):
    @model_validator(mode="after")
    def _one_choice(self) -> Self:
        if self.cuboids is not None and self.budget is not None:
            raise ValueError("Give cuboids or budget, not both")
        if self.cuboids is not None and not self.cuboids:
            raise ValueError("cuboids needs at least one list of levels")
        return self


@operation
def cube(run: Run, options: CubeOptions) -> Table:
    """Aggregate facts at every combination of levels, as a cube to roll up, slice and pivot.

    The result is a `Cube`, with the level columns, `cuboid`, `count` and the measures. With `at`,
    `slice`, `dice` or `pivot` it is that view of the cube.

    Examples:
        sqlmine cube shop.duckdb --table customers --dimensions plan --dimensions segment
        sqlmine cube shop.duckdb --table sales --joins stores=store_id --dimensions place=city \\
            --dimensions place=region --measures "sales=sum(amount)" --at place=region
    """
    if isinstance(run.data, Cube):
        if unused := sorted(options.model_fields_set - ViewOptions.model_fields.keys()):
            raise InputError(f"This cube is already built. Leave out {unused[0]}.")
        return options.shown(run.data)
    facts = star.join(run, options.joins)
    definition = _define(run, options)
    prepared = definition.prepare(facts)
    query = options.query(definition)
    if options.cuboids is not None:
        named = options.cuboids.values() if isinstance(options.cuboids, dict) else options.cuboids
        wanted = [_named(definition, levels) for levels in named]
    elif options.budget is not None:
        wanted = building.within_budget(run, definition, prepared, options.budget)
    elif query is not None:  # one view needs no cube around it
        is_whole = options.pivot is None and not options.drill_through
        sliced = {each.level for each in query.filters}
        wanted = [definition.cuboid({*query.levels.values(), *sliced} if is_whole else ())]
    else:
        wanted = building.whole_lattice(definition)
    definition, cells = building.build(run, definition, prepared, wanted, options.max_cells)
    built = Cube(
        facts.warehouse,
        definition,
        run.result(cells, []).relation,
        facts,
        info=run.info,
        steps=run.steps,
        tables=facts.tables if isinstance(facts, star.Facts) else None,
    )
    return options.shown(built)


def _define(run: Run, options: CubeOptions) -> Definition:
    facts = run.data
    plain = Definition(
        dimensions=resolve(run, options.dimensions),
        measures=split(run, options.measures),
        joins=list(facts.joins) if isinstance(facts, star.Facts) else [],
        columns=schema_of(facts),
        min_count=options.min_count,
    )
    names = [*plain.level_names, "cuboid", "count", *plain.measures.names]
    refuse_repeats(names, "Rename the measure, or the level's column.")
    sort_by = {
        plain.level_names[plain.level(level)]: facts.column(column).name
        for level, column in options.sort_by.items()
    }
    return plain.changed(sort_by=sort_by)


def _named(definition: Definition, levels: list[str]) -> Cuboid:
    return definition.cuboid(definition.locate(name)[1] for name in levels)
