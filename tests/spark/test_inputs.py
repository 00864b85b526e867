import datetime as dt
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine import InputError
from sqlmine.engines import spark_arrow

SKIPPED = dt.datetime(2024, 3, 31, 2, 30, 0, 5)


def test_arrow_values_survive_the_round_trip(spark, cluster):
    given = pa.table(
        {
            "a.b": pa.array([SKIPPED, None], pa.timestamp("ns")),
            "c`d": pa.array([SKIPPED, None], pa.timestamp("us", "Asia/Tokyo")),
            "e f": pa.array(["x", None], pa.large_string()),
            "${g}": pa.array(["é", None], pa.string_view()),
            "coded": pa.array(["x", None]).dictionary_encode(),
            "u8": pa.array([255, None], pa.uint8()),
            "u32": pa.array([2**32 - 1, None], pa.uint32()),
            "u64": pa.array([2**64 - 1, None], pa.uint64()),
            "nothing": pa.nulls(2),
            "lists": pa.array([["x", None], []], pa.large_list(pa.string_view())),
            "record": pa.array([{"p": 1}, None], pa.struct({"p": pa.uint16()})),
            "money": pa.array([Decimal("1.10"), None]),
            "clock": pa.array([dt.time(9, 30), None]),
        }
    )
    spark.conf.set("spark.sql.session.timeZone", "Europe/Paris")  # where this time was skipped
    try:
        table = cluster.adopt(given)
        assert table.to_arrow().to_pylist() == given.to_pylist()
        assert table.to_batches().read_all().to_pylist() == given.to_pylist()
    finally:
        spark.conf.set("spark.sql.session.timeZone", "UTC")
    empty = cluster.adopt(given.slice(0, 0)).to_batches().read_all()
    assert (empty.num_rows, empty.schema.types) == (0, table.schema.types)


def test_values_that_spark_would_round_are_refused(cluster):
    with pytest.raises(InputError, match="column 'at'"):
        cluster.adopt(pa.table({"at": pa.array([1], pa.timestamp("ns"))}))


def test_a_reader_crosses_in_bounded_chunks_and_in_order(cluster, monkeypatch):
    monkeypatch.setattr(spark_arrow, "CHUNK_BYTES", 8000)
    given = pa.table({"n": range(2500)})
    assert [chunk.num_rows for chunk in spark_arrow.chunks(given)] == [1000, 1000, 500]
    table = cluster.adopt(given.to_reader())
    assert table.to_arrow()["n"].to_pylist() == list(range(2500))
    assert len(cluster.engine.scratch_names()) == 1


def test_files_give_the_same_table_as_on_duckdb(cluster, warehouse, tmp_path):
    folder = tmp_path / "sales [1] 50%"
    for key, rows in [("007", {"n": [1]}), ("8", {"n": [2], "late": ["x"]})]:
        (folder / f"shop={key}" / "year=2024").mkdir(parents=True)
        pq.write_table(pa.table(rows), folder / f"shop={key}" / "year=2024" / "a.parquet")
    (tmp_path / "a.csv").write_text("n;price;day\n1;1,5;31.12.2024\n2;;01.02.2024\n")
    (tmp_path / "plain").symlink_to(folder)
    for path in [folder, tmp_path / "plain/*/*/*.parquet", tmp_path / "a.csv"]:
        expected = warehouse.read(path).order_by("n").to_arrow().to_pylist()
        assert cluster.read(path).order_by("n").to_arrow().to_pylist() == expected
    expected = warehouse.read(folder).order_by("n").to_arrow().to_pylist()
    for uri in [f"file://{tmp_path}/plain", f"file://{tmp_path}/plain/*/*/*.parquet"]:
        assert cluster.read(uri).order_by("n").to_arrow().to_pylist() == expected
    with pytest.raises(InputError, match="Path does not exist"):
        cluster.read(f"file://{tmp_path}/absent")


def test_a_dataframe_is_data_and_keeps_its_cache(spark):
    frame = spark.sql("select id div 2 as b, id % 2 as i from range(0, 6, 1, 1)").cache()
    found = sqlmine.itemsets(frame, basket="b", item="i", min_count=3)
    assert [(row["items"], row["count"]) for row in found.to_spark().collect()] == [
        (row["items"], row["count"]) for row in found.to_arrow().to_pylist()
    ]
    assert sorted(found.to_arrow()["items"].to_pylist()) == [[0], [0, 1], [1]]
    found.warehouse.close()
    assert frame.storageLevel.useMemory
    frame.unpersist()


def test_a_dataframe_serves_as_a_table_option(spark):
    sales = spark.sql("select 1 as b, 7 as i")
    labels = spark.sql("select 7 as i, 'tea' as label")
    found = sqlmine.itemsets(sales, basket="b", item="i", item_label=labels, min_count=1)
    assert ["tea"] in found.to_arrow().to_pylist()[0].values()
    found.warehouse.close()


def test_only_unrepeatable_frames_are_stored(spark, cluster):
    assert cluster.adopt(spark.range(5)).relation.rows is None
    assert cluster.adopt(spark.range(5).selectExpr("rand() as r")).relation.rows == 5


def test_spark_rows_are_never_collected_unasked(spark, cluster, warehouse):
    for data in [spark.range(1), cluster.adopt(spark.range(1))]:
        with pytest.raises(InputError, match="never collected"):
            warehouse.register("t", data)
    with pytest.raises(InputError, match="another Spark session"):
        cluster.adopt(spark.newSession().range(1))
    with pytest.raises(InputError, match="not on Spark"):
        warehouse.sql("select 1").to_spark()
