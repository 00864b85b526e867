"""From an operation's options to frequent sets: constraints, thresholds and top k."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any, NoReturn

from sqlmine.core.columns import Name
from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.patterns.kernel.baskets import WORD_BITS, Encoder
from sqlmine.patterns.kernel.conflicts import without_rivals
from sqlmine.patterns.kernel.counting import SetCounter
from sqlmine.patterns.kernel.search import Goal, Search
from sqlmine.patterns.kernel.sets import found_sets
from sqlmine.patterns.kernel.threshold import DEFAULT, Threshold
from sqlmine.patterns.lines import Lines, PerGroup, group_table
from sqlmine.patterns.options import MiningOptions

TOP_K_GROWTH = 4
LEAST_SETS_FOR_MASKS = 20_000


@dataclass(frozen=True)
class Found:
    """The outcome of one search."""

    sets: Relation
    """grp, items (sorted codes), count"""
    dictionary: Relation
    """code, item"""
    sizes: PerGroup
    limits: PerGroup
    levels: list[dict[str, Any]]
    mask_bits: int
    """If not 0, the sets have a `mask` of this many bits in place of `items`."""


class Miner:
    """Applies the item constraints once, and can then search at any threshold."""

    least_known = 1
    """No search finds a set under this count."""

    def __init__(
        self,
        lines: Lines,
        options: MiningOptions,
        *,
        allowed: Relation | None = None,
        any_of: Relation | None = None,
    ) -> None:
        """Only `allowed` items are searched. Sets that hold none of `any_of` get false counts."""
        self.run, self.lines, self.options = lines.run, lines, options
        self._sizes: PerGroup | None = None
        if options.exclude:
            lines = lines.without(lines.named_items("exclude", options.exclude))
        if allowed:
            lines = lines.only(allowed)
        if options.max_item_support is not None:
            self._sizes = self.lines.sizes()
            common = self.run.store(
                "patterns/layout/common_items",
                sizes=group_table(self.run, baskets=self._sizes),
                limit=options.max_item_support,
                **lines.parameters,
            )
            lines = lines.without(common, per_group=True)

        required = lines.named_items("require", options.require) if options.require else None
        self._required = len(required) if required else 0
        if anchors := required or any_of:
            self._sizes = self._sizes or self.lines.sizes()
            lines = lines.holding(anchors, self._required or 1)
        self._encoder = Encoder(without_rivals(lines, required), required)

    def counter(self, found: Found) -> Callable[[Relation], Relation]:
        """Counts the subsets of what was found."""
        return SetCounter(self.lines, found.dictionary).count

    def with_kind(self, kind: str) -> "Miner":
        other = copy(self)
        other.options = self.options.model_copy(update={"kind": kind})
        return other

    @property
    def threshold(self) -> Threshold:
        options = self.options
        if options.min_support or options.min_count:
            return Threshold(options.min_support or 0.0, options.min_count or 1)
        # Which sets are maximal depends on the threshold, so they cannot choose it.
        return Threshold() if options.top_k and options.kind != "maximal" else DEFAULT

    def search(
        self,
        threshold: Threshold,
        min_length: int,
        *,
        best: int | None = None,
        only_best: bool = False,
        allow_masks: bool = False,
    ) -> Found:
        """With `best`, thresholds rise to where about that many sets are left."""
        options = self.options
        baskets = self._encoder.encode(threshold, self._sizes, best)
        sizes = self._sizes or baskets.sizes
        limits = {grp: max(threshold.of(n), baskets.floors.get(grp, 0)) for grp, n in sizes.items()}
        goal = Goal(
            options.kind,
            min_length,
            options.max_length,
            self._required,
            best,
            options.max_results,
            self.runaway,
        )
        search = Search(baskets, limits, goal)
        masks = allow_masks and options.kind == "all" and baskets.codes <= WORD_BITS
        many = masks and search.tally.sets_per_group().total() >= LEAST_SETS_FOR_MASKS
        mask_bits = baskets.codes if many else 0
        sets = found_sets(search, top_k=best if only_best else None, mask_bits=mask_bits)
        dictionary = self.run.query("patterns/kernel/dictionary", items=baskets.items)
        return Found(sets, dictionary, sizes, search.limits, search.levels(), mask_bits)

    def top(
        self,
        k: int,
        threshold: Threshold,
        attempt: Callable[[int | None], tuple[Found, Relation]],
        ties: list[str],
        rounds: int | None = None,
    ) -> tuple[Found, Relation]:
        """The k best rows of each group, from `attempt(best)` on ever more sets."""
        best = None if self.options.kind == "maximal" else k
        while True:
            found, rows = attempt(best)
            rows = self.run.store("patterns/best", relation=rows, k=k, ties=list(map(Name, ties)))
            have = self._rows_per_group(rows)
            rounds = rounds and rounds - 1
            if (
                best is None
                or rounds == 0
                or all(
                    have.get(grp, 0) >= k or found.limits[grp] <= threshold.of(size)
                    for grp, size in found.sizes.items()
                )
            ):
                return found, rows
            best = max(best * TOP_K_GROWTH, 64)

    def check_size(self, parts: list[Relation], what: str) -> None:
        if sum(map(len, parts)) > self.options.max_results:
            have = self._rows_per_group(self.run.union(parts))
            self.runaway(max(have, key=have.__getitem__), what)

    def runaway(self, grp: int, what: str = "itemsets") -> NoReturn:
        closed = ', use kind="closed"' if self.options.kind == "all" else ""
        rules = " or min_confidence, set max_consequent" if what == "rules" else ""
        raise LimitError(
            f"There are more than max_results={self.options.max_results:,} {what}"
            f"{self.lines.in_group(grp)}. Raise min_support or min_count{rules}, set max_length"
            f"{closed}, or raise max_results."
        )

    def report(self, found: Found) -> None:
        """Put the facts of the run into its `info`."""
        info = self.run.info
        info["baskets"] = sum(found.sizes.values())
        if self.lines.by:
            info["groups"] = len(found.sizes)
        else:
            info["min_count"] = found.limits.get(0, self.threshold.count)
        info["levels"] = found.levels

    def _rows_per_group(self, rows: Relation) -> PerGroup:
        counted = self.run.rows("patterns/rows_per_group", relation=rows)
        return {row["grp"]: row["row_count"] for row in counted}
