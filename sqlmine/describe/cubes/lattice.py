"""The lattice of cuboids.

A cuboid is the set of level columns that it groups by. A level always comes with those that it
rolls up into, so one cuboid can be computed from another exactly when it is a subset of it.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

Cuboid = frozenset[int]
Choices = Sequence[Sequence[Cuboid]]
"""For each dimension, the path of each of its levels."""


def size(choices: Choices) -> int:
    return math.prod(len(paths) + 1 for paths in choices)


def spanning(choices: Choices, dimensions: int) -> Iterator[Cuboid]:
    """The cuboids that group by exactly this many dimensions."""
    for chosen in combinations(choices, dimensions):
        for paths in product(*chosen):
            yield frozenset().union(*paths)


def shell(choices: Choices, most: int) -> list[Cuboid]:
    """The whole lattice, or else as many of its coarsest layers as have `most` cuboids."""
    found: list[Cuboid] = []
    for dimensions in range(len(choices) + 1):
        whole_layers = len(found)
        for cuboid in spanning(choices, dimensions):
            found.append(cuboid)
            if len(found) > most and dimensions > 1:
                return found[:whole_layers]
    return found


def rank(cuboid: Cuboid) -> tuple[int, list[int]]:
    """Coarse cuboids come first."""
    return len(cuboid), sorted(cuboid)


def smallest_parent(cuboid: Cuboid, rows: Mapping[Cuboid, int], base: Cuboid) -> Cuboid | None:
    """The smallest known cuboid to roll up from. Growing one level is tried before a search."""
    parents = [wider for level in base - cuboid if (wider := cuboid | {level}) in rows]
    parents = parents or [other for other in rows if cuboid < other]
    return min(parents, key=lambda parent: (rows[parent], rank(parent)), default=None)


def choose(rows: Mapping[Cuboid, int], facts: int, budget: int) -> list[Cuboid]:
    """Take the cuboid that saves the most reading for each row it costs, while any fits.

    This is the greedy choice of Harinarayan, Rajaraman and Ullman (1996).
    """
    served = {cuboid: [other for other in rows if other <= cuboid] for cuboid in rows}
    cost = dict.fromkeys(rows, facts + 1)  # a stored cuboid beats facts of the same size

    def saving(cuboid: Cuboid) -> float:
        saved = sum(max(cost[other] - rows[cuboid], 0) for other in served[cuboid])
        return saved / max(rows[cuboid], 1)

    chosen: list[Cuboid] = []
    left = sorted(rows, key=rank)
    while left := [cuboid for cuboid in left if rows[cuboid] <= budget]:
        best = max(left, key=saving)
        if not saving(best):
            break
        chosen.append(best)
        left.remove(best)
        budget -= rows[best]
        for other in served[best]:
            cost[other] = min(cost[other], rows[best])
    return chosen
