"""A caller's own connection."""

import duckdb
import pandas as pd
import pytest

import sqlmine
from sqlmine import InputError


def values(table):
    return table.to_arrow().column(0).to_pylist()


@pytest.fixture
def connection():
    with duckdb.connect(config={"threads": 1}) as opened:
        yield opened.execute("create table sales as select 1 as x")


def state(connection):
    return [
        connection.execute(f"select {columns} from {source} order by all").fetchall()
        for columns, source in [
            ("name, value", "duckdb_settings()"),
            ("database_name", "duckdb_databases()"),
            ("table_catalog, table_name", "information_schema.tables"),
        ]
    ]


def test_nothing_is_changed_or_left_behind(connection):
    connection.execute("set integer_division = true; set preserve_insertion_order = false")
    before = state(connection)
    with sqlmine.connect(connection) as shop:
        kept = shop.table("sales").where("x / 2 = 0.5").limit(5)
        reader = kept.to_batches()
        assert len(kept) == 1
        assert state(connection)[0] == before[0]
    assert state(connection) == before
    assert reader.schema.names == ["x"]


def test_database_schema_and_time_zone_carry_over(connection):
    connection.execute("""
        attach ':memory:' as "the other"; create schema "the other".mart; use "the other".mart;
        create table sales as select timestamptz '2024-01-01 23:00:00+00' as x;
        set TimeZone = 'Asia/Tokyo'""")
    with sqlmine.connect(connection) as shop:
        assert shop.tables() == ["sales", "memory.main.sales"]
        sales = shop.table("sales")
        assert len(sales.where("day(x) = 2")) == 1
        assert sales.relation.rows is None
        assert values(shop.table("memory.main.sales")) == [1]


def test_committed_tables_are_not_copied(connection):
    with sqlmine.connect(connection) as shop:
        sales = shop.table("sales")
        connection.execute("insert into sales values (2)")
        assert values(sales) == [1, 2]


def test_temporary_things_are_seen(connection):
    connection.register("frame", pd.DataFrame({"x": range(300_000)}))
    connection.execute("""
        create view over_frame as from frame; create temp table sales as select 2 as x;
        create temp macro twice(x) as 2 * x; set variable wanted = 5""")
    with sqlmine.connect(connection) as shop:
        assert shop.tables() == ["frame", "over_frame", "sales"]
        assert values(shop.table("sales")) == [2]
        assert values(shop.table("over_frame")) == list(range(300_000))
        assert values(shop.sql("select twice(x) from sales")) == [4]
        assert values(shop.sql("select getvariable('wanted')")) == [5]
        shop.register("ours", pd.DataFrame({"x": [2, 3]}))
        assert values(shop.sql("from ours join sales using (x)")) == [2]


def test_uncommitted_rows_are_seen_and_stay_uncommitted(connection):
    connection.execute("begin; insert into sales values (2); create table fresh as select 3 as x")
    with sqlmine.connect(connection) as shop:
        assert values(shop.table("sales")) == [1, 2]
        assert values(shop.table("fresh")) == [3]
        with pytest.raises(InputError, match="nope"):
            shop.sql("select nope from sales")
    assert connection.execute("select count(*) from sales").fetchall() == [(2,)]
    connection.rollback()
    assert connection.execute("from sales").fetchall() == [(1,)]
    assert state(connection)[1] == [("memory",), ("system",), ("temp",)]


def test_writing_into_the_callers_file(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection, sqlmine.connect(connection) as shop:
        connection.execute("create table sales as select 1 as x")
        shop.table("sales").write(path, table="copied")
        assert connection.execute("from copied").fetchall() == [(1,)]
        with pytest.raises(InputError, match="is an input"):
            shop.table("sales").write(path, table="sales", overwrite=True)
    with duckdb.connect(path, read_only=True) as connection, sqlmine.connect(connection) as shop:
        assert len(shop.table("sales").limit(1)) == 1
        with pytest.raises(InputError, match="read-only"):
            shop.table("sales").write(path, table="again")


def test_limits_belong_to_the_caller(connection):
    with pytest.raises(InputError, match="on the connection itself"):
        sqlmine.connect(connection, threads=2)


def test_a_closed_connection(connection):
    with sqlmine.connect(connection) as shop:
        sales = shop.table("sales")
        connection.close()
        with pytest.raises(InputError, match="closed"):
            sales.to_arrow()
