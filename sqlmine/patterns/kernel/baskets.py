"""Encodes lines as baskets of small integers. These are the only scans of the user's data."""

import math
from dataclasses import dataclass
from functools import cached_property

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.engines.base import Hints
from sqlmine.patterns.kernel.threshold import Threshold
from sqlmine.patterns.lines import Lines, PerGroup, group_table

WORD_BITS = 63
MOST_MASK_ITEMS = 2 * WORD_BITS
"""With more frequent items than this, baskets are kept as lists and pairs are counted first."""

MOST_DENSE_BASKETS = 2**22
SAMPLE_PARTS = 64
LEAST_LINES_TO_SAMPLE = 2_000_000
LEAST_LINES_TO_SPLIT = 200_000
BYTES_PER_DENSE_KEY = 32
BYTES_PER_LINE = 40
"""Working memory for gathering lines into baskets, with room for the rest of the statement."""


@dataclass(frozen=True)
class Baskets:
    run: Run
    relation: Relation
    """See `baskets.sql`."""
    items: Relation
    """See `items.sql`."""
    words: int
    """The words in a mask, or 0 if baskets are lists."""
    codes: int
    slots: int
    width: int
    weighted: bool
    sizes: PerGroup
    floors: PerGroup
    """Items under these counts were left out."""
    longest: int
    lines: int
    pairs: float
    conflicts: Relation | None = None
    """See `Lines.conflicts`."""

    @cached_property
    def item_lengths(self) -> Relation:
        return self.run.store(
            "patterns/kernel/item_lengths", baskets=self.relation, weighted=self.weighted
        )

    def item_counts(self) -> Relation:
        return self.run.query(
            "patterns/kernel/count_items",
            baskets=self.relation,
            item_lengths=None if self.words else self.item_lengths,
            items=self.items,
            words=self.words,
        )


def dense_keys(run: Run, keys: int, most: float) -> Hints:
    """Asks for a perfect hash table, which is scanned whole and ignores memory_limit."""
    memory = run.engine.memory_limit() if 0 < keys <= most else None
    return Hints(dense_keys=keys if memory and keys * BYTES_PER_DENSE_KEY <= memory else 0)


def words_for(bits: int) -> int:
    return max(1, math.ceil(bits / WORD_BITS))


class Encoder:
    """Counts the items once, and can then encode the baskets for any threshold."""

    def __init__(self, lines: Lines, required: Relation | None = None) -> None:
        self._lines, self._run, self._required = lines, lines.run, required
        self._run.progress("counting items")
        self._counts = self._run.store("patterns/kernel/item_counts", **lines.parameters)

    def encode(
        self, threshold: Threshold, sizes: PerGroup | None = None, best: int | None = None
    ) -> Baskets:
        """Keep the items that may pass the threshold, and be among the `best` most frequent.

        `sizes` are the basket counts that a support refers to, if they are not these lines' own.
        """
        facts = self._run.rows("patterns/kernel/count_facts", counts=self._counts, place=best)
        line_count = sum(row["line_count"] for row in facts)
        guess = sizes or (self._guess_sizes(line_count) if threshold.support else {})
        floors = {row["grp"]: threshold.of(guess.get(row["grp"], 0)) for row in facts}
        cuts = {row["grp"]: max(floors[row["grp"]], row["count_at_place"]) for row in facts}
        baskets = self._encode(cuts, line_count)
        if sizes or all(floors[grp] <= threshold.of(size) for grp, size in baskets.sizes.items()):
            return baskets
        return self.encode(threshold, baskets.sizes, best)

    def _guess_sizes(self, line_count: int) -> PerGroup:
        """Almost surely at most the true sizes. Encoding gives those, and `encode` checks."""
        if line_count < LEAST_LINES_TO_SAMPLE or self._lines.weighted:
            return self._lines.sizes()
        return {
            grp: max(seen, int(SAMPLE_PARTS * (seen - 4 * math.sqrt(seen))))
            for grp, seen in self._lines.sizes(SAMPLE_PARTS).items()
        }

    def _encode(self, floors: PerGroup, line_count: int) -> Baskets:
        run = self._run
        run.progress("reading baskets")
        items = run.store(
            "patterns/kernel/items",
            counts=self._counts,
            floors=group_table(run, min_count=floors),
            required=self._required,
        )
        shape = run.row("patterns/kernel/item_facts", items=items)
        words = words_for(shape["width"]) if shape["width"] <= MOST_MASK_ITEMS else 0
        parts = 1 if words or not self._lines.keyed else self._parts(line_count)
        middle = self._middle_key() if parts == 2 and self._lines.has_integer_key else None
        hints = dense_keys(run, line_count // 8 if words else 0, most=MOST_DENSE_BASKETS)
        relation = run.union(
            [
                run.store(
                    "patterns/kernel/baskets",
                    hints,
                    middle=middle,
                    items=items,
                    words=words,
                    slots=shape["slots"],
                    parts=parts,
                    part=part,
                    **self._lines.parameters,
                )
                for part in range(parts)
            ]
        )
        facts = run.rows("patterns/kernel/basket_facts", baskets=relation, words=words)
        return Baskets(
            run,
            relation,
            items,
            words,
            shape["codes"],
            shape["slots"],
            shape["width"],
            self._lines.weighted,
            sizes={row["grp"]: row["baskets"] for row in facts},
            floors=floors,
            longest=max((row.get("longest") or 0 for row in facts), default=0),
            lines=line_count,
            pairs=sum(row.get("pairs") or 0 for row in facts),
            conflicts=self._lines.conflicts,
        )

    def _middle_key(self) -> int | None:
        """Halves split by id let the engine skip half of a sorted file."""
        ends = self._run.row("patterns/kernel/key_range", lines=self._lines.relation)
        return None if ends["low"] is None else (int(ends["low"]) + int(ends["high"])) // 2

    def _parts(self, line_count: int) -> int:
        """Parts keep the lists from spilling, and let two threads scan even a small table."""
        memory = self._run.engine.memory_limit() if line_count > LEAST_LINES_TO_SPLIT else None
        return max(2, math.ceil(line_count * BYTES_PER_LINE / memory)) if memory else 1
