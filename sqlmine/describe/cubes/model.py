"""`Cube`: a table of all stored cells, which also gives views and takes in new facts."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.core.columns import Name, match_name
from sqlmine.core.operation import Run, running
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Step
from sqlmine.core.table import Origin, Table
from sqlmine.core.warehouse import Data, Warehouse
from sqlmine.describe.cubes import cells as stored_cells
from sqlmine.describe.cubes import star, updating
from sqlmine.describe.cubes.answering import Store, no_cells, present
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.query import Query
from sqlmine.describe.cubes.views import Navigable


class Cube(Navigable):
    """Every stored cell: the levels, `cuboid`, `count` and the measures.

    Moves made on the cube itself start from the lowest level of each dimension.
    """

    def __init__(
        self,
        warehouse: Warehouse,
        definition: Definition,
        cells: Relation,
        facts: Table | None = None,
        *,
        info: Mapping[str, Any] | None = None,
        steps: Sequence[Step] = (),
        tables: Mapping[str, Table] | None = None,
    ) -> None:
        self.definition = definition
        self.cells = cells
        """The cells of all stored cuboids, in the working columns that `cubes.cells` describes."""
        self.facts = facts
        """The flat facts, if they are at hand."""
        self._tables = dict(tables or {})
        run = Run(Table(warehouse, cells, info=dict(info or {}), steps=steps))
        notes = list(run.info["notes"])
        size = sum(stored.rows for stored in definition.stored)
        run.info = {**(info or {}), **run.info, "cuboids": len(definition.stored), "cells": size}
        if not size:
            run.note(no_cells(definition))
        measures = definition.measures.names
        shown, order = present(run, definition, cells, definition.base, measures, self._names(run))
        super().__init__(
            run.result(shown, order, members=definition.ordered_labels),
            Store(warehouse, definition, cells, facts, self._tables),
            Query({dimension: axis[0] for dimension, axis in definition.axes.items()}),
            notes,
        )
        self.origin = Origin("cube", {"cuboids": [*self.cuboids], "measures": [*measures, "count"]})

    def __len__(self) -> int:
        self.warehouse.engine.require_open()
        return int(self.info["cells"])

    @property
    def cuboids(self) -> dict[tuple[str, ...], int]:
        """The levels of each stored cuboid, and its number of cells."""
        names = self.definition.level_names
        return {tuple(names[i] for i in one.levels): one.rows for one in self.definition.stored}

    def base(self, levels: Sequence[str] | None = None) -> Table:
        """The complete cells of these levels, by default all, for further rolling up.

        Its columns are the levels with their paths, `count`, and the parts of the measures that
        roll up, which `definition.measures.rolling()` merges and finishes.
        """
        definition = self.definition
        wanted = definition.base if levels is None else map(definition.level, levels)
        cuboid, rolling = definition.cuboid(wanted), definition.measures.rolling()
        with self._running() as run:
            found = self._store.grouped(run, cuboid, [], rolling.names, complete=True)
            outputs = [
                *(
                    (stored_cells.level_column(i), Name(definition.level_names[i]))
                    for i in sorted(cuboid)
                ),
                (stored_cells.COUNT, Name("count")),
                *((part, part) for part in rolling.columns),
            ]
            named = run.query("core/project", relation=found, outputs=outputs)
            return run.result(named, [], members=definition.ordered_labels)

    def only(self, *measures: str) -> Cube:
        """The same cube with these measures alone. Views are quickest without holistic ones."""
        known = self.definition.measures
        kept = known.only([match_name("measure", name, known.names) for name in measures])
        return self._like(self.definition.changed(measures=kept), self.facts)

    def with_facts(self, data: Data, joins: Mapping[str, Any] | None = None) -> Cube:
        """The same cube, able to go back to the facts. They must be those that it was built on."""
        with running(self._placed(data)) as run:
            facts = self._flat(run, joins)
            updating.require_alike(self._store, facts)
            attached = self._like(self.definition, facts)
            attached._store.require_facts("they were given")  # the wrong ones show now
            return attached

    def update(self, batch: Data, joins: Mapping[str, Any] | None = None) -> Cube:
        """A cube that also holds these new facts. `joins` replaces the joins that it was built on.

        Only the batch is read, unless the cube is an iceberg or has a holistic measure.
        """
        with running(self._placed(batch)) as joining, self._running() as run:
            flat = self._flat(joining, joins)
            for note in joining.info["notes"]:
                run.note(note)
            run.steps.extend(joining.steps)
            definition, cells, facts = updating.update(run, self._store, flat)
            return Cube(
                self.warehouse,
                definition,
                cells,
                facts,
                info=run.info,
                steps=run.steps,
                tables=self._tables,
            )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a folder of Parquet, which `sqlmine.load` reads back."""
        from sqlmine.describe.cubes.storage import save

        save(self, path)

    def _like(self, definition: Definition, facts: Table | None) -> Cube:
        info = self.info | {"notes": self._notes}
        return Cube(
            self.warehouse,
            definition,
            self.cells,
            facts,
            info=info,
            steps=self.steps,
            tables=self._tables,
        )

    def _placed(self, data: Data) -> Table:
        """A table is joined where it lives, since its dimension tables are likely there too."""
        return data if isinstance(data, Table) else self.warehouse.adopt(data)

    def _flat(self, run: Run, joins: Mapping[str, Any] | None) -> Table:
        if joins is None:
            joins = star.as_option(self.definition.joins)
            for alias, table in self._tables.items():
                joins[alias]["table"] = table
        return self.warehouse.adopt(star.join(run, joins))

    def _names(self, run: Run) -> Relation:
        names = self.definition.level_names
        cuboids = dict(enumerate(frozenset(one.levels) for one in self.definition.stored))
        return run.query(
            "describe/cubes/cuboid_names",
            steps=stored_cells.steps(run, cuboids, len(names)),
            levels=[
                {"keep": stored_cells.keep_column(i), "name": name} for i, name in enumerate(names)
            ],
        )
