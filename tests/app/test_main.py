import json
from importlib.metadata import version
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

BASKETS = "--basket invoice --item product"


def rows(result):
    assert result.code == 0, result.err
    return json.loads(result.out)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_version_and_help(cli):
    assert cli("--version").out == f"sqlmine {version('sqlmine')}\n"
    assert "Give the data back." in cli("--help").out
    assert cli("").out == cli("--help").out
    assert cli("help echo").out == cli("echo --help").out
    for flag in ("--instead TABLE", "--delimiter", "--memory-limit", "--no-escape-formulas"):
        assert flag in cli("echo --help").out


def test_rows_go_to_stdout_and_notes_to_stderr(cli):
    result = cli("echo sales.csv --where 'invoice > 2'")
    assert result.out == "invoice  product\n-------  -------\n      3  bread\n      4  tea\n"
    assert (result.code, result.err) == (0, "note: Nothing was changed.\n")


def test_piped_output_is_never_shortened(cli):
    result = cli("""echo sales.csv --sql "select range, repeat('x', 300) from range(500)" """)
    assert [line.split() for line in result.out.splitlines()[2:]] == [
        [str(i), "x" * 300] for i in range(500)
    ]


def test_csv_escapes_formulas_unless_told_not_to(cli):
    line = """echo sales.csv --sql "select '=1+1' as x" --format csv"""
    escaped = cli(line)
    assert escaped.out == "x\n'=1+1\n"
    assert escaped.err.count("note:") == 2
    assert cli(f"{line} --no-escape-formulas").out == "x\n=1+1\n"


@pytest.mark.parametrize(
    "source",
    [
        "sales.csv",
        "'sal*.csv'",
        "store.duckdb --table SALES",
        "store.duckdb --sql 'from sales'",
        "sales.csv --sql 'from sales' --delimiter ,",
        "'sal*.csv' --sql 'from data'",
        ".",
        "sales.csv --threads 1 --memory-limit 200MB",
    ],
)
def test_sources(cli, source):
    found = rows(cli(f"echo {source} --where 'invoice = 4' --format json"))
    assert found == [{"invoice": 4, "product": "tea"}]


def test_engine_flags_reach_the_engine(cli):
    query = "select current_setting('threads') as t, current_setting('memory_limit') as m"
    line = f'echo sales.csv --sql "{query}" --threads 3 --memory-limit 256MiB --format json'
    assert rows(cli(line)) == [{"t": 3, "m": "256.0 MiB"}]


@pytest.mark.parametrize("source", ["raw.txt", ". --table raw", ". --sql 'from raw'"])
def test_read_options(cli, source):
    Path("raw.txt").write_bytes("title\nthé;1,5\n".encode("cp1252"))
    flags = "--skip 1 --delimiter ';' --decimal , --encoding cp1252 --no-header --names a --names b"
    assert rows(cli(f"echo {source} {flags} --format json")) == [{"a": "thé", "b": 1.5}]


def test_a_table_option_names_a_table_or_a_path(cli):
    line = "echo store.duckdb --table sales --format json --instead"
    assert rows(cli(f"{line} products")) == [{"product": "tea", "name": "Green tea"}]
    assert len(rows(cli(f"{line} sales.csv"))) == 6


def test_output_to_a_file_and_a_database(cli):
    assert cli("echo sales.csv -o out.parquet").out == ""
    assert pq.read_table("out.parquet").num_rows == 6
    line = "echo store.duckdb --table sales -o store.duckdb --output-table copy"
    assert cli(line).code == 0
    assert cli(f"{line} --where 'invoice = 1'").code == 2
    assert cli(f"{line} --where 'invoice = 4' --overwrite").code == 0
    with duckdb.connect("store.duckdb") as connection:
        assert connection.sql("from copy").fetchall() == [(4, "tea")]


def test_explain_leaves_the_rows_alone(cli):
    result = cli("echo store.duckdb --table sales --explain --format json")
    assert len(rows(result)) == 6
    assert "-- output" in result.err


def test_tables(cli):
    assert rows(cli("tables store.duckdb --format json")) == [
        {"table": "products", "rows": 1, "columns": ["product", "name"]},
        {"table": "sales", "rows": 6, "columns": ["invoice", "product"]},
    ]


def test_tables_lists_a_broken_view_too(cli):
    with duckdb.connect("store.duckdb") as connection:
        connection.execute("create view stale as from products; drop table products")
    result = cli("tables store.duckdb --format json")
    assert rows(result)[1] == {"table": "stale", "rows": None, "columns": None}
    assert "'stale' cannot be read" in result.err


def test_a_traceback_only_with_debug(cli):
    plain, debug = cli("echo sales.csv --fail"), cli("echo sales.csv --fail --debug")
    assert (plain.code, debug.code) == (1, 1)
    assert len(plain.err.splitlines()) == 1
    assert "--debug" in plain.err
    assert "Traceback" in debug.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ruls sales.csv", "Did you mean 'rules'"),
        ("--debug2 echo", "The command comes first"),
        ("echo", "required: SOURCE"),
        ("echo ''", "SOURCE is empty"),
        ("echo missing.duckdb", "missing.duckdb"),
        ("echo 'missing*.csv'", "missing*.csv"),
        ("echo corrupt.duckdb", "corrupt.duckdb"),
        ("echo store.duckdb", "Choose one with --table: products, sales"),
        ("echo store.duckdb --table sale", "Did you mean 'sales'"),
        ("echo store.duckdb --table sales --sql 'select 1'", "not both"),
        ("echo store.duckdb --table sales --skip 1", "does not apply"),
        ("echo store.duckdb --sql 'drop table sales'", "one SELECT"),
        ("echo sales.csv --where 'no_such > 1'", "no_such"),
        ("echo sales.csv --where '\"\x1b[2J\"'", r"\x1b[2J"),
        ("echo sales.csv --memory-limit lots", "emory"),
        ("echo sales.csv --threads 0", "threads=0"),
        ("echo sales.csv --format xml", "'table', 'csv' or 'json'"),
        ("echo sales.csv --format csv -o out.csv", "suffix sets the format"),
        ("echo sales.csv --output-table t", "need -o"),
        ("echo sales.csv --fail -o nowhere/out.csv", "folder does not exist"),
        ("echo sales.csv --fail -o sales.csv", "is an input"),
        ("tables sales.csv -o sales.csv", "is an input"),
        (f"rules sales.csv {BASKETS} --min-support 2 -o out.csv", "min_support"),
        ("rules sales.csv --basket invoice --item prodct -o out.csv", "Did you mean 'product'"),
        ("demo --scale 0", "scale"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(cli, folder, line, message):
    Path("corrupt.duckdb").write_text("not a database" * 1000)
    before = contents(folder)
    result = cli(line)
    assert (result.code, result.out) == (2, "")
    [said] = result.err.splitlines()
    assert said.startswith("sqlmine: error: ")
    assert message in said
    assert contents(folder) == before


def test_a_second_table_is_never_replaced(cli, folder):
    before = contents(folder)
    result = cli("echo store.duckdb --table sales --instead sales.csv -o sales.csv")
    assert (result.code, contents(folder)) == (2, before)
    assert "is an input" in result.err


def test_itemsets_end_to_end(cli):
    found = rows(cli(f"itemsets sales.csv {BASKETS} --min-count 2 --format json"))
    assert sorted((row["items"], row["count"], row["support"]) for row in found) == [
        (["bread"], 3, 0.75),
        (["bread", "milk"], 2, 0.5),
        (["milk"], 2, 0.5),
    ]


def test_rules_end_to_end(cli):
    line = f"rules store.duckdb --table sales {BASKETS} --min-count 2 --min-confidence 0.9"
    header, _, rule = cli(line).out.splitlines()
    assert header.split() == ["antecedent", "consequent", "count", "support", "confidence", "lift"]
    assert rule.split() == ["[milk]", "[bread]", "2", "0.5000", "1.000", "1.333"]


@pytest.mark.parametrize(("label", "shown"), [("products", "Green tea"), ("product", "tea")])
def test_item_label_is_a_table_or_a_column(cli, label, shown):
    line = f"itemsets store.duckdb --table sales {BASKETS} --min-count 1 --require tea"
    [found] = rows(cli(f"{line} --item-label {label} --format json"))
    assert [value for value in found.values() if isinstance(value, list)] == [["tea"], [shown]]


def test_an_empty_table_gives_an_empty_result(cli):
    result = cli(f"rules sales.csv {BASKETS} --where false --format csv")
    assert (result.code, result.out) == (0, "antecedent,consequent,count,support,confidence,lift\n")


def test_a_failed_run_exits_with_1(cli):
    result = cli(f"itemsets sales.csv {BASKETS} --min-count 1 --max-results 1")
    assert (result.code, result.out) == (1, "")
    assert "max_results" in result.err


def test_demo(cli):
    assert rows(cli("demo small.duckdb --scale 0.05 --format json"))[0]["lift"] > 1
    assert "sales" in [row["table"] for row in rows(cli("tables small.duckdb --format json"))]
