"""Level-wise Apriori, counted over projected and merged baskets."""

import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NoReturn

from sqlmine.core.relation import Relation
from sqlmine.patterns.kernel.baskets import Baskets
from sqlmine.patterns.kernel.conflicts import coded_conflicts
from sqlmine.patterns.kernel.pairs import count_pairs
from sqlmine.patterns.kernel.projection import Projection, project_heads
from sqlmine.patterns.kernel.tally import Shape, Tally
from sqlmine.patterns.lines import PerGroup, group_table
from sqlmine.patterns.options import MAX_RESULTS

LEAST_SIBLINGS_TO_LOOK_AHEAD = {"all": math.inf, "closed": 100, "maximal": 8}
LEAST_CANDIDATES_TO_CHECK = 100_000
"""Under this, a level is too cheap to be worth a statement that looks for a runaway."""


@dataclass(frozen=True)
class Goal:
    kind: Literal["all", "closed", "maximal"]
    min_length: int
    max_length: int | None
    required: int
    """How many items every set holds before the search starts."""
    best: int | None
    """Raise each group's threshold as the search goes, for as long as it leaves this many sets."""
    max_results: int
    runaway: Callable[[int], NoReturn]
    """Raises the error for a group that has too many sets."""


class Search:
    """Finds the frequent sets, as families. `level.sql` describes a node."""

    def __init__(self, baskets: Baskets, limits: PerGroup, goal: Goal) -> None:
        self.run, self.baskets, self.goal = baskets.run, baskets, goal
        self.tally = Tally(goal.min_length, goal.max_length)
        self.settled: list[Relation] = []
        """Sets that the look-ahead found, in place of the subtrees under them."""
        self._levels: list[Relation] = []
        self._effort: dict[int, tuple[int, float]] = {}
        self._nodes_per_group: Counter[int] = Counter()
        self._length = goal.required
        self._candidates = baskets.slots
        self._most_siblings = 0
        self._started = time.perf_counter()
        self._conflicts = coded_conflicts(baskets)
        self.limits = limits
        self._search()

    def nodes(self) -> Relation:
        nodes = self.run.union(self._levels)
        return self._at_limits(nodes) if self.goal.best else nodes

    def levels(self) -> list[dict[str, Any]]:
        """Sets that perfect extensions imply are candidates too, but were not `counted`."""
        searched: Counter[int] = Counter()
        for shape, families in self.tally.families.items():
            searched[shape.prefix] += families
        frequent = self.tally.sets_per_length() if self._counts_every_set() else searched
        report = []
        for length in sorted({*frequent, *self._effort}):
            counted, seconds = self._effort.get(length, (0, 0.0))
            found = frequent[length]
            report.append(
                {
                    "level": length,
                    "candidates": max(counted, searched[length]) + found - searched[length],
                    "counted": counted,
                    "frequent": found,
                    "seconds": seconds,
                }
            )
        return [level for level in report if level["candidates"]]

    def _search(self) -> None:
        run, baskets = self.run, self.baskets
        roots = self._roots()
        if not self._may_grow():
            self._levels = self._levels or [run.query("patterns/kernel/no_nodes", roots=roots)]
            return
        level = self._grow(baskets.item_counts(), roots)
        projection = Projection(baskets.relation, baskets.words)
        if not baskets.words:
            if not self._may_grow():
                return
            level, projection = self._through_pairs(level)

        while self._may_grow():
            if self._most_siblings >= LEAST_SIBLINGS_TO_LOOK_AHEAD[self.goal.kind]:
                level = self._look_ahead(level, projection)
            words = projection.words
            projected = run.store(
                "patterns/kernel/project",
                projected=projection.relation,
                branches=run.query("patterns/kernel/branches", level=level, words=words),
                words=words,
            )
            projection = Projection(projected, words)
            self._check_projection(level, projection)
            counted = run.query(
                "patterns/kernel/count_candidates",
                level=level,
                projected=projected,
                words=words,
                conflicts=self._conflicts,
            )
            level = self._grow(counted, level)

    def _roots(self) -> Relation:
        sizes = {grp: n for grp, n in self.baskets.sizes.items() if n >= self.limits[grp]}
        roots = self.run.query(
            "patterns/kernel/roots",
            sizes=group_table(self.run, baskets=sizes, min_count=self.limits),
            items=self.baskets.items,
            required=self.goal.required,
        )
        if self.goal.required and self.goal.required <= (
            self.goal.max_length or self.goal.required
        ):
            self._levels.append(roots)
            for grp, size in sizes.items():
                self.tally.families[Shape(grp, size if self.goal.best else 0, self._length, 0)] += 1
        return roots

    def _may_grow(self) -> bool:
        room = not self.goal.max_length or self._length < self.goal.max_length
        if room and self._candidates:
            self.run.progress(f"level {self._length + 1}: {self._candidates:,} candidates")
        return room and self._candidates > 0

    def _through_pairs(self, heads: Relation) -> tuple[Relation, Projection]:
        run, baskets = self.run, self.baskets
        pairs = count_pairs(baskets, self.limits)
        if pairs.cuts:
            links = run.store(
                "patterns/kernel/possible_links", pairs=pairs.counts, level=heads, cuts=pairs.cuts
            )
            projection, numbering = project_heads(baskets, links, least_items=1)
            counted = run.query(
                "patterns/kernel/count_links",
                numbering=numbering,
                items=baskets.items,
                projected=projection.relation,
                words=projection.words,
            )
            return self._grow(counted, heads), projection

        counted = run.query("patterns/kernel/count_pairs", pairs=pairs.counts, level=heads)
        level = self._grow(counted, heads)
        if not self._may_grow():
            return level, Projection(pairs.counts, 0)
        links = run.store("patterns/kernel/links", level=level, parents=heads)
        projection, numbering = project_heads(baskets, links, least_items=2)
        return run.store("patterns/kernel/renumber", level=level, numbering=numbering), projection

    def _grow(self, counted: Relation, parents: Relation) -> Relation:
        self._length += 1
        level = self.run.store(
            "patterns/kernel/level",
            counted=counted,
            parents=parents,
            length=self._length,
            conflicts=self._conflicts,
        )
        self._levels.append(level)
        facts = self._facts(level)
        for row in facts:
            shape = Shape(row["grp"], row["count"], self._length, row["extras"])
            self.tally.families[shape] += row["nodes"]
            self._nodes_per_group[row["grp"]] += row["nodes"]
        if self.goal.best and self._raise_limits(self.goal.best):
            level = self._levels[-1] = self.run.materialize(self._at_limits(level), "top_k")
            facts = self._facts(level)
        self._check_size()

        now = time.perf_counter()
        self._effort[self._length] = (self._candidates, now - self._started)
        self._started = now
        self._candidates = round(sum(row["pairings"] for row in facts))
        self._most_siblings = max((row["most_siblings"] for row in facts), default=0)
        return level

    def _facts(self, level: Relation) -> list[dict[str, Any]]:
        if not len(level):
            return []
        return self.run.rows(
            "patterns/kernel/level_facts", level=level, by_count=bool(self.goal.best)
        )

    def _look_ahead(self, level: Relation, projection: Projection) -> Relation:
        settled = self.run.store(
            "patterns/kernel/look_ahead",
            level=level,
            projected=projection.relation,
            words=projection.words,
            max_length=self.goal.max_length,
            maximal=self.goal.kind == "maximal",
            contested=self._contested(level),
        )
        if not len(settled):
            return level
        self.settled.append(settled)
        unsettled = partial(
            self.run.query,
            "patterns/kernel/unsettled",
            settled=settled,
            maximal=self.goal.kind == "maximal",
        )
        self._levels[-1] = unsettled(level=self._levels[-1])
        return self.run.materialize(unsettled(level=level), "patterns/kernel/unsettled")

    def _contested(self, level: Relation) -> Relation | None:
        if self._conflicts is None:
            return None
        return self.run.query("patterns/kernel/contested", level=level, conflicts=self._conflicts)

    def _at_limits(self, relation: Relation) -> Relation:
        return self.run.query(
            "patterns/kernel/at_limits",
            relation=relation,
            limits=group_table(self.run, min_count=self.limits),
        )

    def _raise_limits(self, best: int) -> bool:
        counts, _ = self.tally.kth_best(best, one_per_family=self.goal.kind != "all")
        raised = {grp: count for grp, count in counts.items() if count > self.limits[grp]}
        if raised:
            self.limits = self.limits | raised
            self.tally.keep(self.limits)
        return bool(raised)

    def _counts_every_set(self) -> bool:
        return self.goal.kind == "all" and not self.goal.best

    def _check_size(self) -> None:
        sizes = [(self._nodes_per_group, max(self.goal.max_results, MAX_RESULTS))]
        if self._counts_every_set():
            sizes.append((self.tally.sets_per_group(), self.goal.max_results))
        for per_group, limit in sizes:
            if per_group.total() > limit:
                self.goal.runaway(per_group.most_common(1)[0][0])

    def _check_projection(self, level: Relation, projection: Projection) -> None:
        """A projected basket that is frequent by itself proves that all its subsets are."""
        if not self._counts_every_set() or self._candidates < LEAST_CANDIDATES_TO_CHECK:
            return
        for row in self.run.rows(
            "patterns/kernel/widest_frequent",
            projected=projection.relation,
            words=projection.words,
            level=level,
            contested=self._contested(level),
        ):
            proven = Tally(self.goal.min_length, self.goal.max_length)
            proven.families[Shape(row["grp"], 0, self._length, row["items"])] = 1
            if proven.sets_per_group().total() > self.goal.max_results:
                self.goal.runaway(row["grp"])
