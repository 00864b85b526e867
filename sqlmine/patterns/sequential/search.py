"""The level-wise search, and which of its patterns are closed or maximal."""

from dataclasses import dataclass
from itertools import count

from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.patterns.sequential.events import SQL, Events
from sqlmine.patterns.sequential.growth import LimitedGrowth, SiblingGrowth
from sqlmine.patterns.sequential.options import SequenceOptions


@dataclass(frozen=True)
class Frequent:
    levels: list[Relation]
    """For each length: node, parent, step, count, steps"""
    least: int
    """Patterns under this count may be missing."""


def search(
    events: Events, options: SequenceOptions, best: int | None, *, all_ties: bool
) -> Frequent:
    """With `best`, the threshold rises to the count of the pattern of that rank.

    Without `all_ties`, longer patterns that only equal that count are not looked for.
    """
    run, least = events.run, events.least
    extents = run.store(SQL + "extents", occurrences=events.items)
    counts = run.store(SQL + "count_items", extents=extents, least=least)
    levels: list[Relation] = []
    growth: LimitedGrowth | SiblingGrowth = SiblingGrowth(events, extents)
    del extents
    for length in count(1):
        kth = run.rows(SQL + "kth_count", parts=[*levels, counts], k=best) if best else []
        least = max([least, *(row["count"] for row in kth)])
        parents = levels[-1] if levels else None
        nodes = run.store(SQL + "nodes", counts=counts, parents=parents, least=least)
        levels.append(nodes)
        refuse_runaway(sum(map(len, levels)), options, "frequent patterns")
        if not len(nodes) or length == options.max_length:
            break
        if length == 1 and events.limits:
            growth = LimitedGrowth(events, nodes)
        run.progress(f"patterns of {length + 1} items")
        counts = growth.count(nodes, length, least + 1 if kth and not all_ties else least)
        if not len(counts):
            break
    return Frequent(levels, least)


def refuse_runaway(found: int, options: SequenceOptions, what: str) -> None:
    if found > options.max_results:
        raise LimitError(
            f"There are more than max_results={options.max_results:,} {what}. Raise min_support "
            "or min_count, set max_length, max_gap or max_span, or raise max_results."
        )


def held_patterns(events: Events, levels: list[Relation]) -> Relation:
    """steps, count: patterns that lie within a longer frequent one, with the count of that."""
    run, shift = events.run, events.shift
    patterns = run.union(levels)
    if events.limits.max_gap is None:
        return run.query(SQL + "shortened", patterns=patterns, shift=shift)

    # The patterns between a short one and a long one may break the gap, so all lengths are tried.
    hosts = run.store(SQL + "hosts", patterns=patterns, shift=shift)
    held, hosted = [], None
    for length, nodes in enumerate(levels, 1):
        hosted = run.store(
            SQL + "hosted", hosts=hosts, nodes=nodes, before=hosted, length=length, shift=shift
        )
        held.append(run.store(SQL + "hosted_patterns", hosted=hosted, nodes=nodes))
    return run.union(held)
