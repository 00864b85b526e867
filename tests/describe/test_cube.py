"""Cubes and their views, against groups made by hand from the facts."""

import datetime
import random
import statistics
from collections import defaultdict
from decimal import Decimal
from itertools import product

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine.describe.cubes import lattice
from sqlmine.errors import InputError, LimitError

DIMENSIONS = {
    "place": ["city", "state"],
    "time": ["week(day)", "month(day)", "year(day)"],
    "kind": ["kind"],
}
PATHS = {
    "place": {None: [], "state": ["state"], "city": ["state", "city"]},
    "time": {None: [], "year": ["year"], "month": ["year", "month"], "week": ["week"]},
    "kind": {None: [], "kind": ["kind"]},
}
ROLLING = {"total": "sum(x)", "mean": "avg(x)", "spread": "stddev(x)", "top": "max(x)"}
HOLISTIC = {"total": "sum(x)", "buyers": "count(distinct buyer)", "middle": "median(x)"}


def make_facts(seed, size=90):
    rng = random.Random(seed)
    return [
        {
            "city": rng.choice(["Portland", "Salem", "it's", None]),
            "state": rng.choice(["OR", "ME", None]),
            "day": datetime.date(2024, 12, 20) + datetime.timedelta(rng.randrange(50)),
            "kind": rng.choice([1, 2, None]),
            "buyer": rng.randrange(12),
            "x": rng.choice([None, *(rng.uniform(-5, 50) for _ in range(5))]),
        }
        for _ in range(size)
    ]


def build(facts, **options):
    return sqlmine.cube(pa.Table.from_pylist(facts), **{"dimensions": DIMENSIONS} | options)


def member(fact, level):
    day = fact["day"]
    monday = day - datetime.timedelta(day.weekday())
    return (fact | {"year": day.year, "month": f"{day:%Y-%m}", "week": monday})[level]


def direct(facts, levels, measures, min_count=1):
    groups = defaultdict(list)
    for fact in facts:
        groups[tuple(member(fact, level) for level in levels)].append(fact)
    cells = {}
    for key, group in groups.items():
        xs = [fact["x"] for fact in group if fact["x"] is not None]
        values = {
            "count": len(group),
            "total": sum(xs) if xs else None,
            "mean": statistics.mean(xs) if xs else None,
            "spread": statistics.stdev(xs) if len(xs) > 1 else None,
            "top": max(xs, default=None),
            "buyers": len({fact["buyer"] for fact in group}),
            "middle": statistics.median(xs) if xs else None,
        }
        if len(group) >= min_count:
            wanted = [values[name] for name in ["count", *measures]]
            cells[key] = [None if v is None else pytest.approx(v, rel=1e-9) for v in wanted]
    return cells


def keyed(rows, levels, measures):
    cells = {tuple(r[n] for n in levels): [r[n] for n in ["count", *measures]] for r in rows}
    assert len(cells) == len(rows)
    return cells


def positions():
    for chosen in product(*PATHS.values()):
        at = dict(zip(PATHS, chosen, strict=True))
        yield at, [level for dimension in at for level in PATHS[dimension][at[dimension]]]


def rows(table):
    return table.to_arrow().to_pylist()


def assert_whole(cube, facts, measures, min_count=1):
    cells = rows(cube)
    assert len(cube) == len(cells)
    for _, levels in positions():
        own = [cell for cell in cells if cell["cuboid"] == levels]
        assert keyed(own, levels, measures) == direct(facts, levels, measures, min_count)


@pytest.mark.parametrize("measures", [ROLLING, HOLISTIC])
@pytest.mark.parametrize("min_count", [1, 4])
def test_every_cell_and_update(measures, min_count):
    facts, batch = make_facts(min_count), make_facts(9, 30)
    cube = build(facts, measures=measures, min_count=min_count)
    updated = cube.update(pa.Table.from_pylist(batch))
    assert_whole(cube, facts, measures, min_count)
    assert_whole(updated, facts + batch, measures, min_count)
    was_rebuilt = any("rebuilt" in note for note in updated.info["notes"])
    assert was_rebuilt == (measures is HOLISTIC or min_count > 1)
    assert len(updated.drill_through()) == 120


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (0, {"measures": ROLLING}),
        (1, {"measures": HOLISTIC}),
        (2, {"measures": ROLLING, "min_count": 3}),
        (3, {"measures": ROLLING, "budget": 120}),
        (4, {"measures": ROLLING, "cuboids": [["city", "month"], ["kind", "week"], ["state"]]}),
    ],
)
def test_every_view(seed, options):
    facts, rng = make_facts(seed), random.Random(seed)
    cube, measures, least = (
        build(facts, **options),
        options["measures"],
        options.get("min_count", 1),
    )
    dice = [("state", ["OR", None]), ("city", ["it's"]), ("month", ["2025-01"]), ("kind", [2])]
    for at, levels in positions():
        view = cube.at(**at)
        assert keyed(rows(view), levels, measures) == direct(facts, levels, measures, least)
        level, members = rng.choice(dice)
        kept = [fact for fact in facts if member(fact, level) in members]
        diced = rows(view.dice(**{level: members}))
        assert keyed(diced, levels, measures) == direct(kept, levels, measures, least)


def test_views_read_the_smallest_cuboid():
    cube = build(make_facts(0), cuboids=[["city", "month"], ["state", "kind"]])
    assert "stored cuboid ('state', 'kind') of 9 rows" in cube.at("state").explain()
    assert cube.at("year").info["source_cuboid"] == ["state", "city", "year", "month"]
    assert "Answered from the facts" in cube.at("week").explain()


def test_budget_holds_and_the_choice_is_greedy():
    assert 0 < len(build(make_facts(0), budget=40)) <= 40
    none, a, b, both = map(frozenset, [(), (0,), (1,), (0, 1)])
    assert lattice.choose({none: 1, a: 10, b: 60, both: 99}, 100, 75) == [none, a, b]


@pytest.mark.parametrize("options", [{"measures": HOLISTIC}, {"min_count": 2}])
def test_without_facts(options):
    facts = pa.Table.from_pylist(make_facts(0))
    built = build(make_facts(0), **options)
    cube = sqlmine.Cube(built.warehouse, built.definition, built.cells)
    assert rows(cube.at("state")) == rows(built.at("state"))
    for move in (lambda: cube.at("state").slice(kind=1), lambda: cube.update(facts)):
        with pytest.raises(InputError, match="needs the facts"):
            move()
    assert cube.with_facts(facts).at("state").slice(kind=1).info["source"] == "facts"
    with pytest.raises(InputError, match="holds 90 facts"):
        cube.with_facts(facts[:5])


def test_facts_that_grew_are_not_mixed_with_stored_cells(tmp_path):
    path = tmp_path / "facts.parquet"
    pq.write_table(pa.Table.from_pylist(make_facts(0)), path)
    cube = sqlmine.cube(path, dimensions=DIMENSIONS, cuboids=[["state"]])
    pq.write_table(pa.Table.from_pylist(make_facts(0, 100)), path)
    with pytest.raises(InputError, match="source has 100"):
        cube.at("kind")


def test_a_finer_batch_is_not_rounded():
    first, finer = (pa.table({"k": [1], "x": [Decimal(x)]}) for x in ("1.5", "0.125"))
    cube = sqlmine.cube(first, dimensions="k", measures={"total": "sum(x)"})
    assert rows(cube.update(first).at()) == [{"count": 2, "total": 3}]
    with pytest.raises(InputError, match="decimal places"):
        cube.update(finer)


@pytest.mark.parametrize(
    "members",
    [
        pa.array([True, False]),
        pa.array([0.1, float("nan")], pa.float32()),
        pa.array([Decimal("1.10"), Decimal("-2.25")]),
        pa.array([2**63 - 1, 2**63 - 2]),
        pa.array([datetime.datetime(2025, 1, 1, 9), datetime.datetime(2025, 1, 1)]),
        pa.array([0, 10**9], pa.timestamp("us", "Asia/Tokyo")),
        pa.array([datetime.time(9), datetime.time(10)]),
        pa.array(["007", "7"]).dictionary_encode(),
    ],
)
def test_slices_of_every_type(members):
    cube = sqlmine.cube(pa.table({"k": members, "x": [1, 2]}), dimensions=["k", "x"])
    for x, value in enumerate(members.to_pylist(), 1):
        assert [row["x"] for row in rows(cube.slice(k=value))] == [x]
    assert [row["x"] for row in rows(cube.slice(k=str(members[0].as_py())))] == [1]


def test_moves():
    facts = make_facts(1)
    cube = build(facts, measures=HOLISTIC)
    view = cube.at().drill_down("time").drill_down("time").drill_down("place")
    assert view.info["levels"] == {"time": "month", "place": "state"}
    assert view.roll_up("time").roll_up("place").info["levels"] == {"time": "year"}
    assert cube.at("week").roll_up("time").info["levels"] == {}
    behind = view.slice(kind="2").drill_through(state=None)
    assert rows(behind) == [f for f in facts if f["kind"] == 2 and f["state"] is None]
    assert cube.only("total").at("state").slice(kind=1).info["source"] == "cuboid"
    nothing = view.slice(kind=1.5)
    assert (len(nothing), len(nothing.info["notes"])) == (0, 1)
    for move, message in [
        (lambda: view.roll_up("kind"), "already totalled"),
        (lambda: cube.drill_down("place"), "lowest level"),
        (lambda: view.slice(kind="x"), "holds integer"),
        (lambda: view.slice(kind=[1, 2]), "Use dice"),
        (lambda: cube.at(time="mont"), "Did you mean 'month'"),
        (lambda: cube.pivot("city", "state"), "both axes"),
    ]:
        with pytest.raises(InputError, match=message):
            move()


def test_pivot_totals_are_not_sums():
    facts = make_facts(2)
    pivot = {"rows": "state", "columns": "kind", "measure": "buyers"}
    found = rows(build(facts, measures=HOLISTIC, pivot=pivot))

    def buyers(state, kind):
        kept = [f for f in facts if state in ("Total", f["state"]) and kind in ("Total", f["kind"])]
        return len({fact["buyer"] for fact in kept})

    headings = {"1": 1, "2": 2, "(missing)": None, "Total": "Total"}
    assert [list(row.items()) for row in found] == [
        [("state", state), *((name, buyers(state, kind)) for name, kind in headings.items())]
        for state in ["ME", "OR", None, "Total"]
    ]


def test_pivot_keeps_members_apart_from_its_own_labels():
    data = pa.table({"a": ["Total", "b", "b"], "b": ["total", "A", ""]})
    found = sqlmine.cube(data, dimensions=["a", "b"]).pivot("a", "b").to_arrow()
    assert found.column_names == ["a", "''", "A (2)", "total", "Total (2)"]
    assert found["a"].to_pylist() == ["Total", "b", "Total (2)"]


def test_order_and_empty_members():
    data = pa.table({"name": ["Mar", "Jan", "Feb"], "n": [3, 1, 2], "x": [1, 2, 100]})
    dimensions = {"name": "name", "x": "equal_width"}
    cube = sqlmine.cube(data, dimensions=dimensions, sort_by={"name": "n"})
    assert [row["name"] for row in rows(cube.at("name"))] == ["Jan", "Feb", "Mar"]
    assert cube.pivot("x", "name").schema.names[-4:] == ["Jan", "Feb", "Mar", "Total"]
    square = sqlmine.cube(data, dimensions=["name", "n"], sort_by={"name": "n"}, empty=True)
    assert [row["count"] for row in rows(square)] == [1, 0, 0, 0, 1, 0, 0, 0, 1]
    bins = sqlmine.discretize(data, columns="x", method="manual", cuts=[5, 10, 50])
    view = sqlmine.cube(bins, dimensions="x").with_empty()
    assert [row["count"] for row in rows(view)] == [2, 0, 0, 1]


def test_empty_members_of_dimension_tables():
    products = pa.table({"id": [1, 2, 3], "name": ["tea", "jam", "ink"], "shelf": [7, 7, 8]})
    shelves = pa.table({"shelf": [7, 8, 9], "aisle": ["food", "office", "toys"]})
    cube = sqlmine.cube(
        pa.table({"id": [1, 1]}),
        joins={"p": {"table": products, "on": "id"}, "s": {"table": shelves, "on": "p.shelf"}},
        dimensions={"goods": ["name", "aisle"]},
    )
    view = cube.with_empty()
    counts = [tuple(row.values()) for row in rows(view)]
    assert counts == [("food", "jam", 0), ("food", "tea", 2), ("office", "ink", 0)]
    assert [row["count"] for row in rows(view.roll_up("goods"))] == [2, 0, 0]
    assert [row["name"] for row in rows(view.slice(aisle="office"))] == ["ink"]
    updated = cube.update(pa.table({"id": [3]}))
    assert [row["count"] for row in rows(updated.with_empty())] == [0, 2, 1]


def test_many_dimensions():
    data = pa.table({f"d{i}": [row >> (i % 6) & 1 for row in range(64)] for i in range(70)})
    names = data.column_names
    with pytest.raises(LimitError, match="cuboids="):
        sqlmine.cube(data, dimensions=names)
    cube = sqlmine.cube(data, dimensions=names, cuboids=[["d0", "d69"], names])
    assert [row["count"] for row in rows(cube.at("d69"))] == [32, 32]
    assert cube.at("d69").info["source_rows"] == 4
    assert len(sqlmine.cube(data, dimensions=names[:20], budget=50)) <= 50
    with pytest.raises(LimitError, match="max_cells"):
        sqlmine.cube(data, dimensions=names[:6], max_cells=700)
    assert len(sqlmine.cube(data, dimensions=names[:6], max_cells=729)) == 729


def test_no_facts_and_clashing_names():
    data = pa.table({"source": ["a", "a"], "steps": [1, 2], "p0": [3, 4]})
    options = {"dimensions": ["source", "p0"], "measures": {"p1": "avg(steps + p0)"}}
    assert rows(sqlmine.cube(data, **options).at()) == [{"count": 2, "p1": 5}]
    empty = sqlmine.cube(data[:0], **options)
    assert (rows(empty), rows(empty.at()), len(empty.info["notes"])) == ([], [], 1)
    assert rows(empty.update(data).at()) == [{"count": 2, "p1": 5}]
    with pytest.raises(InputError, match="two columns named 'count'"):
        sqlmine.cube(data, dimensions="source", measures={"count": "sum(p0)"})
    with pytest.raises(InputError, match="Cast it first"):
        empty.update(data.set_column(2, "p0", pa.array(["x", "y"])))


def test_foodmart(public_data):
    with sqlmine.connect(public_data / "tables" / "foodmart") as mart:
        cube = sqlmine.cube(
            mart.table("sales_fact_1997"),
            joins={
                "time_by_day": "time_id",
                "store": "store_id",
                "product": "product_id",
                "product_class": "product.product_class_id",
            },
            dimensions={
                "time": ["the_month", "quarter"],
                "place": "store.store_state",
                "goods": "product_family",
            },
            measures={
                "units": "sum(unit_sales)",
                "sales": "sum(store_sales)",
                "customers": "count(distinct customer_id)",
            },
            sort_by={"the_month": "month_of_year"},
        )
        [total] = rows(cube.at())
        assert list(total.values()) == [86_837, 266_773, pytest.approx(565_238.13, abs=1e-4), 5_581]
        quarters = cube.at(time="quarter").to_arrow()
        assert quarters["units"].to_pylist() == [66_291, 62_610, 65_848, 72_024]
        assert quarters["customers"].to_pylist() == [2_981, 2_973, 3_026, 3_261]
        states = {row["store_state"]: row["units"] for row in rows(cube.at("place"))}
        assert states == {"CA": 74_748, "OR": 67_659, "WA": 124_366}
        assert rows(cube.at("the_month"))[0]["the_month"] == "January"
