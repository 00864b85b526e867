"""Results too large to draw whole, and what their charts must hold on any engine."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

import sqlmine
from sqlmine.app.charts import patterns, rows


def values(spec):
    return spec["data"]["values"]


def cells(chart):
    return {(cell["y"], cell["x"]): cell["shown"] for cell in values(chart.spec)}


def axis(chart, name):
    return chart.spec["encoding"][name]["scale"]["domain"]


def placed(warehouse, **columns):
    warehouse.register("drawn", pa.table(columns))
    return warehouse.table("drawn")


def merged_rules(warehouse, monkeypatch):
    monkeypatch.setattr(patterns, "MOST_POINTS", 20)
    random = np.random.default_rng(1)
    data = placed(warehouse, b=random.integers(0, 60, 400), i=random.integers(0, 9, 400))
    found = sqlmine.rules(data, basket="b", item="i", max_length=2, min_confidence=0.1)
    whole, chart = found.to_arrow().to_pydict(), found.plot()
    points = values(chart.spec)
    assert len(points) < sum(point["rules"] for point in points) == len(whole["lift"]) == 72
    assert max(point["lift"] for point in points) == max(whole["lift"])
    total = sum(point["support"] * point["rules"] for point in points)
    assert total == pytest.approx(sum(whole["support"]))
    assert "72 rules merged" in chart.notes[0]
    lifts = sorted(cell["value"] for cell in values(found.plot("matrix").spec))
    assert lifts == sorted(whole["lift"])[-30:]


def merged_buckets(warehouse, monkeypatch):
    numbers = np.arange(3000.0) ** 2
    data = placed(warehouse, many=numbers, few=numbers % 2)
    chart = sqlmine.histogram(data, columns=["many", "few"], method="singleton").plot()
    many, few = map(values, chart.spec["concat"])
    counts = [int(bar["tip"].split(": ")[1].split()[0]) for bar in many]
    assert counts == np.histogram(numbers, 100)[0].tolist()
    assert [(bar["x"], bar["y"]) for bar in few] == [(0, 1500), (1, 1500)]
    assert chart.notes == ["many: 3,000 values merged into 100 buckets."]


def commonest_members(warehouse, monkeypatch):
    x = [f"m{i:02}" for i in range(40) for _ in range(i + 1)]
    y = ["ab"[i % 2] for i in range(len(x))]
    chart = sqlmine.contingency(placed(warehouse, x=x, y=y), x="x", y="y").plot()
    expected = Counter(zip(x, y, strict=True))
    assert cells(chart) == {key: str(n) for key, n in expected.items() if key[0] >= "m10"}
    assert "30 of 40 rows" in chart.notes[1]


def strongest_columns(warehouse, monkeypatch):
    monkeypatch.setattr("sqlmine.app.charts.associations.MOST_MEMBERS", 2)
    a, b, c = np.random.default_rng(2).normal(size=(3, 50))
    chart = sqlmine.correlate(placed(warehouse, a=a, b=b, c=c - 2 * b)).plot()
    r = f"{np.corrcoef(b, c - 2 * b)[0, 1]:.2f}"
    assert cells(chart) == {("b", "c"): r, ("c", "b"): r}
    assert "1 of 3 pairs" in chart.notes[1]


def cube_cells(warehouse, monkeypatch):
    data = placed(
        warehouse,
        month=["Jan", "Feb", "Apr", "Apr"],
        number=[1, 2, 4, 4],
        shop=["b", None, "a", "b"],
        amount=[1.0, 2.0, 3.0, 5.0],
    )
    cube = sqlmine.cube(
        data,
        dimensions=["shop", "month"],
        measures={"mean": "avg(amount)"},
        sort_by={"month": "number"},
    )
    view, pivot = cube.at("shop", "month").plot(), cube.pivot("shop", "month").plot()
    for chart in (view, pivot):
        assert axis(chart, "x") == ["Jan", "Feb", "Apr"]
        assert axis(chart, "y") == ["a", "b", rows.MISSING]
        assert cells(chart) == {
            ("b", "Jan"): "1",
            (rows.MISSING, "Feb"): "2",
            ("a", "Apr"): "3",
            ("b", "Apr"): "5",
        }
    panels = {part["title"]["text"]: values(part) for part in cube.plot().spec["concat"]}
    assert [(bar["y"], bar["x"]) for bar in panels["month"]] == [("Jan", 1), ("Feb", 2), ("Apr", 4)]


REDUCTIONS = [merged_rules, merged_buckets, commonest_members, strongest_columns, cube_cells]
