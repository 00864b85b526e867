import csv
import gzip
import io
import random
import tempfile
from datetime import date

import pytest

from sqlmine.errors import InputError

CLEAN = "id,item,price,day\n1,crème,1.5,2024-01-31\n2,tea,1200.25,2024-02-01\n"
EXPECTED = {
    "id": [1, 2],
    "item": ["crème", "tea"],
    "price": [1.5, 1200.25],
    "day": [date(2024, 1, 31), date(2024, 2, 1)],
}
GERMAN = "id;item;price;day\n1;crème;1,5;31.01.2024\n2;tea;1.200,25;01.02.2024\n"
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "german": GERMAN,
    "sep line": "\ufeffsep=;\r\n" + GERMAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.rstrip(),
    "spaces": CLEAN.replace(",", " , "),
    "no-break spaces": CLEAN.replace("tea", "\u00a0tea\u00a0"),
    "closing delimiters": CLEAN.replace("\n", ",\n"),
    "title": "Sales, by day\n\n" + CLEAN,
    "padded title": "Sales,,,\nExported,2024-03-01,,\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "footer": CLEAN + "\nExported by the till\n",
    "total": CLEAN + "Total,,1201.75,\n",
    "thousands": CLEAN.replace("1200.25", '"1,200.25"'),
    "quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.split()),
}


@pytest.mark.parametrize("variant", SAVED)
def test_a_saved_file_reads_as_the_clean_one(load, variant):
    assert load(SAVED[variant]).to_arrow().to_pydict() == EXPECTED


@pytest.mark.parametrize("variant", ["title", "footer", "total"])
def test_lines_that_are_left_out_get_a_note(load, variant):
    [note] = load(SAVED[variant]).info["notes"]
    assert "left out" in note


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman"])
def test_another_encoding_is_asked_for(load, encoding):
    with pytest.raises(InputError, match="encoding"):
        load(CLEAN.encode(encoding))
    assert load(CLEAN.encode(encoding), encoding=encoding).to_arrow().to_pydict() == EXPECTED


def test_gzip(load):
    packed = gzip.compress(CLEAN.encode())
    assert load(packed, "data.csv.gz").to_arrow().to_pydict() == EXPECTED
    with pytest.raises(InputError, match="gzip"):
        load(packed[:-12], "data.csv.gz")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("id\n#1001\n#1002\n#1003\n1004\n", {}, {"id": ["#1001", "#1002", "#1003", "1004"]}),
        ("a\n1\n\n2\n\n", {}, {"a": [1, None, 2]}),
        ("a,b\n", {}, {"a": [], "b": []}),
        ("a,A,,a_2\n1,2,3,4\n", {}, {"a": [1], "A_3": [2], "column3": [3], "a_2": [4]}),
        ("1,x\n2,y\n", {"header": False}, {"column1": [1, 2], "column2": ["x", "y"]}),
        ("1,x\n2,y\n", {"names": ["n", "t"]}, {"n": [1, 2], "t": ["x", "y"]}),
        ("a,b\n2,y\n", {"names": ["n", "t"]}, {"n": [2], "t": ["y"]}),
        ("1,2\n0,1\n", {"header": True}, {"1": [0], "2": [1]}),
        ("k,2023,2024\nx,1,2\n", {}, {"k": ["x"], "2023": [1], "2024": [2]}),
        ("x,y\na,b\n1,2\n3,4\n", {"skip": 1, "footer": 1}, {"a": [1], "b": [2]}),
        ("a,b\nx,1\ntotal,2\n", {"footer": 0}, {"a": ["x", "total"], "b": [1, 2]}),
        ("a b\n1 2\n", {"delimiter": "space"}, {"a": [1], "b": [2]}),
        ("a,b\n?,?\n1,x\n", {"null_values": "?"}, {"a": [None, 1], "b": [None, "x"]}),
        ("tags\na|b\nc\nd\n", {}, {"tags": ["a|b", "c", "d"]}),
        ('items,n\n"[""a"", ""b""]",1\n', {}, {"items": ['["a", "b"]'], "n": [1]}),
        ('{{ x }},source,"it\'s"\n1,2,3\n', {}, {"{{ x }}": [1], "source": [2], "it's": [3]}),
        ("c1,t0,text\n1,x,3\n", {}, {"c1": [1], "t0": ["x"], "text": [3]}),
    ],
)
def test_layouts(load, text, options, expected):
    assert load(text, **options).to_arrow().to_pydict() == expected


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("a,b\n1,2\n3,4,5\n6,7\n", {}, "Line 3 of data.csv has more values"),
        ("Title\n\na,b\n1,2\n3\n6,7\n", {}, "Line 5 of data.csv has fewer values"),
        ("a,b\n" + "1,2\n" * 5000 + "3\n", {}, "Line 5002 .* fewer"),
        ('a,b\n1,"x\n2,y\n', {}, "Line 2 .* quote"),
        ("a,b\n1,x\0\n", {}, "Line 2 .* NUL"),
        ("1,x\n2,y\n", {}, "header"),
        ("a,b\nx,1\nTotal,1\n", {}, "footer"),
        ("a,b\n1,2\n", {"names": ["x"]}, "names has 1"),
        ("a,b\n1,2\n", {"sheet": "x"}, "sheet does not apply"),
        ("a,b\n1,2\n", {"delimeter": ";"}, "Did you mean 'delimiter'"),
        ("a,b\n1,2\n", {"encoding": "utf-9"}, "no such text encoding"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_line_and_leaves_nothing(
    load, warehouse, tmp_path, monkeypatch, text, options, message
):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    with pytest.raises(InputError, match=message) as caught:
        load(text, **options)
    assert "\n" not in str(caught.value)
    assert warehouse.engine.scratch_names() == []
    assert not list((tmp_path / "temp").glob("sqlmine-*"))


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_what_the_csv_module_writes_comes_back_in_order(load, delimiter):
    rng = random.Random(1)
    texts = ["a" + "".join(rng.choices("x,;\t|\"'#\\\né ", k=6)) + "z" for _ in range(30_000)]
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([("n", "text"), *enumerate(texts)])
    assert load(stream.getvalue()).to_arrow().to_pydict() == {
        "n": list(range(len(texts))),
        "text": texts,
    }


def test_the_table_outlives_its_file(load, tmp_path):
    table = load(CLEAN)
    (tmp_path / "data.csv").unlink()
    assert table.to_arrow().to_pydict() == EXPECTED
    assert table.relation.inputs == {(tmp_path / "data.csv").resolve()}
