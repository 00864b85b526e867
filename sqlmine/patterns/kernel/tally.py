"""Knows how many sets a search has found, without listing them."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlmine.patterns.lines import PerGroup

MANY = 10**30
"""Sizes stop here, so that a family of 50,000 extras costs no more than one of 100."""


class Shape(NamedTuple):
    grp: int
    basket_count: int
    prefix: int
    extras: int


def ways(n: int, k: int) -> int:
    return MANY if min(k, n - k) > 100 else min(math.comb(n, k), MANY)


@dataclass
class Tally:
    """The number of families of each shape. Only sets within the lengths are counted."""

    min_length: int
    max_length: int | None
    families: Counter[Shape] = field(default_factory=Counter)

    def sets_per_group(self) -> Counter[int]:
        totals: Counter[int] = Counter()
        for shape, _, sets in self._sets(self.min_length):
            totals[shape.grp] += sets
        return totals

    def sets_per_length(self) -> Counter[int]:
        totals: Counter[int] = Counter()
        for _, length, sets in self._sets(1):
            totals[length] += sets
        return totals

    def kth_best(self, k: int, *, one_per_family: bool) -> tuple[PerGroup, PerGroup]:
        """The count and length of the k-th best set, in the groups that have so many."""
        classes: Counter[tuple[int, int, int]] = Counter()
        for shape, length, sets in (
            self._largest() if one_per_family else self._sets(self.min_length, k)
        ):
            classes[shape.grp, -shape.basket_count, length] += sets
        counts: PerGroup = {}
        lengths: PerGroup = {}
        seen: Counter[int] = Counter()
        for (grp, negated, length), sets in sorted(classes.items()):
            seen[grp] += sets
            if seen[grp] >= k and grp not in counts:
                counts[grp], lengths[grp] = -negated, length
        return counts, lengths

    def keep(self, limits: PerGroup) -> None:
        for shape in [s for s in self.families if s.basket_count < limits[s.grp]]:
            del self.families[shape]

    def _longest(self, shape: Shape) -> int:
        return min(shape.prefix + shape.extras, self.max_length or MANY)

    def _largest(self) -> Iterator[tuple[Shape, int, int]]:
        for shape, families in self.families.items():
            if self._longest(shape) >= self.min_length:
                yield shape, self._longest(shape), families

    def _sets(self, min_length: int, enough: int = MANY) -> Iterator[tuple[Shape, int, int]]:
        """Each shape's sets by length, shortest first, until one length has enough."""
        for shape, families in self.families.items():
            for length in range(max(shape.prefix, min_length), self._longest(shape) + 1):
                sets = families * ways(shape.extras, length - shape.prefix)
                yield shape, length, sets
                if sets >= enough:
                    break
