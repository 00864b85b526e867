"""Computes cuboids: the finest from the facts, and each other from its smallest parent."""

import math
from collections.abc import Sequence
from itertools import groupby

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.describe.cubes import cells, lattice
from sqlmine.describe.cubes.cells import COUNT, Aggregates
from sqlmine.describe.cubes.definition import Definition, Stored
from sqlmine.describe.cubes.lattice import Cuboid
from sqlmine.errors import LimitError

MOST_CUBOIDS = 2**15
MOST_CANDIDATES = 512
ASK_FOR_LESS = "Name the ones you need with cuboids=, or give a budget= of rows."


def whole_lattice(definition: Definition) -> list[Cuboid]:
    size = lattice.size(definition.choices)
    if size > MOST_CUBOIDS:
        raise LimitError(
            f"The full cube has {size:,} cuboids, and the limit is {MOST_CUBOIDS:,}. {ASK_FOR_LESS}"
        )
    return lattice.shell(definition.choices, size)


def within_budget(run: Run, definition: Definition, facts: Relation, budget: int) -> list[Cuboid]:
    """The cuboids that best speed up views. Their sizes are counted, so the budget holds."""
    candidates = lattice.shell(definition.choices, MOST_CANDIDATES)
    if len(candidates) < lattice.size(definition.choices):
        run.note(f"The budget was spent among the {len(candidates):,} coarsest cuboids.")
    counting = [
        (run.fragment("describe/cubes/count", partial=None), COUNT)
    ]  # only the number of cells is wanted
    _, rows = _roll_down(run, definition.base, facts, candidates, counting, counting, None)
    total = run.row("core/count", relation=facts)["row_count"]
    return lattice.choose(rows, total, budget) or [frozenset()]


def build(
    run: Run,
    definition: Definition,
    facts: Relation,
    wanted: Sequence[Cuboid],
    max_cells: int | None,
) -> tuple[Definition, Relation]:
    """The cells of these cuboids, and the definition with a record of them."""
    wanted = sorted(set(wanted), key=lattice.rank)
    measures = definition.measures
    merges = None if measures.holistic else definition.merges(run, measures.names)
    aggregates = definition.from_facts(run, facts, measures.names)
    made, rows = _roll_down(run, definition.base, facts, wanted, aggregates, merges, max_cells)
    definition = definition.changed(fact_count=cells.fact_count(run, made))
    if definition.min_count > 1:
        frequent = cells.keep(run, made, [cells.at_least(run, definition.min_count)])
        return recorded(run, definition, wanted, run.materialize(frequent, "prune"))
    return _with_sizes(definition, wanted, [rows[cuboid] for cuboid in wanted]), made


def recorded(
    run: Run, definition: Definition, cuboids: Sequence[Cuboid], made: Relation
) -> tuple[Definition, Relation]:
    rows = cells.sizes(run, made)
    return _with_sizes(definition, cuboids, [rows.get(i, 0) for i in range(len(cuboids))]), made


def _with_sizes(definition: Definition, cuboids: Sequence[Cuboid], rows: list[int]) -> Definition:
    stored = [
        Stored(levels=sorted(cuboid), rows=size) for cuboid, size in zip(cuboids, rows, strict=True)
    ]
    return definition.changed(stored=stored)


def _roll_down(
    run: Run,
    base: Cuboid,
    facts: Relation,
    wanted: Sequence[Cuboid],
    aggregates: Aggregates,
    merges: Aggregates | None,
    max_cells: int | None,
) -> tuple[Relation, dict[Cuboid, int]]:
    """Cuboids of one width make one statement. Each is numbered by its place in `wanted`."""
    numbers = {cuboid: number for number, cuboid in enumerate(wanted)}
    rows: dict[Cuboid, int] = {}
    homes: dict[Cuboid, Relation] = {}
    made: list[Relation] = []

    def store(relation: Relation, cuboids: Sequence[Cuboid], step: str) -> None:
        made.append(home := run.materialize(relation, step))
        one = len(cuboids) == 1
        sizes = {numbers[cuboids[0]]: len(home)} if one else cells.sizes(run, home)
        for cuboid in cuboids:
            rows[cuboid], homes[cuboid] = sizes.get(numbers[cuboid], 0), home

    def numbered(cuboids: Sequence[Cuboid]) -> dict[int, Cuboid]:
        return {numbers[cuboid]: cuboid for cuboid in cuboids}

    for width, alike in groupby(sorted(wanted, key=len, reverse=True), key=len):
        run.progress(f"cuboids of {width} levels")
        parents = {
            cuboid: lattice.smallest_parent(cuboid, rows, base) if merges else None
            for cuboid in alike
        }
        orphans = [cuboid for cuboid, parent in parents.items() if parent is None]
        if orphans == [base]:
            store(cells.group(run, facts, base, aggregates, (), numbers[base]), orphans, "facts")
        elif orphans:
            grouped = cells.group_many(run, facts, numbered(orphans), len(base), aggregates)
            store(grouped, orphans, "facts")
        children = {cuboid: parent for cuboid, parent in parents.items() if parent is not None}
        if merges and children:
            source = run.union(list(dict.fromkeys(homes[parent] for parent in children.values())))
            origins = [numbers[parent] for parent in children.values()]
            grouped = cells.group_many(
                run, source, numbered([*children]), len(base), merges, origins
            )
            store(grouped, [*children], "roll up")
        if max_cells is not None and sum(rows.values()) > max_cells:
            raise _too_many_cells(max_cells)
        if max_cells is not None and orphans == [base] and rows[base] * len(wanted) > max_cells:
            _refuse_hopeless(run, homes[base], base, wanted, max_cells)
    return run.union(made), rows


def _refuse_hopeless(
    run: Run, finest: Relation, base: Cuboid, wanted: Sequence[Cuboid], max_cells: int
) -> None:
    """Totalling a level divides a cuboid's cells by its members at most, which bounds the cube."""
    columns = [cells.level_column(level) for level in sorted(base)]
    members = list(run.row("describe/cubes/members", cells=finest, levels=columns).values())
    fewest = sum(
        max(
            len(finest) // math.prod(members[level] for level in base - cuboid),
            max((members[level] for level in cuboid), default=1),
        )
        for cuboid in wanted
    )
    if fewest > max_cells:
        raise _too_many_cells(max_cells)


def _too_many_cells(max_cells: int) -> LimitError:
    return LimitError(f"The cuboids would pass max_cells={max_cells:,}. {ASK_FOR_LESS}")
