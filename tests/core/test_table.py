import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine import InputError

SIZE = 400_000
IDS = np.random.default_rng(0).permutation(SIZE)
KEYS = IDS % 50


def ids(table):
    return table.to_arrow()["id"].to_numpy()


@pytest.fixture(scope="module", params=["frame", "file"])
def shuffled(request, tmp_path_factory):
    rows = pa.Table.from_batches(pa.table({"id": IDS, "key": KEYS}).to_batches(30_000))
    path = tmp_path_factory.mktemp("order") / "rows.parquet"
    pq.write_table(rows, path, row_group_size=30_000)
    with sqlmine.connect(threads=4) as warehouse:
        yield warehouse.adopt(rows if request.param == "frame" else path)


@pytest.mark.parametrize(
    "condition",
    [
        "key % 2 = 0",
        " or ".join(f"key = {k}" for k in range(0, 50, 2)),
        f"key in {tuple(range(0, 50, 2))}",
        "key in (from range(0, 5000000, 2))",
    ],
)
def test_where_keeps_the_order(shuffled, condition):
    kept = shuffled.where(condition).select("id")
    assert np.array_equal(ids(kept), IDS[KEYS % 2 == 0])
    assert np.array_equal(ids(kept.limit(150_000)), IDS[KEYS % 2 == 0][:150_000])
    assert kept.schema.names == ["id"]


def test_ties_keep_their_order(shuffled, tmp_path):
    expected = IDS[np.argsort(-KEYS, kind="stable")]
    ordered = shuffled.order_by("KEY desc").select("id")
    assert np.array_equal(ids(ordered), expected)
    assert np.array_equal(
        ids(ordered.limit(9000).where("id > 9")), [i for i in expected[:9000] if i > 9]
    )
    assert np.array_equal(pl.DataFrame(ordered)["id"], expected)
    ordered.write(tmp_path / "out.csv")
    assert np.array_equal(pl.read_csv(tmp_path / "out.csv")["id"], expected)


def test_missing_values_sort_last(warehouse):
    table = warehouse.adopt(pa.table({"x desc": [1, None, 2]}))
    assert table.order_by("x desc").to_polars()["x desc"].to_list() == [1, 2, None]
    assert table.order_by("x desc desc").to_polars()["x desc"].to_list() == [2, 1, None]


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda table: table.select("prise"), "Did you mean 'price'"),
        (lambda table: table.select("price", "PRICE"), "two columns"),
        (lambda table: table.select(0), "with text"),
        (lambda table: table.order_by(), "at least one"),
        (lambda table: table.where("prise > 1"), "prise"),
        (lambda table: table.where(True), "as text"),
        (lambda table: table.limit(-1), "whole number"),
    ],
)
def test_mistakes(warehouse, use, message):
    with pytest.raises(InputError, match=message):
        use(warehouse.sql("select 1 as price"))


@pytest.mark.parametrize(
    "use",
    [
        len,
        lambda table: table.schema,
        lambda table: table.to_arrow(),
        lambda table: table.to_batches(),
        lambda table: table.select("x"),
        lambda table: table.order_by("x"),
        lambda table: table.warehouse.tables(),
        lambda table: table.warehouse.sql("select 1"),
    ],
)
def test_use_after_closing(use):
    with sqlmine.connect() as warehouse:
        table = warehouse.sql("select 1 as x").limit(1)
        assert (len(table), table.schema.names) == (1, ["x"])
    with pytest.raises(InputError, match="warehouse is closed"):
        use(table)


def test_a_reader_cut_off_by_closing_says_so():
    with sqlmine.connect() as warehouse:
        reader = warehouse.sql("from range(5_000_000)").to_batches()
        reader.read_next_batch()
    with pytest.raises(InputError, match="warehouse is closed"):
        reader.read_all()
