import datetime as dt
import math
import random
import statistics
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine.describe.induction import plan, task

PLACES = {"city": ["region", "country"]}
MEASURES = {"total": "sum(amount)", "spread": "stddev_pop(amount)"}


def people(seed, size=400):
    rng = random.Random(seed)
    rows = []
    for i in range(size):
        city = rng.randrange(12)
        rows.append(
            {
                "name": f"person {i}",
                "city": f"c{city}",
                "region": f"r{city // 2}",
                "country": f"n{city // 6}",
                "age": int(rng.lognormvariate(3.4, 0.4)) if rng.random() < 0.9 else None,
                "day": dt.date(2024, 11, 1) + dt.timedelta(rng.randrange(500)),
                "plan": rng.choice(["basic", "plus", None]),
                "amount": rng.randrange(100),
                "buys": rng.random() < (0.8 if city < 6 else 0.3),
            }
        )
    return pa.table({name: [row[name] for row in rows] for name in rows[0]})


def ladders(data):
    """Each attribute's values at each of its levels, for every row."""
    own = data.to_pydict()
    ages = sqlmine.hierarchy(data, columns="age").model
    days = own["day"]
    return {
        "name": [own["name"]],
        "city": [own["city"], own["region"], own["country"]],
        "age": [
            sqlmine.generalize(data, hierarchies=ages, levels=level).to_arrow()["age"].to_pylist()
            for level in range(len(ages.names))
        ],
        "day": [
            days,
            [f"{day:%Y-%m}" for day in days],
            [f"{day.year}-Q{(day.month + 2) // 3}" for day in days],
            [day.year for day in days],
        ],
        "plan": [own["plan"]],
    }


def by_hand(data, attribute_threshold, relation_threshold):
    def distinct(values):
        return len(set(values) - {None})

    def climb(name, most):
        while left[name] and distinct(left[name][0]) > most:
            left[name].pop(0)
        if not left[name]:
            del left[name]

    def tuples():
        return [tuple(levels[0][i] for levels in left.values()) for i in range(len(data))]

    left = ladders(data)
    for name in list(left):
        climb(name, attribute_threshold)
    while len(set(tuples())) > relation_threshold:
        name = max(reversed(left), key=lambda name: distinct(left[name][0]))
        climb(name, distinct(left[name][0]) - 1)
    amounts = defaultdict(list)
    for key, amount in zip(tuples(), data["amount"].to_pylist(), strict=True):
        amounts[key].append(amount)
    return list(left), amounts


def rows(table):
    return table.to_arrow().to_pylist()


def assert_matches(result, data, *thresholds):
    kept, amounts = by_hand(data, *thresholds)
    found = rows(result)
    assert list(found[0])[: len(kept) + 2] == [*kept, "count", "t_weight"]
    assert len(found) == len(amounts) == len(result)
    assert [row["count"] for row in found] == sorted(map(len, amounts.values()), reverse=True)
    for row in found:
        held = amounts[tuple(row[name] for name in kept)]
        assert (row["count"], row["total"]) == (len(held), sum(held))
        assert row["t_weight"] == len(held) / len(data)
        assert row["spread"] == pytest.approx(statistics.pstdev(held), abs=1e-9)
        if "middle" in row:
            assert row["middle"] == statistics.median(held)


def characterized(data, **options):
    columns = ["name", "city", "age", "day", "plan"]
    given = {"columns": columns, "hierarchies": PLACES, "measures": MEASURES} | options
    return sqlmine.characterize(data, **given)


@pytest.mark.parametrize("first_rows", [5, 8192])
@pytest.mark.parametrize("thresholds", [(8, 30), (1, 1), (3, 4), (6, 100), (20, 300), (500, 999)])
def test_matches_induction_by_hand(thresholds, first_rows, monkeypatch):
    monkeypatch.setattr(task, "FIRST_ROWS", first_rows)
    monkeypatch.setattr(plan, "FIRST_ROWS", first_rows)
    data = people(sum(thresholds))
    result = characterized(
        data, attribute_threshold=thresholds[0], relation_threshold=thresholds[1]
    )
    assert_matches(result, data, *thresholds)


def test_holistic_measures_are_right_after_merging():
    data = people(1)
    result = characterized(data, measures=MEASURES | {"middle": "median(amount)"})
    assert_matches(result, data, 8, 30)
    assert_matches(result.with_thresholds(relation_threshold=5), data, 8, 5)


@pytest.mark.parametrize("seed", range(6))
def test_intervals_are_those_of_generalize_whatever_the_first_rows(seed, monkeypatch):
    monkeypatch.setattr(task, "FIRST_ROWS", 20)
    rng = np.random.default_rng(seed)
    values = np.sort(rng.lognormal(seed, 1 + seed / 3, 3000) - seed)
    data = pa.table({"x": [*values, 1e15, math.inf, math.nan, None]})
    result = sqlmine.characterize(data, attribute_threshold=50, relation_threshold=50)
    for level, found in ("depth_2", result), ("depth_1", result.roll_up("x")):
        expected = sqlmine.generalize(data, levels={"x": level}).to_arrow()["x"].to_pylist()
        assert {row["x"]: row["count"] for row in rows(found)} == Counter(expected)


def scans(result, path):
    return sum(path.name in step.sql for step in result.steps if step.rows is not None)


def test_reads_the_data_three_times_and_then_reuses_the_prime_relation(tmp_path):
    data, path = people(2, 10_000), tmp_path / "people.parquet"
    pq.write_table(data, path)
    result = characterized(path)
    assert scans(result, path) == 3
    looser = result.with_thresholds(relation_threshold=200)
    assert_matches(looser, data, 8, 200)
    assert_matches(result.with_thresholds(attribute_threshold=2), data, 2, 30)
    assert scans(looser.roll_up("plan").drill_down("plan"), path) == 3
    finer = looser.with_thresholds(attribute_threshold=12, relation_threshold=9999)
    assert_matches(finer, data, 12, 9999)
    assert scans(finer, path) == 4


def test_info_says_what_happened_and_why():
    result = sqlmine.characterize(
        people(3),
        columns=["name", "city", "region", "day", "plan"],
        hierarchies=PLACES,
        attribute_threshold={"day": 3},
        relation_threshold=99,
    )
    told = result.info["attributes"]
    assert [(one["action"], one["level"], one["distinct"]) for one in told.values()] == [
        ("removed", None, None),
        ("removed", None, None),
        ("kept", "region", 6),
        ("generalized", "year", 3),
        ("kept", "plan", 2),
    ]
    assert "no hierarchy" in told["name"]["reason"]
    assert "'region' is another attribute" in told["city"]["reason"]
    assert "threshold of 3" in told["day"]["reason"]


def test_drilling_moves_one_attribute():
    data = people(4)
    result = sqlmine.characterize(data, columns=["city", "plan"], hierarchies=PLACES)
    down = result.drill_down("city")
    expected = Counter(zip(data["city"].to_pylist(), data["plan"].to_pylist(), strict=True))
    assert {(r["city"], r["plan"]): r["count"] for r in rows(down)} == expected
    assert rows(down.roll_up("city")) == rows(result)
    by_option = sqlmine.characterize(
        data, columns=["city", "plan"], hierarchies=PLACES, drill_down="city"
    )
    assert rows(by_option) == rows(down)
    with pytest.raises(sqlmine.SqlmineError, match="lowest level"):
        down.drill_down("city")


def test_a_city_name_in_two_states_is_two_members():
    data = pa.table(
        {
            "city": ["Portland", "Portland", "Portland", "Salem", None, None],
            "state": ["OR", "OR", "ME", "OR", "OR", "ME"],
        }
    )
    result = sqlmine.characterize(data, hierarchies={"city": ["state"]})
    assert [(row["city"], row["count"]) for row in rows(result)] == [
        ("Portland (OR)", 2),
        (None, 2),
        ("Portland (ME)", 1),
        ("Salem", 1),
    ]


def sales():
    counts = {("Europe", "TV"): 80, ("Europe", "computer"): 240}
    counts |= {("America", "TV"): 120, ("America", "computer"): 560}
    region, item = zip(*Counter(counts).elements(), strict=True)
    return pa.table({"region": region, "item": item})


def test_weights_crosstab_and_rules():
    result = sqlmine.compare(sales(), target="region", target_class="Europe")
    assert [tuple(row.values()) for row in rows(result)] == [
        ("Europe", "computer", 240, 0.75, 0.3),
        ("Europe", "TV", 80, 0.25, 0.4),
        ("America", "computer", 560, 560 / 680, 0.7),
        ("America", "TV", 120, 120 / 680, 0.6),
    ]
    assert rows(result.crosstab()) == [
        {"item": "TV", "region=America": 120, "region=Europe": 80, "total": 200},
        {"item": "computer", "region=America": 560, "region=Europe": 240, "total": 800},
    ]
    weights = sqlmine.compare(
        sales(), target="region", view="crosstab", across="item", cells="d_weight"
    )
    assert rows(weights)[1] == {"region": "Europe", "item=TV": 0.4, "item=computer": 0.3}
    assert [row["rule"] for row in rows(result.rules())][1:] == [
        "In 25.0% of the rows where region is Europe, item is TV. "
        "In 40.0% of all such rows, region is Europe."
    ]
    [first, *_] = rows(sqlmine.characterize(sales(), view="rules"))
    assert first["rule"] == "In 56.0% of the rows, region is America and item is computer."


def test_rules_name_the_level():
    data = pa.table({"city": ["a", "b", None], "land": ["x", "x", None], "n": [1, 2, 2]})
    hierarchies = {"city": ["land"], "n": {"low": [1, 2]}}
    result = sqlmine.characterize(data, hierarchies=hierarchies, attribute_threshold=1)
    assert [row["rule"] for row in rows(result.rules())] == [
        "In 66.7% of the rows, land is x and n is in low.",
        "In 33.3% of the rows, city is missing and n is in low.",
    ]


def test_relevance_is_information_gain():
    def entropy(values):
        return -sum(n / len(values) * math.log2(n / len(values)) for n in Counter(values).values())

    data = people(5)
    result = sqlmine.compare(
        data, target="buys", columns=["plan", "city"], hierarchies=PLACES, min_gain=0.05
    )
    for name, column in ("plan", "plan"), ("city", "region"):
        classes = defaultdict(list)
        for row in data.to_pylist():
            classes[row[column]].append(row["buys"])
        left = sum(len(held) / len(data) * entropy(held) for held in classes.values())
        gain = entropy(data["buys"].to_pylist()) - left
        assert result.info["attributes"][name]["gain"] == pytest.approx(gain, abs=1e-9)
    assert list(rows(result)[0]) == ["buys", "city", "count", "t_weight", "d_weight"]


def test_only_the_chosen_classes_count():
    data = pa.table({"k": [1, 1, 2, 3, 3, None], "x": ["a", "b", "a", "a", "a", "a"]})
    result = sqlmine.compare(data, target="k", target_class="2", contrasting=1)
    assert [(r["k"], r["x"], r["d_weight"]) for r in rows(result)] == [
        (2, "a", 0.5),
        (1, "a", 0.5),
        (1, "b", 1.0),
    ]
    assert "left out: 1" in sqlmine.compare(data, target="k").info["notes"][0]


@pytest.mark.parametrize("size", [0, 1, 40])
def test_every_type_and_tiny_tables(size, warehouse):
    data = warehouse.sql(
        "select i as n, i / 7 as label, cast(i as decimal(9, 2)) as p0, i % 2 = 0 as position, "
        "[i % 2] as v0, timestamp '2020-01-01' + to_days(i::int * 9) as w, null::double as x, "
        f"1 as rule, {{'a': i % 2}} as s from range({size}) as t(i)"
    )
    result = sqlmine.characterize(data, measures={"m0": "count(*)"})
    assert sum(row["m0"] for row in rows(result)) == size
    assert sum(row["count"] for row in rows(result.rules())) == size
    assert sum(row["total"] for row in rows(result.crosstab())) == size


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"attribute_threshold": 0}, "attribute_threshold"),
        ({"attribute_threshold": {"iten": 2}}, "item"),
        ({"measures": {"count": "count(*)"}}, "two columns"),
        ({"target_class": "Asia"}, "America"),
        ({"contrasting": "Europe"}, "needs a target_class"),
        ({"columns": "region"}, "no attribute"),
        ({"hierarchies": {"item": "auto"}}, "no automatic"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(sqlmine.SqlmineError, match=message):
        sqlmine.compare(sales(), target="region", **options)


@pytest.mark.parametrize("form", ["cube", "loaded", "folder"])
def test_a_cube_gives_what_its_facts_give(form, tmp_path):
    data, path = people(6), tmp_path / "people.parquet"
    pq.write_table(data, path)
    dimensions = {
        "place": ["city", "region", "country"],
        "age": "age",
        "day": "calendar",
        "buys": "buys",
    }
    cube = sqlmine.cube(path, dimensions=dimensions, measures=MEASURES | {"m": "median(amount)"})
    if form != "cube":
        cube.save(tmp_path / "cube")
        cube = sqlmine.load(tmp_path / "cube") if form == "loaded" else tmp_path / "cube"
    path.unlink()
    same = {"columns": ["city", "age", "day", "buys"], "hierarchies": PLACES, "measures": MEASURES}
    for induce, options in (sqlmine.characterize, {}), (sqlmine.compare, {"target": "buys"}):
        found = induce(cube, relation_threshold=150, **options)
        expected = induce(data, relation_threshold=150, **options, **same)
        assert "'m'" in found.info["notes"][0]
        for one, other in (found, expected), (found.drill_down("day"), expected.drill_down("day")):
            assert rows(one) == [pytest.approx(row) for row in rows(other)]
