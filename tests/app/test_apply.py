import duckdb
import pytest

FIT = "derive sales.csv --expressions 'next=invoice + 1' --format csv"


@pytest.fixture
def fitted(cli):
    done = cli(f"{FIT} --save-model m.json")
    assert done.code == 0, done.err
    return done.out


def test_a_saved_model_applies_to_another_source(cli, fitted):
    assert fitted.splitlines()[:2] == ["invoice,product,next", "1,bread,2"]
    assert cli("apply m.json store.duckdb --table sales --format csv").out == fitted


def test_printed_sql_runs(cli, fitted):
    sql = cli("apply m.json --to-sql duckdb --table main.sales").out
    with duckdb.connect("store.duckdb", read_only=True) as connection:
        assert connection.sql(sql).fetchall()[0] == (1, "bread", 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("apply m.json sales.csv -o m.json", "is an input"),
        ("apply m.json", "SOURCE"),
        ("apply sales.csv m.json", "not a saved model"),
        ("apply m.json --to-sql spark", "needs --table"),
        ("apply m.json --to-sql spark --table t --where true", "Leave out --where"),
        (f"{FIT} --save-model sales.csv", "not a model"),
        ("derive sales.csv --expressions a=1 --save-model m.json -o m.json", "same file"),
        ("itemsets sales.csv --basket invoice --item product --save-model m.json", "no model"),
    ],
)
def test_mistakes_change_no_file(cli, fitted, folder, line, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = cli(line)
    assert (done.code, done.out) == (2, "")
    assert message in done.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
