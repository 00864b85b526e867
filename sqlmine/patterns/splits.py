"""Splits frequent sets into rules, growing the consequent a level at a time."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from sqlmine.core.columns import Name
from sqlmine.core.relation import Relation
from sqlmine.patterns.lines import group_table
from sqlmine.patterns.mining import Found, Miner

Counts = Callable[[Relation], Relation]
"""Takes sets (grp, items), and gives a relation (grp, items, count) that holds at least those."""

LEAST_SPLITS_TO_CHECK = 1_000_000


@dataclass(frozen=True)
class Sides:
    antecedent: Relation | None
    consequent: Relation | None
    max_antecedent: int | None
    max_consequent: int | None

    def splits(self, length: int, forced: int, movable: int) -> int:
        """The rules that one set allows, if `forced` of its `movable` items must be consequent."""
        fewest = max(1, forced, length - (self.max_antecedent or length))
        most = min(length - 1, movable, self.max_consequent or length)
        return sum(math.comb(movable - forced, size - forced) for size in range(fewest, most + 1))


class Splitter:
    def __init__(self, miner: Miner, found: Found, sides: Sides, counts: Counts) -> None:
        self._run, self._miner, self._found = miner.run, miner, found
        self._sides, self._counts = sides, counts
        self.sets = self._run.store(
            "patterns/rules/splittable",
            sets=found.sets,
            dictionary=found.dictionary,
            antecedent=sides.antecedent,
            consequent=sides.consequent,
            min_length=max(2, miner.options.min_length),
            max_consequent=sides.max_consequent,
        )
        self.tested = self._splits_per_group()
        """The rules in each group that meet the support and side limits."""

    def rules(self, min_confidence: float) -> Relation:
        """See `with_cells.sql`."""
        self._refuse_certain_runaway(min_confidence)
        return self._grow(min_confidence, until_any=False)

    def least_demanding(self) -> Relation:
        """The rules with the shortest consequent that the sides allow, at any confidence."""
        return self._grow(0.0, until_any=True)

    def _grow(self, min_confidence: float, *, until_any: bool) -> Relation:
        run, sides = self._run, self._sides
        candidates = run.query("patterns/rules/first_splits", sets=self.sets)
        levels: list[Relation] = []
        for size in count(1):
            run.progress(f"rules with {size} in the consequent")
            levels.append(
                run.store(
                    "patterns/rules/confident",
                    splits=candidates,
                    counts=self._side_counts(candidates, "antecedent"),
                    min_confidence=min_confidence,
                )
            )
            self._miner.check_size(levels, "rules")
            rules = run.query(
                "patterns/rules/within_sides",
                splits=run.union(levels),
                max_antecedent=sides.max_antecedent,
            )
            if size == sides.max_consequent or len(levels[-1]) < 2:
                break
            if until_any and run.row("core/count", relation=rules)["row_count"]:
                break
            candidates = run.query("patterns/rules/next_splits", splits=levels[-1])
        return run.store(
            "patterns/rules/with_cells",
            rules=rules,
            counts=self._side_counts(rules, "consequent"),
            sizes=group_table(run, baskets=self._found.sizes),
        )

    def _side_counts(self, rules: Relation, side: str) -> Relation:
        return self._counts(self._run.query("patterns/rules/side", rules=rules, side=Name(side)))

    def _splits_per_group(
        self, item_counts: Relation | None = None, min_confidence: float = 0.0
    ) -> Counter[int]:
        totals: Counter[int] = Counter()
        for shape in self._run.rows(
            "patterns/rules/shapes",
            sets=self.sets,
            item_counts=item_counts,
            min_confidence=min_confidence,
        ):
            each = self._sides.splits(shape["length"], shape["forced"], shape["movable"])
            totals[shape["grp"]] += shape["sets"] * each
        return totals

    def _refuse_certain_runaway(self, min_confidence: float) -> None:
        limit = self._miner.options.max_results
        if self.tested.total() > max(limit, LEAST_SPLITS_TO_CHECK):
            items = self._counts(self._run.query("patterns/rules/single_items", sets=self.sets))
            certain = self._splits_per_group(items, min_confidence)
            if certain.total() > limit:
                self._miner.runaway(certain.most_common(1)[0][0], "rules")
