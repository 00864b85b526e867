"""Turns a search's families into the sets that were asked for: grp, items (codes), count."""

from sqlmine.core.relation import Relation
from sqlmine.patterns.kernel.baskets import WORD_BITS
from sqlmine.patterns.kernel.search import Search
from sqlmine.patterns.kernel.tally import Tally
from sqlmine.patterns.lines import group_table

MOST_LISTABLE_EXTRAS = 12


def found_sets(search: Search, *, top_k: int | None = None, mask_bits: int = 0) -> Relation:
    """A lazy relation. With `top_k`, it may leave out sets that cannot be among the k best.

    With `mask_bits`, all sets come as masks of that many bits instead of as lists.
    """
    goal = search.goal
    if goal.kind == "all":
        return _expand(search, goal.min_length, top_k, mask_bits)
    parts = [_condensed(search)]
    if goal.max_length:
        # No longer set is judged, so every set at the length limit is closed and maximal.
        parts.append(_expand(search, goal.max_length, None, 0))
    return search.run.union(parts)


def _expand(search: Search, min_length: int, top_k: int | None, mask_bits: int) -> Relation:
    run, goal = search.run, search.goal
    wanted = Tally(min_length, goal.max_length, search.tally.families)
    cuts = None
    if top_k:
        counts, lengths = wanted.kth_best(top_k, one_per_family=False)
        cuts = group_table(run, min_count=counts, length=lengths)
    elif (sets := wanted.sets_per_group()).total() > goal.max_results:
        goal.runaway(sets.most_common(1)[0][0])

    families = run.query(
        "patterns/kernel/families",
        nodes=search.nodes(),
        min_length=min_length,
        max_length=goal.max_length,
        cuts=cuts,
    )
    most_extras = max((shape.extras for shape in wanted.families), default=0)
    while most_extras > MOST_LISTABLE_EXTRAS:
        families = run.store(
            "patterns/kernel/split_families", families=families, listable=MOST_LISTABLE_EXTRAS
        )
        most_extras = run.row("patterns/kernel/most_extras", families=families)["extras"]
    return run.query(
        "patterns/kernel/expand", families=families, most_extras=most_extras, codes=mask_bits
    )


def _condensed(search: Search) -> Relation:
    run, goal = search.run, search.goal
    maximal = goal.kind == "maximal"
    contenders = run.store(
        "patterns/kernel/contenders",
        nodes=search.nodes(),
        settled=run.union(search.settled) if search.settled else None,
        maximal=maximal,
        required=goal.required,
    )
    exact_signatures = search.baskets.codes <= WORD_BITS
    for quick in [False] if exact_signatures else [True, False]:
        suspects = run.store(
            "patterns/kernel/suspects",
            contenders=contenders,
            maximal=maximal,
            exact_signatures=exact_signatures,
            quick=quick,
        )
        if len(suspects):
            contenders = run.store(
                "patterns/kernel/unsubsumed", contenders=contenders, suspects=suspects
            )
    return run.query(
        "patterns/kernel/condensed",
        contenders=contenders,
        min_length=goal.min_length,
        max_length=goal.max_length,
    )
