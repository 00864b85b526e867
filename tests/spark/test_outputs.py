import gc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine import InputError
from sqlmine.app.main import main

ROWS = pa.table({"n": [2, 1], "the text": ["=1+1", None], "items": [["a", "b"], []]})


@pytest.fixture
def failing(spark, cluster):
    """Only its last partition fails."""
    return cluster.adopt(spark.range(0, 4, 1, 4).selectExpr("6 div (3 - id) as n"))


def test_batches_arrive_before_the_query_has_ended(failing):
    reader = failing.to_batches()
    assert reader.read_next_batch()["n"].to_pylist() == [2]
    with pytest.raises(InputError, match=r"^Spark: Division by zero[^\n]*$"):
        reader.read_all()


def test_a_dataframe_outlives_its_table(cluster):
    frame = cluster.adopt(ROWS).order_by("n").to_spark()
    gc.collect()
    assert [row.n for row in frame.collect()] == [1, 2]


def test_local_files_are_those_that_duckdb_writes(cluster, warehouse, tmp_path):
    there, here = cluster.adopt(ROWS).order_by("n"), warehouse.adopt(ROWS).order_by("n")
    for suffix in ["csv", "json"]:
        there.write(tmp_path / f"there.{suffix}")
        here.write(tmp_path / f"here.{suffix}")
        assert len({file.read_bytes() for file in tmp_path.glob(f"*.{suffix}")}) == 1
    assert there.info["notes"] == here.info["notes"] != []
    there.write(tmp_path / "out.xlsx")
    assert warehouse.read(tmp_path / "out.xlsx").to_arrow()["n"].to_pylist() == [1, 2]
    for name in ["first", "second"]:
        there.write(tmp_path / "out.duckdb", table=name)
    with sqlmine.connect(tmp_path / "out.duckdb") as saved:
        assert saved.table("second").to_arrow().to_pylist() == here.to_arrow().to_pylist()


def test_a_parquet_folder_is_replaced_whole_or_not_at_all(spark, cluster, failing, tmp_path):
    out = tmp_path / "out.parquet"
    cluster.adopt(spark.range(1)).write(out)
    cluster.adopt(ROWS).write(out)
    with pytest.raises(InputError, match="Division by zero"):
        failing.write(out)
    for source in [out, f"file://{out}", spark.read.parquet(str(out))]:
        with pytest.raises(InputError, match="is an input"):
            cluster.adopt(source).limit(1).write(out)
    assert pq.read_table(out).to_pylist() == ROWS.to_pylist()
    (out / "thesis.txt").touch()
    with pytest.raises(InputError, match=r"thesis\.txt"):
        cluster.adopt(ROWS).write(out)
    assert list(tmp_path.iterdir()) == [out]


def test_nothing_at_a_uri_is_replaced(cluster, failing, tmp_path):
    uri = f"file://{tmp_path}/out"
    with pytest.raises(InputError, match="Division by zero"):
        failing.write(uri)
    cluster.adopt(ROWS).write(uri)
    with pytest.raises(InputError, match="exists"):
        cluster.adopt(ROWS).write(uri)
    assert pq.read_table(tmp_path / "out").to_pylist() == ROWS.to_pylist()


def test_a_catalog_table_is_replaced_only_when_asked(spark, cluster, failing, request):
    spark.sql("create schema mined")
    request.addfinalizer(lambda: spark.sql("drop schema mined cascade"))
    cluster.adopt(spark.range(1)).write(table="mined.out")
    rows = cluster.adopt(ROWS)
    with pytest.raises(InputError, match="Use overwrite"):
        rows.write(table="mined.out")
    rows.write(table="mined.out", overwrite=True)
    with pytest.raises(InputError, match="Division by zero"):
        failing.write(table="mined.out", overwrite=True)
    spark.sql("create view mined.seen as select * from mined.out")
    for source in [cluster.table("MINED.seen"), cluster.adopt(spark.table("mined.out"))]:
        with pytest.raises(InputError, match="is an input"):
            source.limit(1).write(table="mined.out", overwrite=True)
    with pytest.raises(InputError, match="is a view"):
        rows.write(table="mined.seen", overwrite=True)
    with pytest.raises(InputError, match="No table"):
        cluster.table("mined.absent")
    assert cluster.table("mined.out").to_arrow().to_pylist() == ROWS.to_pylist()
    listed = spark.sql("show tables in mined").where("not isTemporary").collect()
    assert sorted(row.tableName for row in listed) == ["out", "seen"]


def test_the_command_line_reads_and_writes_the_catalog(spark, monkeypatch, capsys, request):
    monkeypatch.setattr("sqlmine.app.source.connect", lambda *_, **__: sqlmine.connect(spark))
    spark.sql("create schema shop")
    request.addfinalizer(lambda: spark.sql("drop schema shop cascade"))
    spark.sql("select 1 as b, 'x' as i").write.saveAsTable("shop.sales")
    line = "itemsets local --table shop.sales --basket b --item i --min-count 1 --output-table"
    assert main([*line.split(), "shop.sales", "--overwrite"]) == 2
    assert "is an input" in capsys.readouterr().err
    assert main([*line.split(), "shop.found"]) == 0
    [found] = spark.table("shop.found").collect()
    assert found.asDict() == {"items": ["x"], "length": 1, "count": 1, "support": 1.0}
