"""Turns baskets that are lists into masks: for each head item, over the partners that it has."""

from dataclasses import dataclass

from sqlmine.core.relation import Relation
from sqlmine.patterns.kernel.baskets import Baskets, words_for
from sqlmine.patterns.kernel.pairs import LONG_BASKET

MOST_SHARED_WORDS = 12
"""Past this, it is faster for each head to number its own partners."""


@dataclass(frozen=True)
class Projection:
    """The baskets of each node of a level, as masks: node, m0, m1, ..., weight."""

    relation: Relation
    words: int


def project_heads(
    baskets: Baskets, links: Relation, least_items: int
) -> tuple[Projection, Relation]:
    """The baskets of each head, and the positions of its partners.

    `links` has parent (the head's node), grp, head and slot. Baskets that hold fewer than
    `least_items` of a head's partners are left out.
    """
    run = baskets.run
    bits = run.row("patterns/kernel/link_facts", links=links)
    shared = words_for(bits["shared"] or 0) <= MOST_SHARED_WORDS
    words = words_for(bits["shared" if shared else "own"] or 0)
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

    parts = []
    for long in [False, True] if baskets.longest > LONG_BASKET else [False]:
        numbered = run.store(
            "patterns/kernel/numbered_baskets",
            baskets=baskets.relation,
            long=long,
            length=LONG_BASKET,
        )
        occurrences = run.query(
            "patterns/kernel/pair_occurrences",
            baskets=numbered,
            pairs=numbering,
            slots=baskets.slots,
            long=long,
        )
        parts.append(
            run.store(
                "patterns/kernel/project_own",
                occurrences=occurrences,
                words=words,
                least_items=least_items,
            )
        )
    return Projection(run.union(parts), words), numbering
