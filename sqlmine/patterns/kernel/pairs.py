"""Counts pairs where baskets are lists. This is the costliest step on sparse data."""

from dataclasses import dataclass, replace

from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.patterns.kernel.baskets import Baskets, dense_keys
from sqlmine.patterns.lines import PerGroup, group_table

LONG_BASKET = 1_000
LONGEST_PAIRED_BASKET = 20_000
LEAST_PAIRS_TO_TRIM = 20_000_000
MOST_DENSE_KEYS = 2**24
MOST_SQUARE_KEYS = 2**20
LONGEST_PLACED_BASKET = 128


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
            trimmed = run.store(
                "patterns/kernel/trim", baskets=baskets.relation, items=baskets.items, cuts=cuts
            )
            least = run.row("patterns/kernel/least_seen", cuts=cuts)["least"]
            longest = run.row("patterns/kernel/longest", baskets=trimmed)["longest"] or 0
            shortened = replace(baskets, relation=trimmed, longest=longest, pairs=left["pairs"])
            return Pairs(_count(shortened, least), cuts)
    return Pairs(_count(baskets, min(limits.values())), None)


def _count(baskets: Baskets, least: int) -> Relation:
    run, work = baskets.run, baskets.pairs
    common = {"baskets": baskets.relation, "weighted": baskets.weighted, "least": least}
    square = 4 ** baskets.slots.bit_length()
    if (
        baskets.longest <= LONGEST_PLACED_BASKET
        and (hints := dense_keys(run, square, most=min(MOST_SQUARE_KEYS, work / 4))).dense_keys
    ):
        return run.store("patterns/kernel/pairs_by_place", hints, longest=baskets.longest, **common)
    grouped = baskets.slots > baskets.width
    keys = baskets.slots * baskets.width // (1 if grouped else 2)
    hints = dense_keys(run, keys, most=min(MOST_DENSE_KEYS, work / 2))
    return run.store(
        "patterns/kernel/pairs",
        hints,
        width=baskets.width,
        grouped=grouped,
        keys=keys,
        dense=bool(hints.dense_keys),
        **common,
    )
