"""Answers a query from the smallest stored cuboid that can serve it, or else from the facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlmine.core.columns import Name, SortKey
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.core.warehouse import Warehouse
from sqlmine.describe.cubes import cells
from sqlmine.describe.cubes.cells import COUNT, ID, key_column, level_column
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.lattice import Cuboid
from sqlmine.describe.cubes.listed_members import listed
from sqlmine.describe.cubes.query import Filter, Query
from sqlmine.engines.base import SqlType
from sqlmine.errors import InputError, LimitError

MOST_EMPTY_CELLS = 100_000_000


@dataclass(frozen=True)
class Store:
    """All that a cube holds."""

    warehouse: Warehouse
    definition: Definition
    cells: Relation
    facts: Table | None
    tables: Mapping[str, Table]
    """The joined tables, by alias, if they are at hand."""

    @cached_property
    def types(self) -> dict[str, SqlType]:
        return dict(self.warehouse.engine.describe(self.cells.query))

    def conditions(self, run: Run, filters: Sequence[Filter]) -> list[Sql]:
        names = self.definition.level_names
        return [
            each.condition(run, names[each.level], self.types[level_column(each.level).name])
            for each in filters
        ]

    def require_facts(self, because: str) -> Relation:
        if self.facts is None:
            raise InputError(
                f"This needs the facts, since {because}, and this cube has none. "
                "Attach them with cube.with_facts(data)."
            )
        held, found = self.definition.fact_count, len(self.facts)
        if held != found:
            raise InputError(
                f"The cube holds {held:,} facts, but its source has {found:,}. Build it again, "
                "or attach the facts that it holds with cube.with_facts(data)."
            )
        return self._prepared

    @cached_property
    def _prepared(self) -> Relation:
        assert self.facts is not None
        return self.definition.prepare(self.facts)

    def obstacle(self, measures: Sequence[str]) -> str | None:
        """Why stored cells cannot be merged for these measures, if they cannot."""
        for name in self.definition.measures.only(measures).holistic:
            return f"the measure {name!r} does not roll up"
        return (
            "an iceberg cuboid has lost its small cells" if self.definition.min_count > 1 else None
        )

    def grouped(
        self,
        run: Run,
        cuboid: Cuboid,
        filters: Sequence[Filter],
        measures: Sequence[str],
        complete: bool = False,
    ) -> Relation:
        """A cuboid's cells with their parts. `run.info["source"]` says where they came from.

        An iceberg's small cells may be absent, unless they must be `complete`.
        """
        definition = self.definition
        conditions = self.conditions(run, filters)
        needed = cuboid | {each.level for each in filters}
        obstacle = self.obstacle(measures)
        usable = [] if complete and definition.min_count > 1 else definition.stored
        serving = [
            (stored.rows, len(stored.levels), number)
            for number, stored in enumerate(usable)
            if needed.issubset(stored.levels)
            and (not obstacle or len(stored.levels) == len(cuboid))
        ]
        if serving:
            rows, width, number = min(serving)
            names = [definition.level_names[i] for i in definition.stored[number].levels]
            run.info |= {"source": "cuboid", "source_cuboid": names, "source_rows": rows}
            conditions.append(cells.in_cuboids(run, [number]))
            if width == len(cuboid):
                return cells.keep(run, self.cells, conditions)
            return cells.group(
                run, self.cells, cuboid, definition.merges(run, measures), conditions
            )
        because = obstacle or "no stored cuboid has these levels"
        facts = self.require_facts(because)
        run.info |= {"source": "facts", "source_reason": because}
        aggregates = definition.from_facts(run, facts, measures)
        return cells.group(run, facts, cuboid, aggregates, conditions)


def answer(run: Run, store: Store, query: Query) -> Table:
    definition = store.definition
    cuboid = query.cuboid(definition)
    measures = definition.measures.names if query.measures is None else query.measures
    found = store.grouped(run, cuboid, query.filters, measures)
    if query.empty and cuboid:
        found = _with_empty(run, store, query, found)
    elif definition.min_count > 1:
        found = cells.keep(run, found, [cells.at_least(run, definition.min_count)])
    shown, order = present(run, definition, found, cuboid, measures)
    shown = run.materialize(shown, "view")
    if not len(shown):
        run.note(no_cells(definition))
    return run.result(shown, order, members=definition.ordered_labels)


def no_cells(definition: Definition) -> str:
    if definition.min_count > 1:
        return f"No cell has min_count={definition.min_count} facts. min_count=1 shows every cell."
    return "There are no cells, since no facts were selected."


def present(
    run: Run,
    definition: Definition,
    found: Relation,
    levels: Cuboid,
    measures: Sequence[str],
    cuboids: Relation | None = None,
) -> tuple[Relation, list[SortKey]]:
    """Cells under the users' names, and their order."""
    order = [SortKey(ID.name)] if cuboids else []
    shown = []
    for level in sorted(levels):
        name = definition.level_names[level]
        key = key_column(level) if level in definition.sorted_levels else None
        path = [level_column(i) for i in sorted(definition.paths[level])]
        shown.append({"column": level_column(level), "name": Name(name), "key": key, "path": path})
        order += [SortKey(key.name)] if key else []
        order.append(SortKey(name, members=definition.ordered_labels.get(name, ())))
    relation = run.query(
        "describe/cubes/present",
        cells=found,
        id=ID,
        count=COUNT,
        levels=shown,
        measures=definition.measures.only(measures).finished(run, found),
        cuboids=cuboids,
    )
    return relation, order


def _with_empty(run: Run, store: Store, query: Query, found: Relation) -> Relation:
    """Each dimension's members are listed apart, narrowed only by filters on that dimension."""
    definition = store.definition
    if definition.min_count > 1:
        raise InputError("An iceberg cube hides small cells, so it cannot show empty ones.")
    source = dict(run.info)
    axes, size = [], 1
    for dimension, level in query.levels.items():
        path = definition.paths[level]
        own = [each for each in query.filters if each.level in definition.axes[dimension]]
        levels = [level_column(i) for i in sorted(path)]
        keys = [key_column(i) for i in sorted(path) if i in definition.sorted_levels]
        sources = [store.grouped(run, path, own, [])]
        if unused := listed(definition, store.tables, path | {each.level for each in own}):
            sources.append(cells.keep(run, unused, store.conditions(run, own)))
        members = run.query(
            "describe/cubes/all_members", sources=sources, levels=levels, sort_keys=keys
        )
        labels = definition.ordered_labels.get(definition.level_names[level])
        if labels and len(path) == 1 and not keys and not own:
            members = run.query(
                "describe/cubes/with_labels", members=members, level=levels[0], labels=labels
            )
        members = run.materialize(members, "members")
        size *= len(members)
        axes.append({"members": members, "levels": levels, "sort_keys": keys})
    if size > MOST_EMPTY_CELLS:
        raise LimitError(f"With empty members the view has {size:,} cells. Roll up or dice first.")
    run.info = source
    placed = {ID, COUNT} | {
        column(level)
        for level in range(len(definition.level_names))
        for column in (level_column, key_column)
    }
    columns = [Name(name) for name, _ in run.engine.describe(found.query)]
    measured = [column for column in columns if column not in placed]
    return run.query(
        "describe/cubes/with_empty", cells=found, axes=axes, id=ID, count=COUNT, measured=measured
    )
