"""A fitted model of every kind, and new rows that are awkward for them."""

import datetime as dt
import math
from decimal import Decimal

import pyarrow as pa

import sqlmine

ODD = 'it\'s "größe" {{ x }}'
TEXT = ["it's", 'say "hi"', "back\\slash", "${spark.home}", "é量😀", " pad ", "%_", "Zebra"]
NUMBERS = ["x", ODD, "select", "price"]


def _table(floats, whole, words):
    days = [None if n is None else dt.date(2020, 1, 1) + dt.timedelta(n * 19) for n in whole]
    moments = [d and dt.datetime(d.year, d.month, d.day, 7, 30, 1, 250) for d in days]
    return pa.table(
        {
            "id": range(len(floats)),
            "x": pa.array(floats, pa.float64()),
            ODD: pa.array(floats[::-1], pa.float64()),
            "select": pa.array(whole, pa.int64()),
            "price": pa.array([n and Decimal(n) / 4 for n in whole], pa.decimal128(9, 2)),
            "Word": words,
            "family": [word and f"{len(word) % 2}'s" for word in words],
            "day": days,
            "at": moments,
            "instant": pa.array(moments, pa.timestamp("us", "UTC")),
        }
    )


FITTED = _table([i * i / 10 - 3 for i in range(24)], list(range(-4, 20)), TEXT * 3)
_ODD_FLOATS = [None, math.nan, math.inf, -math.inf, 1e30, -1e30, 0.0, 0.1, 2.5, -2.5]
NEW = _table(
    _ODD_FLOATS + FITTED["x"].to_pylist(),
    [None, 0, 900, -900, 1, 2, -2, 10, 6, -6, *range(-4, 20)],
    [None, "unseen", *TEXT * 4],
)

EXPRESSIONS = {
    "ratio": 'X / "select"',
    "half": '"select" / 2 - -price',
    "whole": '"select" // 4 + "select" % 4 * 100',
    "later": "coalesce(nullif(half, 0), -1) * (1 - x)",
    "tests": "isnan(x) or isinf(x) and not isfinite(price)",
    "above": "x > 2.5 and x is not null",
    "rounded": "round(x) + round(x, 1) + round(price, 1) + floor(x) + ceil(price)",
    "nearest": 'cast(price as integer) + cast("select" > 0 as bigint)',
    "curves": "ln(abs(x)) + sqrt(x) + log10(price) + pow(price, 2) + exp(price / 100)",
    "logs": "ln(price)",
    "sorted": "word < 'a'",
    "kind": "case when word in ('it''s', 'back\\slash', '${spark.home}') then 'a\\''b' "
    "when price between 1 and 2 then concat(word, '-', \"select\") else word || '!' end",
    "text": "length(replace(word, 'a', 'bb')) + strpos(word, 'a')",
    "start": "substring(word, 2, 3)",
    "days": "day - date '2020-02-01' + year(day) + extract(month from day + 3)",
    "micros": 'epoch_us("at") - epoch_us(instant) + epoch_us(instant) // 1000',
    "periods": "date_trunc('week', day) < date_trunc('month', \"at\")",
    "month": "strftime(day, '%Y-%m')",
    "picked": "['a', 'b'][list_position(['Zebra', '%_'], word)]",
    "x": "x * 2",
}


def _fit(operation, **options):
    return lambda: getattr(sqlmine, operation)(FITTED, **options).model


def _item_coding():
    skewed = FITTED.take([*range(24), *[0, 1, 2] * 3])
    return sqlmine.itemsets(skewed, columns=["x", "Word"], bins=3, pool_under=0.15).model


def _pipeline():
    derived = sqlmine.derive(FITTED, expressions={"gap": "x - price", "twice": "gap * 2"})
    scaled = sqlmine.normalize(derived, columns=["twice", "x"], method="zscore")
    binned = sqlmine.discretize(scaled, columns=["twice"], bins=3)
    named = sqlmine.derive(binned, expressions={"tag": "'in ' || twice"})
    return derived.model.then(scaled.model).then(binned.model.then(named.model))


_BINNED = [*NUMBERS, "day", "at", "instant"]
MODELS = {
    "derivation": _fit("derive", expressions=EXPRESSIONS),
    "bins": _fit("discretize", columns=_BINNED, bins=4),
    "bins-index": _fit("discretize", columns=_BINNED, bins=9, closed="left", encode="index"),
    "bins-many": _fit("discretize", columns=["x"], method="equal_width", bins=40),
    "item_coding": _item_coding,
    "scaling": _fit("normalize", columns=NUMBERS, range=(-1, 3)),
    "pipeline": _pipeline,
    "bin_smoothing": _fit("smooth", columns=NUMBERS, using="boundaries", bins=3),
    "regression_smoothing": _fit("smooth", columns=["x"], using="regression", predictors=["price"]),
    "hierarchy": _fit("hierarchy", columns=["at"], method="calendar"),
    "hierarchy-intervals": _fit("hierarchy", columns=["x"], method="natural"),
    "generalize": _fit(
        "generalize",
        hierarchies={"Word": {"a'b": TEXT[:3], "c": TEXT[3:5]}, "select": {"few": [1, 2]}},
        levels={"day": "quarter", "price": 1},
    ),
}


def assert_same_rows(found, expected):
    found, expected = (sorted(rows, key=lambda row: row["id"]) for rows in (found, expected))
    assert len(found) == len(expected) == len(NEW)
    for row, wanted in zip(found, expected, strict=True):
        assert list(row) == list(wanted)
        for name, value in wanted.items():
            assert _same(row[name], value), (row["id"], name, row[name], value)


def _same(a, b):
    if isinstance(b, float) and a is not None:
        return math.isclose(float(a), b, rel_tol=1e-13) or (math.isnan(a) and math.isnan(b))
    return a == b
