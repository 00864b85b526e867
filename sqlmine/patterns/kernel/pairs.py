"""Level 2 where baskets are lists: counts pairs, then turns the lists into masks."""

from dataclasses import dataclass

from sqlmine.core.relation import Relation
from sqlmine.engines.base import Hints
from sqlmine.errors import LimitError
from sqlmine.patterns.kernel.baskets import Baskets, words_for
from sqlmine.patterns.lines import PerGroup, group_table

LONG_BASKET = 1_000
LONGEST_PAIRED_BASKET = 20_000
MOST_DENSE_KEYS = 2**24
BYTES_PER_DENSE_KEY = 32
MOST_SHARED_WORDS = 8
LEAST_PAIRS_TO_SHARE = 20_000_000
"""On less work than this, a one-word mask for each head beats a wide one that all share."""


@dataclass(frozen=True)
class Projection:
    """The baskets of each node of a level, as masks: node, m0, m1, ..., weight."""

    relation: Relation
    words: int


def count_pairs(baskets: Baskets, limits: PerGroup) -> Relation:
    """head, slot, count: at least the pairs that reach their group's limit."""
    run = baskets.run
    if baskets.longest <= LONG_BASKET:
        return _all_pairs(baskets, baskets.relation, min(limits.values()))

    aside = run.rows(
        "patterns/kernel/set_aside",
        baskets=baskets.relation,
        long=LONG_BASKET,
        limits=group_table(run, min_count=limits),
    )
    if (longest := max(row["longest"] for row in aside)) > LONGEST_PAIRED_BASKET:
        raise LimitError(
            f"Baskets of {longest:,} or more frequent items reach the threshold by themselves, and "
            f"the limit is {LONGEST_PAIRED_BASKET:,}. Raise the threshold, or filter them out."
        )
    short, long = _by_length(baskets, {row["grp"]: row["longest"] for row in aside})
    lowered = limits | {row["grp"]: limits[row["grp"]] - row["weight"] for row in aside}
    pairs = _all_pairs(baskets, short, min(lowered.values()))
    occurrences = _occurrences(baskets, long, pairs, long=True)
    return run.store("patterns/kernel/add_long", pairs=pairs, occurrences=occurrences)


def project_heads(
    baskets: Baskets, links: Relation, least_items: int
) -> tuple[Projection, Relation]:
    """The baskets of each head, as masks over its partners, and the partners' positions.

    `links` has parent (the head's node), grp, head and slot. Baskets that hold fewer than
    `least_items` of a head's partners are left out.
    """
    run = baskets.run
    bits = run.row("patterns/kernel/link_facts", links=links)
    own_words, shared_words = words_for(bits["own"] or 0), words_for(bits["shared"] or 0)
    affordable = MOST_SHARED_WORDS if baskets.pairs >= LEAST_PAIRS_TO_SHARE else own_words + 1
    shared = shared_words <= affordable
    words = shared_words if shared else own_words
    numbering = run.store("patterns/kernel/number_links", links=links, shared=shared)
    if shared:
        projected = run.store(
            "patterns/kernel/project_shared",
            baskets=baskets.relation,
            items=baskets.items,
            numbering=numbering,
            words=words,
            least_items=least_items,
        )
        return Projection(projected, words), numbering

    kinds = [baskets.relation] if baskets.longest <= LONG_BASKET else _by_length(baskets, {})
    parts = [
        run.store(
            "patterns/kernel/project_own",
            occurrences=_occurrences(baskets, relation, numbering, long=bool(long)),
            words=words,
            least_items=least_items,
        )
        for long, relation in enumerate(kinds)
    ]
    return Projection(run.union(parts), words), numbering


def _all_pairs(baskets: Baskets, relation: Relation, least: int) -> Relation:
    keys = baskets.slots * baskets.width
    # A perfect hash table must be cleared and scanned whole, and it ignores the memory limit.
    dense = keys <= min(MOST_DENSE_KEYS, baskets.pairs / 2)
    if dense and (memory := baskets.run.engine.memory_limit()):
        dense = keys * BYTES_PER_DENSE_KEY <= memory
    return baskets.run.store(
        "patterns/kernel/pairs",
        Hints(dense_keys=keys if dense else 0),
        baskets=relation,
        weighted=baskets.weighted,
        width=baskets.width,
        keys=keys,
        dense=dense,
        least=least,
    )


def _by_length(baskets: Baskets, longest: PerGroup) -> list[Relation]:
    """The short baskets, then the long ones."""
    cuts = group_table(baskets.run, longest=dict.fromkeys(baskets.sizes, LONG_BASKET) | longest)
    return [
        baskets.run.query(
            "patterns/kernel/by_length", baskets=baskets.relation, cuts=cuts, longer=longer
        )
        for longer in (False, True)
    ]


def _occurrences(baskets: Baskets, relation: Relation, pairs: Relation, *, long: bool) -> Relation:
    numbered = baskets.run.store("patterns/kernel/numbered_baskets", baskets=relation)
    return baskets.run.query(
        "patterns/kernel/pair_occurrences", baskets=numbered, pairs=pairs, long=long
    )
