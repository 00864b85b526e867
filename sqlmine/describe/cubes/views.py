"""Views of a cube, and the moves from one view to another."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from sqlmine.core.columns import Name
from sqlmine.core.operation import Run, running
from sqlmine.core.table import Origin, Table
from sqlmine.describe.cubes import cells, pivoting
from sqlmine.describe.cubes.answering import Store, answer
from sqlmine.describe.cubes.query import Query, filters, is_many
from sqlmine.errors import InputError


class Navigable(Table):
    """What a cube and its views can both do."""

    def __init__(self, table: Table, store: Store, query: Query, notes: Sequence[str]) -> None:
        super().__init__(
            table.warehouse,
            table.relation,
            order=table.order,
            info=table.info,
            steps=table.steps,
            members=table.members,
        )
        self._store, self._query, self._notes = store, query, list(notes)
        definition = store.definition
        names = definition.level_names
        shown = {
            "levels": [names[level] for level in query.levels.values()],
            "measures": [*definition.measures.names, "count"],
            "paths": {
                name: [names[i] for i in sorted(definition.paths[level])]
                for level, name in enumerate(names)
            },
            "sort_keys": {names[i]: cells.key_column(i).name for i in definition.sorted_levels},
        }
        self.origin = Origin("cube view", shown)

    def at(self, /, *names: str, **levels: str | None) -> View:
        """The view at these levels, with other dimensions totalled. Slices and dice stay.

        `at(time="quarter")` names a dimension and its level, and `at("quarter")` the level alone.
        """
        return self._view(levels=self._store.definition.position(names, levels))

    def slice(self, /, **members: object) -> View:
        """Keep the facts with one member of each level named. None is the missing member."""
        for name, member in members.items():
            if is_many(member):
                raise InputError(f"slice takes one member of {name!r}. Use dice for several.")
        return self.dice(**members)

    def dice(self, /, **members: object) -> View:
        """Keep the facts with any of the listed members of each level named."""
        return self._view(filters=self._query.filters + filters(self._store.definition, members))

    def roll_up(self, dimension: str) -> View:
        """Climb one level of a dimension, and from its top to its total."""
        definition = self._store.definition
        dimension, _ = definition.locate(dimension)
        levels = dict(self._query.levels)
        if dimension not in levels:
            raise InputError(f"The dimension {dimension!r} is already totalled.")
        now = levels.pop(dimension)
        above = [i for i in definition.axes[dimension] if i != now and i in definition.paths[now]]
        if above:  # from days, months are preferred to weeks, which lead no higher
            levels[dimension] = max(above, key=lambda i: len(definition.paths[i]))
        return self._view(levels=levels)

    def drill_down(self, dimension: str) -> View:
        """Descend one level of a dimension, and from its total to its top."""
        definition = self._store.definition
        dimension, _ = definition.locate(dimension)
        now = self._query.levels.get(dimension)
        below = [
            level
            for level in definition.axes[dimension]
            if now is None or (level != now and now in definition.paths[level])
        ]
        if not below:
            raise InputError(f"The dimension {dimension!r} is already at its lowest level.")
        return self._view(levels={**self._query.levels, dimension: below[-1]})

    def with_empty(self) -> View:
        """Also show combinations of members that have no facts, with a count of 0."""
        return self._view(empty=True)

    def pivot(
        self,
        rows: str | Sequence[str],
        columns: str | Sequence[str],
        measure: str | None = None,
        *,
        totals: bool = True,
    ) -> Table:
        """One measure, by default the first, with levels or dimensions down and across."""
        down, across = ([axis] if isinstance(axis, str) else axis for axis in (rows, columns))
        return self.pivot_of(self._query, down, across, measure, totals)

    def drill_through(self, /, **members: object) -> Table:
        """The facts behind this view, or behind those of its cells that have these members."""
        chosen = self._query.filters + filters(self._store.definition, members)
        return self.facts_of(Query(filters=chosen))

    def pivot_of(
        self,
        query: Query,
        rows: Sequence[str],
        columns: Sequence[str],
        measure: str | None,
        totals: bool,
    ) -> Table:
        """The pivot of a query's view, without computing that view."""
        with self._running() as run:
            return pivoting.pivot(run, self._store, query, rows, columns, measure, totals)

    def facts_of(self, query: Query) -> Table:
        """The facts of a query's view, without computing that view."""
        store = self._store
        prepared = store.require_facts("drilling through shows them")
        assert store.facts is not None
        columns = [Name(column.name) for column in store.facts.columns]
        with self._running() as run:
            behind = cells.keep(run, prepared, store.conditions(run, query.filters), columns)
            facts = run.result(behind, [], members=store.facts.members)
        facts.origin = Origin("cube facts")
        return facts

    def _running(self) -> AbstractContextManager[Run]:
        self.warehouse.engine.require_open()
        return running(Table(self.warehouse, self._store.cells, info={"notes": self._notes}))

    def _view(self, **changes: object) -> View:
        return self.ask(replace(self._query, **changes))  # type: ignore[arg-type]

    def ask(self, query: Query) -> View:
        """The view that answers a whole query, with no views in between."""
        with self._running() as run:
            names = self._store.definition.level_names
            run.info["levels"] = {name: names[level] for name, level in query.levels.items()}
            return View(answer(run, self._store, query), self._store, query, self._notes)


class View(Navigable):
    """The cells of one cuboid: its levels, `count` and the measures."""

    def explain(self) -> str:
        """Where the view was answered from, and then its statements."""
        if self.info["source"] == "facts":
            source = f"the facts, since {self.info['source_reason']}"
        else:
            levels = ", ".join(map(repr, self.info["source_cuboid"]))
            source = f"the stored cuboid ({levels}) of {self.info['source_rows']:,} rows"
        return f"-- Answered from {source}.\n\n{super().explain()}"
