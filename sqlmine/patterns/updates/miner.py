"""Serves `itemsets` and `rules` from sets that are counted already."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.patterns.kernel.threshold import Threshold
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.mining import Found, Miner
from sqlmine.patterns.options import MiningOptions
from sqlmine.patterns.updates.border import Counted, at_least, complete

LOWERED = 0.8
"""A state keeps counts, and a sample is mined, down to this share of the threshold."""

LEAST_SAMPLE_COUNT = 3
MOST_GUESSED_SETS = 1_000_000


def plain_search(lines: Lines, options: MiningOptions, threshold: Threshold, most: int) -> Counted:
    """All frequent sets up to `max_length`, whatever else the options ask for."""
    plain = MiningOptions(max_length=options.max_length, max_results=most)
    found = Miner(lines, plain).search(threshold, 1)
    return Counted(lines.run.materialize(found.sets, "patterns/kernel/expand"), found.dictionary)


class CountedMiner(Miner):
    """Reads no baskets in `search`. A subclass calls `serve` with what it has counted."""

    def __init__(self, lines: Lines, options: MiningOptions) -> None:
        self.run, self.lines, self.options = lines.run, lines, options
        self._excluded = lines.named_items("exclude", options.exclude) if options.exclude else None
        self._wanted = lines.named_items("require", options.require) if options.require else None

    def searched(self, lines: Lines) -> Lines:
        return lines.without(self._excluded) if self._excluded else lines

    def serve(self, counted: Counted, baskets: int, least_known: int) -> None:
        dictionary = self.run.store("patterns/updates/sorted_items", dictionary=counted.dictionary)
        self._counted = counted.recoded(self.run, dictionary)
        self._baskets, self.least_known = baskets, least_known

    def search(self, threshold: Threshold, min_length: int, **_: Any) -> Found:
        least = max(threshold.of(self._baskets), self.least_known)
        dictionary = self._counted.dictionary
        sets = self.run.store(
            "patterns/updates/wanted",
            sets=at_least(self.run, self._counted.sets, least),
            dictionary=dictionary,
            condensed=self.options.kind != "all",
            closed=self.options.kind == "closed",
            required=self._wanted,
            min_length=min_length,
        )
        limits = {0: threshold.of(self._baskets)}
        return Found(sets, dictionary, {0: self._baskets}, limits, [], 0)

    def counter(self, found: Found) -> Callable[[Relation], Relation]:
        """The subsets of a frequent set are frequent, so they are in hand."""
        return lambda _: self._counted.sets


class SampleMiner(CountedMiner):
    """Toivonen's method, carried on until it is sure."""

    def __init__(self, lines: Lines, options: MiningOptions, share: float, seed: int) -> None:
        super().__init__(lines, options)
        run, lines = self.run, self.searched(lines)
        if not lines.keyed:
            lines = replace(lines, relation=run.materialize(lines.relation, "lines"), keyed=True)
        baskets = lines.sizes().get(0, 0)
        least = self.threshold.of(baskets)
        sampled = run.store("patterns/updates/sampled", share=share, seed=seed, **lines.parameters)
        lowered = max(LEAST_SAMPLE_COUNT, math.floor(LOWERED * share * least))
        guess = None
        while guess is None:
            with suppress(LimitError):  # chance alone can make a small sample run away
                guess = plain_search(
                    replace(lines, relation=sampled),
                    options,
                    Threshold(count=lowered),
                    MOST_GUESSED_SETS,
                )
            lowered *= 2
        self.serve(complete(self, lines, guess, least), baskets, least_known=1)

    def with_kind(self, kind: str) -> Miner:
        """The baskets are at hand, so a look below the threshold can read them."""
        return Miner(self.lines, self.options).with_kind(kind)
