"""Groups facts into cells, and cells into coarser ones.

Cells have positional columns: their cuboid's number, every level (NULL where it is totalled),
the number of facts, the sort keys and the measures' parts. Prepared facts have the same levels.
"""

from collections.abc import Mapping, Sequence

from sqlmine.core.columns import HIDDEN, Name
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.core.templates import Sql
from sqlmine.describe.cubes.lattice import Cuboid

ID = Name(f"{HIDDEN}cuboid")
COUNT = Name(f"{HIDDEN}count")

Aggregates = Sequence[tuple[Sql, Name]]


def level_column(level: int) -> Name:
    return Name(f"{HIDDEN}level{level}")


def key_column(level: int) -> Name:
    return Name(f"{HIDDEN}key{level}")


def keep_column(level: int) -> Name:
    return Name(f"{HIDDEN}keep{level}")


def group(
    run: Statements,
    source: Relation,
    cuboid: Cuboid,
    aggregates: Aggregates,
    conditions: Sequence[Sql] = (),
    number: int = 0,
) -> Relation:
    """The cells of one cuboid, with columns for its own levels alone."""
    columns = map(level_column, sorted(cuboid))
    return run.query(
        "describe/cubes/group",
        source=source,
        levels=[{"value": column, "name": column} for column in columns],
        aggregates=aggregates,
        conditions=conditions,
        id=ID,
        number=number,
        steps=None,
    )


def group_many(
    run: Statements,
    source: Relation,
    cuboids: Mapping[int, Cuboid],
    levels: int,
    aggregates: Aggregates,
    parents: Sequence[int] = (),
) -> Relation:
    """The cells of many cuboids in one statement: each from its parent's, or else from all rows."""
    return run.query(
        "describe/cubes/group",
        source=source,
        levels=[
            {"value": level_column(i), "name": level_column(i), "keep": keep_column(i)}
            for i in range(levels)
        ],
        aggregates=aggregates,
        conditions=[],
        id=ID,
        steps=steps(run, cuboids, levels, parents),
        from_parents=bool(parents),
    )


def steps(
    run: Statements, cuboids: Mapping[int, Cuboid], levels: int, parents: Sequence[int] = ()
) -> Relation:
    """A row for each cuboid, which says what levels it keeps."""
    columns = {f"{HIDDEN}target": list(cuboids)}
    if parents:
        columns[f"{HIDDEN}parent"] = list(parents)
    for level in range(levels):
        columns[keep_column(level).name] = [int(level in kept) for kept in cuboids.values()]
    return run.integers(**columns)


def keep(
    run: Statements, source: Relation, conditions: Sequence[Sql], columns: Sequence[Name] = ()
) -> Relation:
    return run.query("describe/cubes/keep", source=source, conditions=conditions, columns=columns)


def in_cuboids(run: Statements, numbers: Sequence[int]) -> Sql:
    return run.fragment("describe/cubes/among", value=ID, members=numbers, type=None, missing=False)


def at_least(run: Statements, min_count: int) -> Sql:
    return run.fragment("describe/cubes/at_least", value=COUNT, least=min_count)


def sizes(run: Statements, cells: Relation) -> dict[int, int]:
    """The number of cells of each cuboid that has any."""
    found = run.rows("describe/cubes/sizes", cells=cells, id=ID)
    return {row["number"]: row["cells"] for row in found}


def fact_count(run: Statements, cells: Relation) -> int:
    """The facts in the first cuboid, which must be complete."""
    total = run.fragment("describe/cubes/count", partial=COUNT)
    apex = group(run, cells, frozenset(), [(total, COUNT)], [in_cuboids(run, [0])])
    return sum(run.collect(apex, "count")[COUNT.name].to_pylist())
