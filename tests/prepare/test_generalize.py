import datetime as dt
import random
import subprocess
import sys
from decimal import Decimal

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine.prepare.hierarchies.groups import MOST_VALUES

CITIES = pa.table({"city": ["Lyon", "Oslo", None, "it's"], "land": ["FR", "NO", "FR", "XX"]})
TAXONOMY = pa.table({"name": ["Lyon", "Oslo"], "land": ["FR", "NO"], "union": ["EU", None]})


def climbed(data, source, level=1):
    name = data.column_names[0]
    result = sqlmine.generalize(data, hierarchies={name: source}, levels=level)
    return result.to_arrow()[name].to_pylist()


@pytest.mark.parametrize(
    ("source", "level", "expected"),
    [
        (["land"], 1, ["FR", "NO", "FR", "XX"]),
        ("land", 0, ["Lyon", "Oslo", None, "it's"]),
        ({"Lyon": "FR"}, 1, ["FR", "Oslo", None, "it's"]),
        ({"o'k": ["Oslo", "it's"]}, "group", ["Lyon", "o'k", None, "o'k"]),
        ({"EU": {"FR": ["Lyon"]}, "other": ["Oslo"]}, 1, ["FR", "Oslo", None, "it's"]),
        ({"EU": {"FR": ["Lyon"]}, "other": ["Oslo"]}, "2", ["EU", "other", None, "it's"]),
        (TAXONOMY, "union", ["EU", "NO", None, "it's"]),
    ],
)
def test_sources(source, level, expected):
    assert climbed(CITIES, source, level) == expected


@pytest.mark.parametrize("size", [9, 100, 3000])
def test_a_large_mapping_matches_a_dict_and_keeps_row_order(size):
    draw = random.Random(size)
    words = ["".join(draw.choices("aZé量😀 '", k=draw.randrange(8))) for _ in range(2 * size)]
    mapping = {word: f"g{draw.randrange(20)}" for word in words[:size]}
    assert climbed(pa.table({"w": words}), mapping) == [mapping.get(w, w) for w in words]


@pytest.mark.parametrize(
    ("values", "key", "other"),
    [
        ([7, 8], "7.0", "8"),
        ([2**62 + 1, 2**62], 2**62 + 1, str(2**62)),
        ([7.0, float("nan")], 7, None),
        ([Decimal("0.10"), Decimal("1.25")], 0.1, "1.25"),
        ([True, False], True, "false"),
        ([dt.date(2025, 1, 2), dt.date(2025, 1, 3)], dt.date(2025, 1, 2), "2025-01-03"),
    ],
)
def test_values_match_in_the_type_of_the_column(values, key, other):
    assert climbed(pa.table({"x": values}), {key: "hit", "no such": "miss"}) == ["hit", other]


def test_calendar_levels():
    data = pa.table({"at": [dt.datetime(2027, 1, 3, 23, 59), None]})
    expected = {"day": dt.date(2027, 1, 3), "week": dt.date(2026, 12, 28), "month": "2027-01"}
    for level, value in (expected | {"quarter": "2027-Q1", "year": 2027}).items():
        assert climbed(data, "calendar", level) == [value, None]


def test_intervals_sort_in_their_order_and_take_any_value():
    result = sqlmine.generalize(pa.table({"x": range(1, 101)}), levels={"x": "depth_1"})
    applied = result.model.apply(pa.table({"x": [1000, 30, -5]})).order_by("x")
    assert applied.to_arrow()["x"].to_pylist() == ["(-inf, 20]", "(20, 40]", "(80, inf)"]


def test_hierarchies_save_and_load(tmp_path):
    built = sqlmine.hierarchy(CITIES, columns="city", groups=TAXONOMY)
    built.model.save(tmp_path / "h.json")
    assert sqlmine.load(tmp_path / "h.json") == built.model
    for source in built, built.model, tmp_path / "h.json", str(tmp_path / "h.json"):
        assert climbed(pa.table({"town": ["Lyon"]}), source, 2) == ["EU"]
    alone = sqlmine.generalize(CITIES, hierarchies=built.model)
    assert alone.to_arrow()["city"].to_pylist() == ["FR", "NO", None, "it's"]


def test_the_model_saves_and_exports(tmp_path):
    data = pa.table(
        {
            "word": [f"w{i}" for i in range(40)],
            "x": [i * 1.5 for i in range(40)],
            "day": [dt.date(2025, 1, 1) + dt.timedelta(9 * i) for i in range(40)],
        }
    )
    mapping = {f"w{i}": f"g{i % 3}" for i in range(30)}
    result = sqlmine.generalize(data, hierarchies={"word": mapping}, levels={"x": 1, "day": 2})
    result.model.save(tmp_path / "g.json")
    model = sqlmine.load(tmp_path / "g.json")
    exported = duckdb.connect().register("t", data).sql(model.to_sql("t")).to_arrow_table()
    assert sorted(exported.to_pylist(), key=str) == sorted(result.to_arrow().to_pylist(), key=str)
    for dialect in "postgres", "spark", "snowflake", "bigquery":
        assert "in ('w0', 'w12', " in model.to_sql("t", dialect=dialect)


def test_exported_calendar_levels_match_python():
    days = [dt.date(1969, 9, 1) + dt.timedelta(5 * i) for i in range(60)]
    data = pa.table({"at": [dt.datetime.combine(day, dt.time(23)) for day in days]})
    query = sqlmine.hierarchy(data, columns="at").model.to_sql("t", dialect="postgres")
    assert [row[1:] for row in duckdb.connect().register("t", data).sql(query).fetchall()] == [
        (d, d - dt.timedelta(d.weekday()), f"{d:%Y-%m}", f"{d.year}-Q{(d.month + 2) // 3}", d.year)
        for d in days
    ]


def test_a_collation_does_not_mislead_the_search():
    connection = duckdb.connect()
    connection.sql("create table t (w varchar collate nocase); insert into t values ('Z'), ('b')")
    mapping = {letter * n: letter * 2 for letter in "RSTUVWXYZabcdefghi" for n in range(1, 21)}
    result = sqlmine.generalize(sqlmine.connect(connection).table("t"), hierarchies={"w": mapping})
    assert result.to_arrow()["w"].to_pylist() == ["ZZ", "bb"]


@pytest.mark.parametrize("source", ["land", "taxonomy.parquet", "h.json", '{"Lyon": "FR"}'])
def test_command_line(tmp_path, source):
    pq.write_table(CITIES, tmp_path / "cities.parquet")
    pq.write_table(TAXONOMY, tmp_path / "taxonomy.parquet")
    sqlmine.hierarchy(CITIES, columns="city", groups=TAXONOMY).model.save(tmp_path / "h.json")
    words = ["generalize", "cities.parquet", "--hierarchies", f"city={source}", "--levels", "1"]
    command = [sys.executable, "-m", "sqlmine", *words, "--format", "csv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.splitlines()[1:2] == ["FR,FR"], done.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Name a column"),
        ({"levels": {"city": 1}}, "no automatic hierarchy"),
        ({"hierarchies": {"city": "lnd"}}, "Did you mean 'land'"),
        ({"hierarchies": {"city": "land"}, "levels": 2}, "levels 0 to 1"),
        ({"hierarchies": {"city": "land"}, "levels": "lands"}, "Did you mean 'land'"),
        ({"hierarchies": {"city": {None: "a"}}}, "cannot be None"),
        ({"hierarchies": {"city": dict.fromkeys(range(MOST_VALUES + 1), "a")}}, "more than"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(sqlmine.SqlmineError, match=message):
        sqlmine.generalize(CITIES, **options)
