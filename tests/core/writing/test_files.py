import csv
import datetime
import io
import json
import math
import zipfile
from decimal import Decimal
from xml.etree import ElementTree

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sqlmine import InputError
from sqlmine.core.writing import check_output, staged, write_stream

ROWS = [{"items": ['a"b', "é,\n"], "n": -2, "name": "x\ty"}, {"items": [], "n": 3, "name": "z"}]
SUFFIXES = ["parquet", "csv", "tsv", "jsonl", "json", "xlsx"]


@pytest.fixture
def table(warehouse):
    return warehouse.adopt(pa.Table.from_pylist(ROWS))


def read_csv(path, **options):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, **options))


def read_sheet(path):
    """Text as str and numbers as float, straight from the XML."""
    sheet = ElementTree.fromstring(zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml"))
    assert sheet.find(".//{*}f") is None
    return [
        ["".join(cell.itertext()) if cell.get("t") else float(cell[0].text) for cell in row]
        for row in sheet.findall(".//{*}row")
    ]


def test_parquet_and_json(table, tmp_path):
    for suffix in ["parquet", "jsonl", "json"]:
        table.write(tmp_path / f"it's [1].{suffix}")
    assert pq.read_table(tmp_path / "it's [1].parquet").to_pylist() == ROWS
    assert json.loads((tmp_path / "it's [1].json").read_bytes()) == ROWS
    assert list(map(json.loads, (tmp_path / "it's [1].jsonl").read_bytes().splitlines())) == ROWS


@pytest.mark.parametrize(("suffix", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_lists_are_json_arrays(table, tmp_path, suffix, delimiter):
    table.write(tmp_path / f"out.{suffix}")
    header, *rows = read_csv(tmp_path / f"out.{suffix}", delimiter=delimiter)
    assert header == list(ROWS[0])
    assert [[json.loads(a), int(b), c] for a, b, c in rows] == [list(r.values()) for r in ROWS]
    assert table.info["notes"] == []


def test_huge_integers_stay_exact_in_parquet(warehouse, tmp_path):
    n = 10**30 + 1
    warehouse.sql(f"select {n} as n, [n] as l, {{'HUGEINT': n}} as s").write(tmp_path / "n.parquet")
    expected = [{"n": Decimal(n), "l": [Decimal(n)], "s": {"HUGEINT": Decimal(n)}}]
    assert pq.read_table(tmp_path / "n.parquet").to_pylist() == expected


def test_json_is_valid_with_infinities(warehouse):
    numbers = [math.inf, -math.inf, math.nan, 0.1 + 0.2, 1e-300]
    stream = io.StringIO()
    write_stream(
        warehouse.adopt(pa.table({"x": numbers, "l": [[n] for n in numbers]})), stream, "json"
    )
    numbers[2] = None
    found = json.loads(stream.getvalue(), parse_constant=pytest.fail)
    assert found == [{"x": n, "l": [n]} for n in numbers]


def test_formulas_in_csv(warehouse, tmp_path):
    formulas, harmless = ["=1+1", "+A1", "-2+3", "@x", "\tx", "\rx", " =1", "-1\n=1"], ["-5", "a=b"]
    table = warehouse.adopt(pa.table({"=h": formulas + harmless, "n": [-1] * 10}))
    table.write(tmp_path / "raw.csv", escape_formulas=False)
    assert [row[0] for row in read_csv(tmp_path / "raw.csv")] == ["=h", *formulas, *harmless]
    assert table.info["notes"] == []
    table.write(tmp_path / "safe.csv")
    expected = [["'" + text, "-1"] for text in formulas] + [[text, "-1"] for text in harmless]
    assert read_csv(tmp_path / "safe.csv") == [["'=h", "n"], *expected]
    [note] = table.info["notes"]
    assert "9 cells" in note


def test_streams_hold_what_files_hold(table, tmp_path):
    table.write(tmp_path / "out.csv")
    text, binary = io.StringIO(newline=""), io.BytesIO()
    write_stream(table, text, "csv")
    write_stream(table, binary, "csv")
    assert text.getvalue().encode() == binary.getvalue() == (tmp_path / "out.csv").read_bytes()


def test_xlsx_keeps_every_value(warehouse, tmp_path):
    pairs = [
        ("=1+1", "=1+1"),
        ("007", "007"),
        ("<r><t>&</t></r>", "<r><t>&</t></r>"),
        (["a"], '["a"]'),
        (-12, -12.0),
        (2**53 + 1, "9007199254740993"),
        (Decimal("1.50"), 1.5),
        (Decimal("0.12345678901234567"), "0.12345678901234567"),
        (math.inf, "inf"),
        (datetime.date(2024, 1, 1), 45292.0),
        (datetime.date(1850, 1, 1), "1850-01-01"),
    ]
    row = {f"={i}": [given] for i, (given, _) in enumerate(pairs)}
    warehouse.adopt(pa.table(row)).write(tmp_path / "out.xlsx")
    assert read_sheet(tmp_path / "out.xlsx") == [list(row), [cell for _, cell in pairs]]


@pytest.mark.parametrize("query", ["from range(1_048_576)", "select repeat('x', 32_768)"])
def test_xlsx_limits(warehouse, tmp_path, query):
    with pytest.raises(InputError, match="Write Parquet or CSV"):
        warehouse.sql(query).write(tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failure_keeps_the_old_file(warehouse, tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    path.write_text("old")
    failing = warehouse.sql("select cast(if(range < 5000, '1', 'a') as int) from range(6000)")
    with pytest.raises(InputError, match="Could not convert"):
        failing.write(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_replacing_keeps_links_and_permissions(table, tmp_path, suffix):
    real, link = tmp_path / f"real.{suffix}", tmp_path / f"link.{suffix}"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    table.limit(0).write(link)
    assert link.is_symlink()
    assert real.read_bytes() != b"old"
    assert real.stat().st_mode & 0o777 == 0o640


def test_nothing_shows_until_it_is_published(table, tmp_path):
    with staged(table, check_output(tmp_path / "out.csv")):
        assert not (tmp_path / "out.csv").exists()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("given", ["in/k=1/a.parquet", "in", "in/*/*.parquet", "link.parquet"])
@pytest.mark.parametrize("output", ["in/k=1/a.parquet", "in/../link.parquet"])
def test_an_input_is_never_replaced(warehouse, tmp_path, given, output):
    real = tmp_path / "in/k=1/a.parquet"
    real.parent.mkdir(parents=True)
    pq.write_table(pa.table({"x": [1, 2]}), real)
    (tmp_path / "link.parquet").symlink_to(real)
    sources = [warehouse.read(tmp_path / given)]
    if given != "in":
        sources += [
            warehouse.sql(f"from {f}")
            for f in [f"'{tmp_path / given}'", f"read_parquet(['{tmp_path / given}'])"]
        ]
    for source in sources:
        with pytest.raises(InputError, match="is an input"):
            source.limit(1).write(tmp_path / output)
    assert pq.read_metadata(real).num_rows == 2


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("missing/out.csv", {}, "folder does not exist"),
        ("folder.csv", {}, "is a folder"),
        ("out.doc", {}, "Cannot tell the format"),
        ("out.duckdb", {}, "Name the table"),
        ("out.csv", {"table": "t"}, "Only a DuckDB file"),
    ],
)
def test_bad_outputs(tmp_path, name, options, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(InputError, match=message):
        check_output(tmp_path / name, **options)
    assert [path.name for path in tmp_path.rglob("*")] == ["folder.csv"]
