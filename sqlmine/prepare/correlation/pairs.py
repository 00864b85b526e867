"""Pairs of columns, and what is measured on one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, TypeVar

import pyarrow as pa

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation

Pair = tuple[int, int]
Row = dict[str, Any]
Item = TypeVar("Item")

ROUNDING = 1e-14
"""A coefficient this close to 1 is 1."""

ROWS_AT_ONCE = 20_000_000
"""Pairs are taken in batches that spread to about this many rows, which bounds the spill."""


@dataclass(frozen=True)
class Association:
    """None stands for undefined."""

    n: int = 0
    value: float | None = None
    statistic: float | None = None
    p_value: float | None = None


def all_pairs(count: int) -> list[Pair]:
    return list(combinations(range(count), 2))


def batches(items: Sequence[Item], rows: int) -> list[Sequence[Item]]:
    """Each item spreads to `rows` rows."""
    size = max(1, ROWS_AT_ONCE // max(rows, 1))
    return [items[start : start + size] for start in range(0, len(items), size)]


def measure_pairs(
    run: Run, pairs: Sequence[Pair], rows: int, measure: Callable[[Relation], list[Row]]
) -> dict[Pair, Row]:
    """`measure` takes a table of pair, x_place and y_place, and gives at most a row to a pair."""
    found: dict[Pair, Row] = {}
    for batch in batches(pairs, rows):
        xs, ys = zip(*batch, strict=True)
        places = pa.table({"pair": range(len(batch)), "x_place": xs, "y_place": ys})
        found |= {batch[row["pair"]]: row for row in measure(run.upload(places))}
    return found


def coefficient(xy: float, xx: float, yy: float) -> float:
    """r from centred sums of products. NaN where either side is constant."""
    return xy / math.sqrt(xx) / math.sqrt(yy) if xx > 0 and yy > 0 else math.nan


def t_test(n: int, r: float) -> Association:
    """The two-sided test that a correlation is 0."""
    from scipy.special import stdtr

    if math.isnan(r):
        return Association(n)
    if abs(r) > 1 - ROUNDING:
        r = math.copysign(1, r)
    if n < 3:
        return Association(n, r)
    t = r * math.sqrt((n - 2) / ((1 - r) * (1 + r))) if abs(r) < 1 else r * math.inf
    return Association(n, r, t, 2 * float(stdtr(n - 2, -abs(t))))


def chi_square_test(n: int, x_levels: int, y_levels: int, chi_square: float) -> Association:
    """Cramér's V, and Pearson's test of independence with no continuity correction."""
    from scipy.special import chdtrc

    if min(x_levels, y_levels) < 2:
        return Association(n)
    v = math.sqrt(chi_square / n / (min(x_levels, y_levels) - 1))
    p_value = float(chdtrc((x_levels - 1) * (y_levels - 1), chi_square))
    return Association(n, 1.0 if v > 1 - ROUNDING else v, chi_square, p_value)


def f_test(n: int, levels: int, explained: float, residual: float) -> Association:
    """The correlation ratio, and the one-way analysis of variance."""
    from scipy.special import fdtrc

    if levels < 2 or explained + residual <= 0:
        return Association(n)
    eta = math.sqrt(explained / (explained + residual))
    if n == levels:
        return Association(n, eta)
    f = explained / residual * (n - levels) / (levels - 1) if residual else math.inf
    return Association(n, eta, f, float(fdtrc(levels - 1, n - levels, f)))
