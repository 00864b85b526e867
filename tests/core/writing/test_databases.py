import duckdb
import pytest

import sqlmine
from sqlmine import InputError


def values(table):
    return table.to_arrow().column(0).to_pylist()


@pytest.fixture(params=["shop.duckdb", "memory.db"])
def path(tmp_path, request):
    with duckdb.connect(tmp_path / request.param) as connection:
        connection.execute("""
            create table sales as select range as x from range(3);
            create table old as select 9 as x;
            create schema mart; create table mart.sales as select 5 as x;
            create view "a AS b"(x) as from sales; create view latest as from "a AS b" """)
    return tmp_path / request.param


def test_a_new_file_opens_in_older_versions(warehouse, tmp_path):
    warehouse.sql("select [1] as x").write(tmp_path / "new.duckdb", table='my "rules".v2')
    assert [file.name for file in tmp_path.iterdir()] == ["new.duckdb"]
    with duckdb.connect(tmp_path / "new.duckdb", read_only=True) as connection:
        assert connection.execute('from "my ""rules"".v2"').fetchall() == [([1],)]
        [(tags,)] = connection.execute(
            "select tags from duckdb_databases() where path <> ''"
        ).fetchall()
    assert tags["storage_version"] == "v1.0.0+"


@pytest.mark.parametrize("read_only", [True, False])
def test_writing_into_the_source(path, read_only):
    with sqlmine.connect(path, read_only=read_only) as shop:
        sales = shop.table("sales").order_by("x desc")
        sales.write(path, table="copied")
        sales.write(path, table="mart.sales", overwrite=True)
        assert values(shop.table("copied")) == values(shop.table("mart.sales")) == [2, 1, 0]
        assert values(sales) == [2, 1, 0]


def test_writing_into_a_file_that_other_warehouses_hold(path, warehouse):
    with sqlmine.connect(path) as one, sqlmine.connect(path) as two:
        warehouse.sql("select 1").write(path, table="copied")
        assert values(one.table("copied")) == values(two.table("copied")) == [1]


def test_replacing_needs_overwrite_and_success(path):
    with sqlmine.connect(path) as shop:
        with pytest.raises(InputError, match="overwrite"):
            shop.table("sales").write(path, table="OLD")
        with pytest.raises(InputError, match="Could not convert"):
            shop.sql("select cast('a' || x as int) from sales").write(
                path, table="old", overwrite=True
            )
        assert values(shop.table("old")) == [9]
        shop.table("sales").write(path, table="old", overwrite=True)
        assert values(shop.table("old")) == [0, 1, 2]


def test_the_table_that_was_read_is_never_replaced(path, warehouse):
    with sqlmine.connect(path) as shop:
        for source in [
            shop.table("sales").limit(1),
            shop.table("latest"),
            shop.sql("select count(*) from old, main.SALES"),
            warehouse.adopt(shop.table("sales")),
        ]:
            with pytest.raises(InputError, match="is an input"):
                source.write(path, table="Sales", overwrite=True)
        assert values(shop.table("sales")) == [0, 1, 2]


def test_another_kind_of_file_is_left_alone(warehouse, tmp_path):
    (tmp_path / "notes.db").write_text("precious")
    with pytest.raises(InputError, match="not a valid DuckDB"):
        warehouse.sql("select 1").write(tmp_path / "notes.db", table="t", overwrite=True)
    assert (tmp_path / "notes.db").read_text() == "precious"
