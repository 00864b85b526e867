import math
import random
import statistics
from decimal import Decimal

import duckdb
import pyarrow as pa
import pytest

from sqlmine.core.operation import running
from sqlmine.describe.cubes.measures import split
from sqlmine.errors import InputError
from tests.describe.cubes.rolled import rolled_up

ROLLING = [
    "sum(n)",
    "SUM(X)",
    "sum(d)",
    "count(*)",
    "count()",
    "count(x)",
    "count_if(n > 3)",
    "sum(n > 3)",
    "bool_or(n > 8)",
    "min(x)",
    "max(t)",
    "avg(n)",
    "mean(x)",
    "avg(d)",
    "var_pop(x)",
    "var_samp(n)",
    "variance(d)",
    "stddev(x)",
    "stddev_pop(x * n)",
    "stddev_samp(x) filter (where t = 'a')",
    "count(*) filter (x > 0.5)",
    "sum(x * n) / sum(n)",
    "sum(n) // count(*)",
    "round(100 * (max(x) - min(x)), 2)",
    "sum(coalesce(x, 1)) -- gaps count as one",
]
HOLISTIC = [
    "count(distinct x)",
    "count(distinct (n, t))",
    "median(x)",
    "quantile_cont(x, 0.25) filter (where n > 2)",
    "percentile_cont(0.3) within group (order by x)",
    "sum(distinct n)",
    "sum(x) / count(distinct t)",
    "corr(x, n)",
    "mad(x)",
    "kahan_sum(x)",
]


def facts(gap, rows=300):
    draw = random.Random(3)
    return pa.Table.from_pylist(
        [
            {"g": g, "h": draw.randrange(4), "k": draw.randrange(9), "t": draw.choice("abc")}
            | {"n": draw.randrange(10), "d": Decimal(draw.randrange(999)) / 100}
            | {"x": draw.choice([draw.random(), draw.random(), gap]) if g else gap}
            for g in [draw.randrange(3) for _ in range(rows)]
        ]
    )


@pytest.mark.parametrize("texts", [ROLLING, HOLISTIC])
def test_measures_equal_a_direct_group_by_with_nan_missing(warehouse, texts):
    found = rolled_up(warehouse.adopt(facts(math.nan)), {text: text for text in texts})
    found = found.order_by("g").to_arrow()
    plain = duckdb.connect().from_arrow(facts(None))
    for text in texts:
        rows = plain.query("facts", f"select {text}\nfrom facts group by g order by g").fetchall()
        expected = [pytest.approx(v, rel=1e-11) if isinstance(v, float) else v for (v,) in rows]
        assert found[text].to_pylist() == expected, text


def test_only_what_cannot_be_merged_is_holistic(warehouse):
    with running(warehouse.adopt(facts(None))) as run:
        found = split(run, {text: text for text in ROLLING + HOLISTIC})
    assert found.holistic == HOLISTIC
    assert found.rolling().names == ROLLING
    assert [part.function for part in found.only(["mean(x)"]).parts] == ["sum", "count"]


def test_sums_keep_exact_types(warehouse):
    found = rolled_up(warehouse.adopt(facts(None)), {"n": "sum(n)", "d": "sum(d)"})
    assert found.schema.types[1:] == [pa.int64(), pa.decimal128(38, 2)]


def test_deviations_survive_a_different_large_offset_in_each_group(warehouse):
    rows = facts(0.5, rows=20_000).to_pylist()
    rows = [row | {"x": [0.5, 1e9, -1e8][row["g"]] + row["n"] + row["h"] ** 2} for row in rows]
    found = rolled_up(warehouse.adopt(pa.Table.from_pylist(rows)), {"v": "var_samp(x)"})
    expected = [statistics.variance(r["x"] for r in rows if r["g"] == g) for g in range(3)]
    assert found.order_by("g").to_arrow()["v"].to_pylist() == pytest.approx(expected, rel=1e-7)


def test_undefined_is_null_and_large_integers_average(warehouse):
    data = pa.table({"g": [1, 1], "h": [1, 2], "k": [1, 1], "x": [1, math.inf], "n": [2**62] * 2})
    measures = {"s": "stddev(x)", "r": "sum(k - 1) / sum(k - 1)", "t": "sum(x)", "a": "avg(n)"}
    [row] = rolled_up(warehouse.adopt(data), measures).to_arrow().to_pylist()
    assert row == {"g": 1, "s": None, "r": None, "t": math.inf, "a": 2.0**62}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x", "not an aggregate"),
        ("1", "not an aggregate"),
        ("sum(x) + n", "not an aggregate"),
        ("sum(x) over ()", "window"),
        ("sum(x) / (select 2)", "subquery"),
        ("sum(xx)", "xx"),
        ("sum(t)", "sum"),
        ("sum(sum(x))", "nested"),
        ("sum(x), sum(n)", "one SQL expression"),
    ],
)
def test_a_bad_measure_is_named(warehouse, text, message):
    with pytest.raises(InputError, match=f"(?s)measure 'm'.*{message}"):
        rolled_up(warehouse.adopt(facts(None)), {"m": text})
