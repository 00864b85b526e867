import subprocess
import sys

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine import InputError, LockedError
from sqlmine.core.statements import Statements


def values(table):
    return table.to_arrow().column(0).to_pylist()


def database(path, script="create table sales as select range as x from range(3)"):
    with duckdb.connect(path) as connection:
        connection.execute(script)
    return path


@pytest.mark.parametrize(
    "file", ["shop.duckdb", "memory.db", "main.db", "temp.db", "my shop.v2.db", ".it's.db", "plain"]
)
def test_views_may_name_the_files_own_catalog(tmp_path, file):
    with duckdb.connect(tmp_path / file) as connection:
        [(catalog,)] = connection.execute("select current_database()").fetchall()
        connection.execute(f"""
            create schema mart; create macro mart.next(x) as x + 1;
            create table mart.sales as select 7 as x;
            create view latest as select * from "{catalog}".mart.sales""")
    before = (tmp_path / file).read_bytes()
    with sqlmine.connect(tmp_path / file) as shop:
        assert shop.tables() == ["latest", "mart.sales"]
        for name in ["latest", "main.latest", "MART.Sales", "sales"]:
            assert values(shop.table(name)) == [7]
        query = "select mart.next(x) /* é */ from mart.sales s join MART.sales using (x)"
        assert values(shop.sql(query)) == [8]
    assert (tmp_path / file).read_bytes() == before
    assert [path.name for path in tmp_path.iterdir()] == [file]


def test_scratch_tables_never_stand_in_for_a_users(tmp_path):
    script = ";".join(f"create table t{i} as select {i} as x" for i in range(4))
    with sqlmine.connect(database(tmp_path / "t.duckdb", script)) as shop:
        kept = [shop.sql(f"select x from t{i}") for i in range(4)]
        assert [values(table) for table in kept] == [[0], [1], [2], [3]]


def test_a_templates_names_never_stand_in_for_a_users(tmp_path):
    with sqlmine.connect(database(tmp_path / "shop.duckdb")) as shop:
        sales = shop.table("sales")
        query = f"with sales as (select 99 as x) select * from {sales.relation.source}"
        assert shop.engine.fetch(query)["x"].to_pylist() == [0, 1, 2]


def test_a_file_opens_twice_with_other_settings(tmp_path):
    path = database(tmp_path / "shop.duckdb")
    with (
        sqlmine.connect(path, threads=1) as one,
        sqlmine.connect(path, memory_limit="200MB") as two,
    ):
        assert len(one.table("sales")) == len(two.table("sales")) == 3
        assert values(one.sql("select current_setting('threads')")) == [1]
        assert two.engine.memory_limit() == pytest.approx(200e6, rel=0.01)


@pytest.mark.parametrize("read_only", [True, False])
@pytest.mark.parametrize("name", ["shpo.duckdb", "sales.csv", "folder"])
def test_a_mistyped_path_creates_nothing(tmp_path, name, read_only):
    with pytest.raises(InputError, match="No file or folder"):
        sqlmine.connect(tmp_path / name, read_only=read_only)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "options",
    [{"memory_limit": size} for size in ["lots", "500", 500, "-1GB", "0GB", "1KB"]]
    + [{"threads": count} for count in [0, -1, 1.5, "2", True, 10**6]],
)
def test_bad_limits(options):
    with pytest.raises(InputError, match=f"^{next(iter(options))}="):
        sqlmine.connect(**options)


@pytest.mark.parametrize("source", [42, "", pa.table({"x": [1]})])
def test_not_a_source(source):
    with pytest.raises(InputError, match="Cannot connect"):
        sqlmine.connect(source)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 999,
        lambda data: data[:13_000],
        lambda data: data[:12_288] + bytes(reversed(data[12_288:])),
    ],
)
def test_a_damaged_database_is_one_line(tmp_path, damage):
    path = database(tmp_path / "shop.duckdb")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=r"not a valid DuckDB|damaged") as caught:
        sqlmine.connect(path).table("sales").to_arrow()
    assert "\n" not in str(caught.value)


def test_a_locked_database(tmp_path):
    path = database(tmp_path / "shop.duckdb")
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, path], **pipes) as holder:
        holder.stdout.readline()
        try:
            with pytest.raises(LockedError, match="locked by another process"):
                sqlmine.connect(path)
            with pytest.raises(LockedError, match="locked by another process"):
                sqlmine.connect().sql("select 1").write(path, table="one")
        finally:
            holder.communicate(b"\n")
    with duckdb.connect(path), pytest.raises(LockedError, match="pass the connection"):
        sqlmine.connect(path)


def test_extensions_are_never_installed(warehouse):
    assert values(warehouse.sql("select current_setting('autoinstall_known_extensions')")) == [
        False
    ]


def test_a_folder_reads_only_the_files_that_a_query_names(tmp_path):
    pq.write_table(pa.table({"id": [1, 2]}), tmp_path / "sales.parquet")
    (tmp_path / "Shop Items.csv").write_text("id,name\n1,tea\n2,jam\n")
    (tmp_path / "broken.parquet").write_text("no")
    with sqlmine.connect(tmp_path) as folder:
        assert sorted(folder.tables()) == ["Shop Items", "broken", "sales"]
        joined = folder.sql("""
            select name as broken from SALES join "shop items" using (id) -- not from broken
            where name <> 'broken' order by id;""")
        assert values(joined) == ["tea", "jam"]
        assert len(folder.table("shop items", header=False)) == 3


def test_a_data_file_is_one_table(tmp_path):
    (tmp_path / "sales.csv").write_text("id\n4\n")
    with sqlmine.connect(tmp_path / "sales.csv") as file:
        assert file.tables() == ["sales"]
        assert values(file.sql("from sales")) == [4]


def test_registered_names(warehouse):
    warehouse.register('o"dd', pa.table({"x": [1]}))
    warehouse.register("T", pa.table({"x": [2]}))
    earlier = warehouse.sql('from "o""dd" union all from t')
    warehouse.register("t", warehouse.sql("select x + 1 as x from t"))
    assert values(earlier) == [1, 2]
    assert values(warehouse.sql("with t as (select x * 2 from t) from t")) == [6]
    with pytest.raises(InputError, match="Did you mean"):
        warehouse.table("odd")


@pytest.mark.parametrize("query", ["drop table sales", "select 1; select 2", "selec 1", ""])
def test_sql_is_one_query(tmp_path, query):
    with sqlmine.connect(database(tmp_path / "shop.duckdb"), read_only=False) as shop:
        with pytest.raises(InputError):
            shop.sql(query)
        assert shop.tables() == ["sales"]


def test_a_random_query_is_run_once(warehouse):
    table = warehouse.sql("select random() from range(5)")
    assert values(table) == values(table)


def test_a_table_from_elsewhere_is_copied_in_order(warehouse):
    with sqlmine.connect() as other:
        adopted = warehouse.adopt(other.sql("from range(3)").order_by("range desc"))
    assert values(adopted) == [2, 1, 0]
    assert (
        Statements(warehouse.engine).row("core/count", relation=adopted.relation)["row_count"] == 3
    )
