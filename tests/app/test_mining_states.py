from pathlib import Path

import pytest

import sqlmine

MINE = "--basket invoice --item product --min-count 2 --state state"
JOB = """
version = 1
source = "store.duckdb"

[parameters]
first = 1
last = 2
least = 0

[[step]]
name = "sets"
op = "itemsets"
sql = "select * from sales where invoice between $first and $last"
basket = "invoice"
item = "product"
min_count = 2
state = "state"
start_state = true
history = "sales"
output = "sets.parquet"

[[step]]
name = "check"
data = "sets"
expect = "count > $least"
"""


def counts(path):
    return sqlmine.read(path).to_arrow()["count"].to_pylist()


def test_the_shell_advances_the_state(cli):
    first = cli(f"itemsets store.duckdb --table sales --where 'invoice < 3' {MINE} --start-state")
    assert first.code == 0, first.err
    night = f"itemsets store.duckdb --table sales --where 'invoice >= 3' {MINE} -o sets.parquet"
    assert "needs the old baskets" in cli(night).err
    assert sqlmine.load("state").summary.baskets == 2
    assert cli(f"{night} --history sales").code == 0
    assert counts("sets.parquet") == [3, 2, 2]
    assert "already holds every basket" in cli(night).err


def test_only_a_job_that_succeeds_advances_the_state(folder):
    Path("job.toml").write_text(JOB)
    sqlmine.run("job.toml")
    with pytest.raises(sqlmine.SqlmineError, match="does not hold"):
        sqlmine.run("job.toml", first=3, last=4, least=9)
    assert (sqlmine.load("state").summary.baskets, counts("sets.parquet")) == (2, [2, 2, 2])
    sqlmine.run("job.toml", first=3, last=4)
    assert (sqlmine.load("state").summary.baskets, counts("sets.parquet")) == (4, [3, 2, 2])
    assert len(list(Path("state").iterdir())) == 2
