"""Hierarchies of columns: which nest in which, their order, and the levels left unnamed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.templates import Sql
from sqlmine.prepare.hierarchies.levels import ColumnLevel, column_value
from sqlmine.prepare.hierarchies.model import Hierarchy, hierarchy_of

LEVEL_KINDS = ("text", "integer", "boolean", "date")
"""Amounts such as prices also depend on a product, but are not concepts above it."""


@dataclass(frozen=True)
class Nesting:
    """Levels go by their numbers. Missing values are left out."""

    distinct: dict[int, int]
    violations: dict[tuple[int, int], int]
    """For a child and a parent: the child's values that occur with several of the parent's."""
    patchy: set[tuple[int, int]]
    """The pairs in which some value of the child has a parent in only some of its rows."""

    def is_above(self, parent: int, child: int) -> bool:
        pair = (child, parent)
        is_coarser = 1 < self.distinct[parent] < self.distinct[child]
        return is_coarser and not self.violations[pair] and pair not in self.patchy


def from_columns(run: Run, columns: Sequence[Column]) -> Hierarchy:
    """The columns come lowest first."""
    levels = [ColumnLevel(name=column.name) for column in columns[1:]]
    return hierarchy_of(run, columns[0], levels)


def column_nesting(run: Run, columns: Sequence[Column]) -> Nesting:
    """Every column against every other, in one scan."""
    levels = [column_value(run, column) for column in columns]
    numbers = range(len(columns))
    return _measure(run, run.data.relation, levels, [list(numbers)] * len(columns))


def level_nesting(run: Run, hierarchy: Hierarchy) -> Nesting:
    """Each level against the next, in one scan."""
    read = run.columns(hierarchy.reads)
    values = run.query("prepare/hierarchies/distinct", relation=run.data.relation, columns=read)
    numbers = range(len(hierarchy.names))
    levels = [hierarchy.value(run, number) for number in numbers]
    return _measure(run, values, levels, [[min(number + 1, numbers[-1])] for number in numbers])


def _measure(run: Run, source: Relation, levels: list[Sql], parents: list[list[int]]) -> Nesting:
    relation = run.store("prepare/hierarchies/combinations", relation=source, levels=levels)
    checks = list(enumerate(parents))
    nesting = Nesting({}, {}, set())
    for row in run.rows("prepare/hierarchies/nesting", relation=relation, checks=checks):
        child = row["child"]
        nesting.distinct[child] = row["members"]
        for place, parent in enumerate(parents[child]):
            nesting.violations[child, parent] = row[f"split{place}"]
            if row[f"patchy{place}"]:
                nesting.patchy.add((child, parent))
    return nesting


def dependents(run: Run, given: Sequence[Column]) -> list[Column]:
    """The other columns that have one value for each combination of the given ones."""
    others = [c for c in run.data.columns if c not in given and c.kind in LEVEL_KINDS]
    if not others:
        return []
    found = run.row(
        "prepare/hierarchies/dependents",
        relation=run.data.relation,
        given=[column_value(run, column) for column in given],
        others=[column_value(run, column) for column in others],
    )
    return [column for i, column in enumerate(others) if not found[f"varies{i}"]]


def by_distinct(nesting: Nesting, levels: Sequence[int]) -> list[int]:
    """Most values first. Of two with as many, the one that nests better in the others is lower."""

    def place(level: int) -> tuple[int, int]:
        return -nesting.distinct[level], sum(nesting.violations[level, up] for up in levels)

    return sorted(levels, key=place)


def completed(nesting: Nesting, given: Sequence[int], candidates: Sequence[int]) -> list[int]:
    """The given levels, with the longest chain of candidates in each gap and above the top."""
    chain: list[int] = []
    for low, high in pairwise([*given, None]):
        assert low is not None
        longest = {low: [low]}
        for level in by_distinct(nesting, candidates):
            if level in chain or not (high is None or nesting.is_above(high, level)):
                continue
            if below := [path for top, path in longest.items() if nesting.is_above(level, top)]:
                path = max(below, key=len)
                longest[level] = [*path, level]
        path = max(longest.values(), key=len)
        chain += path
    return chain
