"""The two ways to count the patterns that are one item longer."""

from sqlmine.core.relation import Relation
from sqlmine.engines.base import Hints
from sqlmine.patterns.sequential.events import SQL, Events

MOST_DENSE_KEYS = 1 << 22


class SiblingGrowth:
    """Without limits, an extension is a join of two patterns that differ in their last step."""

    def __init__(self, events: Events, extents: Relation) -> None:
        self._events, self._occurrences, self._extents = events, events.items, extents

    def count(self, nodes: Relation, length: int, least: int) -> Relation:
        """Gives parent, step and count. Call it for each level in turn."""
        events, run = self._events, self._events.run
        if length > 1:
            self._occurrences = run.store(
                SQL + "join_siblings",
                occurrences=self._occurrences,
                extents=self._extents,
                nodes=nodes,
                first=length == 2,
                shift=events.shift,
                shared_events=events.shared,
            )
            self._extents = run.store(SQL + "extents", occurrences=self._occurrences)
        keys = (len(nodes) + 1 if length > 1 else events.shift) * events.shift
        dense_keys = keys if keys <= MOST_DENSE_KEYS else 0
        return run.store(
            SQL + "count_siblings",
            Hints(dense_keys=dense_keys),
            extents=self._extents,
            occurrences=self._occurrences if events.shared else None,
            shift=events.shift,
            first=length == 1,
            dense_keys=dense_keys,
            least=least,
        )


class LimitedGrowth:
    """Under limits, any occurrence may be the one that extends, so all are followed."""

    def __init__(self, events: Events, singles: Relation) -> None:
        self._events = events
        self._items = events.run.query(SQL + "beginnings", items=events.items, nodes=singles)
        self._occurrences = self._items

    def count(self, nodes: Relation, length: int, least: int) -> Relation:
        """Gives parent, step and count. Call it for each level in turn."""
        run, candidates = self._events.run, None
        if length > 1:
            self._occurrences = run.store(SQL + "make_moves", moves=self._moves(None), nodes=nodes)
            candidates = run.store(
                SQL + "candidates", nodes=nodes, length=length, shift=self._events.shift
            )
        return run.store(SQL + "count_moves", moves=self._moves(candidates), least=least)

    def _moves(self, candidates: Relation | None) -> Relation:
        events = self._events
        return events.run.query(
            SQL + "moves",
            occurrences=self._occurrences,
            items=self._items,
            candidates=candidates,
            limits=events.limits,
            shift=events.shift,
            shared_events=events.shared,
        )
