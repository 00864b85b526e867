"""Takes a new batch of facts into a cube."""

from dataclasses import replace

from sqlmine.core.columns import Name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.describe.cubes import building, cells
from sqlmine.describe.cubes.answering import Store
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.measures import split
from sqlmine.errors import InputError

NUMBERS = ("integer", "decimal", "float")


def update(run: Run, store: Store, batch: Table) -> tuple[Definition, Relation, Table | None]:
    """The new definition, cells and facts."""
    definition = store.definition
    require_alike(store, batch)
    _require_same_digits(definition, batch)
    cuboids = [frozenset(stored.levels) for stored in definition.stored]
    because = store.obstacle(definition.measures.names)
    if because:
        store.require_facts(because)
    facts = None
    if store.facts is not None:  # the batch is kept, since its file may be replaced by the next
        kept = run.materialize(_columns_of(run, batch, store.facts), "batch")
        batch = Table(store.warehouse, kept, members=store.facts.members)
        both = run.union([_columns_of(run, store.facts, store.facts), kept])
        facts = Table(store.warehouse, both, members=store.facts.members)
    if because:
        assert facts is not None
        run.note(f"The cube was rebuilt from all its facts, since {because}.")
        return *building.build(run, definition, definition.prepare(facts), cuboids, None), facts
    alone, added = building.build(run, definition, definition.prepare(batch), cuboids, None)
    definition = definition.changed(fact_count=definition.fact_count + alone.fact_count)
    merges = definition.merges(run, definition.measures.names)
    levels = [cells.level_column(level) for level in sorted(definition.base)]
    columns = [cells.ID, *levels, *(name for _, name in merges)]
    both = run.union([cells.keep(run, part, [], columns) for part in (store.cells, added)])
    merged = run.store(
        "describe/cubes/merge", cells=both, id=cells.ID, levels=levels, merges=merges
    )
    inputs = merged.inputs | store.cells.inputs
    return *building.recorded(run, definition, cuboids, replace(merged, inputs=inputs)), facts


def require_alike(store: Store, facts: Table) -> None:
    """Other kinds of value would be cast to the stored ones, or those to them, unseen."""
    wider = {"integer": NUMBERS[:1], "decimal": NUMBERS[:2], "float": NUMBERS}
    given = {column.name.casefold(): column for column in facts.columns}
    for name, kind in store.definition.columns.items():
        column = given.get(name.casefold())
        if column and column.kind not in wider.get(kind, (kind,)):
            raise InputError(
                f"The column {name!r} holds {column.kind} values, but the cube was built on "
                f"{kind} values. Cast it first."
            )


def _require_same_digits(definition: Definition, batch: Table) -> None:
    """A sum of decimals is kept at its first scale, which would round a finer batch."""
    scales = {p.argument: p.scale for p in definition.measures.parts if p.scale is not None}
    if not scales:
        return
    given = {measure.name: measure.sql for measure in definition.measures.measures}
    for part in split(Run(batch), given).parts:
        if part.scale is not None and part.scale > scales.get(part.argument, part.scale):
            raise InputError(
                f"The batch has more decimal places in {part.argument} than the cube's "
                f"{scales[part.argument]}. Cast it first."
            )


def _columns_of(run: Run, table: Table, like: Table) -> Relation:
    outputs = [(table.column(column.name), Name(column.name)) for column in like.columns]
    return run.query("core/project", relation=table.relation, outputs=outputs)
