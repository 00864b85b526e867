"""Counts pairs where baskets are lists. This is the costliest step on sparse data."""

from dataclasses import dataclass

from sqlmine.core.relation import Relation
from sqlmine.engines.base import Hints
from sqlmine.errors import LimitError
from sqlmine.patterns.kernel.baskets import Baskets
from sqlmine.patterns.lines import PerGroup, group_table

LONG_BASKET = 1_000
LONGEST_PAIRED_BASKET = 20_000
LEAST_PAIRS_TO_TRIM = 20_000_000
MOST_DENSE_KEYS = 2**24
BYTES_PER_DENSE_KEY = 32


@dataclass(frozen=True)
class Pairs:
    counts: Relation
    """head, slot, count: at least the pairs that reach their group's threshold."""
    cuts: Relation | None
    """If the counts leave out some long baskets, which ones. See `trim_cuts.sql`."""


def count_pairs(baskets: Baskets, limits: PerGroup) -> Pairs:
    """A basket costs the square of its length, so the longest are skipped where that pays."""
    run, has_long = baskets.run, baskets.longest > LONG_BASKET
    heavy_tail = baskets.longest * baskets.lines > 20 * baskets.pairs
    if has_long or (baskets.pairs >= LEAST_PAIRS_TO_TRIM and heavy_tail):
        cuts = run.store(
            "patterns/kernel/trim_cuts",
            item_lengths=baskets.item_lengths,
            items=baskets.items,
            limits=group_table(run, min_count=limits),
            only_long=LONG_BASKET if has_long else None,
        )
        left = run.row("patterns/kernel/trim_facts", item_lengths=baskets.item_lengths, cuts=cuts)
        if left["longest"] > LONGEST_PAIRED_BASKET:
            raise LimitError(
                f"Baskets of over {LONGEST_PAIRED_BASKET:,} frequent items reach the threshold by "
                "themselves, which is past the limit. Raise the threshold, or filter them out."
            )
        if has_long or left["pairs"] < baskets.pairs / 2:
            trimmed = run.query(
                "patterns/kernel/trim", baskets=baskets.relation, items=baskets.items, cuts=cuts
            )
            least = run.row("patterns/kernel/least_seen", cuts=cuts)["least"]
            return Pairs(_count(baskets, trimmed, left["pairs"], least), cuts)
    return Pairs(_count(baskets, baskets.relation, baskets.pairs, min(limits.values())), None)


def _count(baskets: Baskets, relation: Relation, work: float, least: int) -> Relation:
    grouped = baskets.slots > baskets.width
    keys = baskets.slots * baskets.width // (1 if grouped else 2)
    # A perfect hash table must be cleared and scanned whole, and it ignores the memory limit.
    dense = 0 < keys <= min(MOST_DENSE_KEYS, work / 2)
    if dense and (memory := baskets.run.engine.memory_limit()):
        dense = keys * BYTES_PER_DENSE_KEY <= memory
    return baskets.run.store(
        "patterns/kernel/pairs",
        Hints(dense_keys=keys if dense else 0),
        baskets=relation,
        weighted=baskets.weighted,
        width=baskets.width,
        grouped=grouped,
        keys=keys,
        dense=dense,
        least=least,
    )
