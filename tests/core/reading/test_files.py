from datetime import date

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sqlmine.core.reading import folder_tables, is_data_file
from sqlmine.errors import InputError


def save(path, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".parquet":
        pq.write_table(pa.table(columns), path)
    else:
        rows = [columns, *zip(*columns.values(), strict=True)]
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


@pytest.fixture(params=["parquet", "csv"])
def suffix(request):
    return request.param


def test_a_name_that_exists_is_no_glob(warehouse, tmp_path, suffix):
    save(tmp_path / f"g[1].{suffix}", a=[1])
    save(tmp_path / f"g1.{suffix}", a=[2])
    assert warehouse.read(tmp_path / f"g[1].{suffix}").to_arrow().to_pydict() == {"a": [1]}
    assert warehouse.read(tmp_path / f"g[12].{suffix}").to_arrow().to_pydict() == {"a": [2]}


def test_files_that_differ_lose_nothing(warehouse, tmp_path, suffix):
    save(tmp_path / f"1.{suffix}", a=[1], b=["x"])
    save(tmp_path / f"2.{suffix}", c=[3], a=[2.5])
    table = warehouse.read(tmp_path / f"*.{suffix}")
    assert table.to_arrow().to_pydict() == {"a": [1, 2.5], "b": ["x", None], "c": [None, 3]}
    assert table.relation.inputs == {path.resolve() for path in tmp_path.iterdir()}


@pytest.mark.parametrize("parent", ["plain", "a=9"])
def test_partitions(warehouse, tmp_path, suffix, parent):
    root = tmp_path / parent / "sales"
    save(root / f"shop=007/n=1/day=2024-01-31/0.{suffix}", a=[1])
    save(root / f"shop=8%2F9/n=__HIVE_DEFAULT_PARTITION__/day=2024-02-01/0.{suffix}", a=[2])
    save(root / f"_temporary/0.{suffix}", a=[3])
    (root / "_SUCCESS").touch()
    assert warehouse.read(root).to_arrow().to_pylist() == [
        {"a": 1, "shop": "007", "n": 1, "day": date(2024, 1, 31)},
        {"a": 2, "shop": "8/9", "n": None, "day": date(2024, 2, 1)},
    ]


@pytest.mark.parametrize("parent", ["plain", "a=9"])
def test_a_key_that_the_files_also_hold_is_one_column(warehouse, tmp_path, suffix, parent):
    save(tmp_path / parent / f"k=1/0.{suffix}", k=[1], a=[5])
    assert warehouse.read(tmp_path / parent).to_arrow().to_pylist() == [{"k": 1, "a": 5}]


def test_filters_and_column_choice_reach_the_parquet_scan(warehouse, tmp_path):
    for year in (2023, 2024):
        save(tmp_path / f"year={year}/0.parquet", wanted=[1, 2], tested=[3, 9], unused=[5, 6])
    table = warehouse.read(tmp_path).where("year = 2024 and tested > 5").select("wanted")
    [(_, plan)] = duckdb.sql(f"explain (format json) {table.output().query}").fetchall()
    scan = plan[plan.index("READ_PARQUET") :]
    assert "tested" in scan[scan.index('"Filters"') :]
    assert '"1/2"' in scan
    assert "unused" not in plan
    assert table.to_arrow().to_pydict() == {"wanted": [2]}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing.csv", "No file or folder"),
        ("*.tsv", "No data files"),
        ("broken.parquet", "broken.parquet"),
        ("broken.xlsx", "broken.xlsx"),
        ("notes.doc", "suffix"),
        (".", "different formats"),
    ],
)
def test_bad_paths(warehouse, tmp_path, name, message):
    for existing in ("broken.parquet", "broken.xlsx", "notes.doc"):
        (tmp_path / existing).write_text("not what the suffix says")
    with pytest.raises(InputError, match=message):
        warehouse.read(tmp_path / name)


def test_folder_tables(tmp_path):
    for name in ("a.csv", "A.parquet", "b.csv.gz", "c/k=1/0.parquet", "c.csv", "_x.csv", "d/x.md"):
        save(tmp_path / name, a=[1])
    found = {name: path.name for name, path in folder_tables(tmp_path).items()}
    assert found == {
        "a.csv": "a.csv",
        "A.parquet": "A.parquet",
        "b": "b.csv.gz",
        "c": "c",
        "c.csv": "c.csv",
    }
    assert folder_tables(tmp_path / "c") == {"c": tmp_path / "c"}
    assert is_data_file("X.CSV")
    assert not is_data_file("shop.duckdb")
