"""Which baskets hold each of some sets, found a level at a time down the sets' prefix tree.

The kernel merges baskets and gives only counts. This keeps them apart, to carry their values.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from sqlmine.core.relation import Relation
from sqlmine.patterns.lines import Lines


@dataclass(frozen=True)
class Level:
    length: int
    nodes: Relation
    """node, grp, items: the given sets of this length"""
    holders: Relation
    """See `step.sql`. It also has the nodes that only lead to longer sets."""


@dataclass(frozen=True)
class Holders:
    lines: Lines
    held: Relation
    """grp, the key columns, weight, code, value: stored, one row for each basket and item"""
    codes: int
    """The highest code."""
    each: bool = False
    """Carry each item's value, as v1, v2, ..., in place of the least of them, as v1."""

    def of(self, sets: Relation) -> Iterator[Level]:
        """The holders of the sets (grp, items), shortest first. There is always a first level."""
        run = self.lines.run
        nodes = run.store("patterns/holders/nodes", sets=sets)
        holders = None
        for length in count(1):
            edges = run.store("patterns/holders/edges", nodes=nodes, length=length)
            if length > 1 and not len(edges):
                return
            holders = self.step(holders, edges, length)
            given = run.query("patterns/holders/given", nodes=nodes, length=length)
            yield Level(length, given, holders)

    def extended(
        self,
        holders: Relation | None,
        length: int,
        items: Relation | None,
        edges: Relation | None = None,
    ) -> Relation:
        """Each holder of a shorter set with each later item of its basket, lazily.

        Only `items` (code) are added, and with `edges` (parent), only to their parents.
        """
        return self.lines.run.query(
            "patterns/holders/extended",
            holders=holders,
            held=self.held,
            items=items,
            edges=edges,
            key=self.lines.key,
            length=length,
            each=self.each,
        )

    def step(self, holders: Relation | None, edges: Relation, length: int) -> Relation:
        """From the holders of one level to those of the next, along edges (node, parent, code)."""
        self.lines.run.progress(f"baskets that hold sets of {length}")
        return self.lines.run.store(
            "patterns/holders/step",
            extended=self.extended(holders, length, edges, edges),
            edges=edges,
            key=self.lines.key,
            codes=self.codes,
            values=length if self.each else 1,
        )
