"""From a support to a count, exactly."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Threshold:
    support: float = 0.0
    count: int = 1

    def of(self, baskets: int) -> int:
        """The least count c that passes both limits, where a support needs `c / baskets >= it`."""
        least = math.ceil(self.support * baskets)
        while least > 0 and (least - 1) / baskets >= self.support:
            least -= 1
        while baskets and least / baskets < self.support:
            least += 1
        return max(least, self.count)


DEFAULT = Threshold(support=0.01, count=5)
