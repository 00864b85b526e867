import json
import shutil
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import duckdb
import pytest

import sqlmine
from sqlmine.app.demo import build_shop
from sqlmine.core.templates import resource_folder

FIRST = 'source = "store.duckdb"\n[[step]]\nname = "all"\ndata = "sales"\noutput = "out/all.csv"\n'
ITEMSETS = 'op = "itemsets"\nbasket = "invoice"\nitem = "product"\nmin_count = 2\n'


def job(text):
    Path("job.toml").write_text(text)
    return Path("job.toml").absolute()


def rows(query):
    with duckdb.connect() as connection:
        return connection.sql(query).fetchall()


def test_examples(tmp_path):
    build_shop(tmp_path / "shop.duckdb", 0.05)
    shutil.copytree(resource_folder("warehouses") / "shop" / "jobs", tmp_path, dirs_exist_ok=True)
    record = sqlmine.run(tmp_path / "nightly.toml", since=date(2026, 6, 1))
    assert record == json.loads((tmp_path / "nightly.record.json").read_text())
    assert record["parameters"] == {"since": "2026-06-01", "support": 0.01}
    with sqlmine.connect(tmp_path / "shop.duckdb") as shop:
        recent = shop.table("sales").where("day >= '2026-06-01'")
        rules = sqlmine.rules(recent, basket="invoice", item="product", min_support=0.01)
        written = sqlmine.read(tmp_path / "out/rules-2026-06-01.parquet")
        assert written.to_arrow().to_pylist() == rules.to_arrow().to_pylist() != []
        with sqlmine.connect(tmp_path / "out/marts.duckdb") as marts:
            assert sum(marts.table("regions").to_arrow()["count"].to_pylist()) == len(recent)
    assert "Nightly baskets" in (tmp_path / "out/report.html").read_text()
    sqlmine.run(tmp_path / "churn.toml")
    assert "churned=true" in (tmp_path / "out/reasons-GB.csv").read_text()
    assert set(sqlmine.load(tmp_path / "out/bins.json").cuts) == {"age", "support_calls"}


@pytest.mark.parametrize("flag", ["", "--dry-run"])
@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('data = "sale"', "key 'data': No earlier step, table or file 'sale'"),
        ('data = "all"\nop = "rule"', "key 'op': No operation 'rule'"),
        ('data = "all"\nouput = "a.csv"', "Did you mean 'output'"),
        ('data = "all"\noutput = "out/all.csv"', "key 'output': Two outputs"),
        ('data = "all"\nplot = "a.gif"', "key 'plot'"),
        ('data = "all"\nmodel = "none.json"', "key 'model'"),
        ('data = "all"\nwhere = "nope > 1"', "key 'where'"),
        ('sql = "select $nope"', "key 'sql': No parameter 'nope'"),
        ('sql = "drop table sales"', "key 'sql'"),
        ('sql = "select nope from \\"all\\""', "key 'sql'"),
        (f'data = "all"\n{ITEMSETS}min_support = 7', "min_support=7"),
        (f'data = "all"\n{ITEMSETS}by = "nope"', "No column 'nope'"),
    ],
)
def test_mistakes_name_the_step_and_publish_nothing(cli, step, message, flag):
    job(f'{FIRST}[[step]]\nname = "second"\n{step}')
    done = cli(f"run job.toml {flag}")
    assert done.code == 2
    assert "In step 'second'" in done.err
    assert message in done.err
    assert not Path("out").exists()


def test_a_newer_version_is_refused(folder):
    with pytest.raises(sqlmine.InputError, match="Upgrade"):
        sqlmine.run(job("version = 2\nnovelty = 1"))


def test_a_dry_run_writes_nothing(cli, folder):
    job(FIRST)
    before = set(folder.iterdir())
    assert cli("run job.toml --dry-run").out == "all: rows on sales -> out/all.csv\n"
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize(
    "check",
    ['expect = "invoice < 4"', 'expect = "null"', 'where = "false"\non_empty = "fail"'],
)
def test_a_failed_check_stops_the_job(cli, check):
    job(f'{FIRST}[[step]]\nname = "check"\ndata = "all"\n{check}')
    assert cli("run job.toml").code == 1
    record = json.loads(Path("job.record.json").read_text())
    assert (record["outcome"], record["published"]) == ("failed", False)
    assert [step["outcome"] for step in record["steps"]] == ["succeeded", "failed"]
    assert not Path("out").exists()


def test_an_operation_can_fail_a_check(cli, monkeypatch):
    from sqlmine.core.operation import Run

    result = Run.result

    def failing(run, *arguments, **keywords):
        run.info["failed"] = "Two rows repeat."
        return result(run, *arguments, **keywords)

    monkeypatch.setattr(Run, "result", failing)
    job(FIRST + ITEMSETS)
    for line in ("run job.toml", "itemsets sales.csv --basket invoice --item product"):
        done = cli(line)
        assert done.code == 1
        assert "Two rows repeat." in done.err
    assert not Path("out").exists()


def test_skipping_spreads_and_keeps_old_outputs(cli):
    job(f"""source = "store.duckdb"
parameters = {{ least = 0 }}
[[step]]
name = "sales"
sql = "from sales where invoice > $least"
on_empty = "skip"
[[step]]
name = "sets"
data = "sales"
{ITEMSETS}output = "sets.parquet"
plot = "sets.svg"
""")
    assert cli("run job.toml").code == 0
    assert "Skipped" in cli("run job.toml --set least=9").err
    assert rows("select count from 'sets.parquet' order by 1") == [(2,), (2,), (3,)]
    assert "<svg" in Path("sets.svg").read_text()


def test_partitions_in_the_source_keep_history(folder):
    path = job("""source = "store.duckdb"
timezone = "Pacific/Kiritimati"
parameters = { day = "today", n = 1 }
[[step]]
name = "history"
sql = "select count(*) + $n as total from sales"
output = "store.duckdb"
output_table = "history"
partition = { day = "$day" }
""")
    sqlmine.run(path, day="2020-01-01")
    sqlmine.run(path, day="2020-01-01", n=2)
    record = sqlmine.run(path)
    today = datetime.fromisoformat(record["started"]).astimezone(ZoneInfo("Pacific/Kiritimati"))
    with duckdb.connect("store.duckdb") as store:
        found = store.sql("select day, total from history order by day").fetchall()
    assert found == [(date(2020, 1, 1), 8), (today.date(), 7)]


def test_paths_are_relative_to_the_job(folder, monkeypatch):
    Path("kinds.csv").write_text("product,kind\nbread,food\nmilk,drink\ntea,drink\n")
    Path("n.csv").write_text("n;m\n1,5;1\n")
    path = job("""parameters = { by = 2 }
[[step]]
name = "lines"
sql = "from 'sales.csv'"
[[step]]
name = "general"
op = "generalize"
data = "lines"
hierarchies = { product = "kinds.csv" }
output = "general.csv"
[[step]]
name = "cells"
op = "cube"
data = "lines"
joins = { k = { table = "kinds.csv", on = "product" } }
dimensions = ["kind"]
measures = { twice = "sum(invoice * $by)" }
save_model = "cube"
[[step]]
name = "view"
op = "cube"
data = "cells"
at = "kind"
output = "view.csv"
[[step]]
name = "doubled"
op = "derive"
data = "n.csv"
delimiter = ";"
decimal = ","
expressions = { d = "n * $by" }
save_model = "m.json"
""")
    monkeypatch.chdir(folder.parent)
    sqlmine.run(path)
    assert Path.cwd() == folder.parent
    monkeypatch.chdir(folder)
    assert rows("select count(*) from 'general.csv' where product = 'drink'") == [(3,)]
    assert rows("select kind, twice from 'view.csv'") == [("drink", 14), ("food", 12)]
    assert len(sqlmine.load("cube")) == 3
    apply = 'name = "a"\nsql = "select 4 as n"\nmodel = "m.json"\noutput = "{}"'
    sqlmine.run(job("[[step]]\n" + apply.format("a.csv")))
    assert rows("select d from 'a.csv'") == [(8,)]
    with pytest.raises(sqlmine.InputError, match="is an input"):
        sqlmine.run(job("[[step]]\n" + apply.format("m.json")))


def test_a_day_without_rows_is_written_by_default(cli):
    job(f'report = "r.html"\n{FIRST}{ITEMSETS}where = "false"\nplot = "sets.svg"')
    assert cli("run job.toml").code == 0
    assert Path("out/all.csv").read_text() == "items,length,count,support\n"
    assert Path("r.html").exists()
