"""Sessions that sqlmine starts. A process holds one Spark, so each test has its own."""

import os
import socket
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine

OPTIONS = {"basket": "b", "item": "i", "min_count": 2}
QUICK_JAVA = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}

MINE = f"""
import sqlmine

def mine(address):
    with sqlmine.connect(address) as cluster:
        sales = cluster.read("sales.parquet")
        sqlmine.itemsets(sales, **{OPTIONS}).write("itemsets.parquet")
        sqlmine.rules(sales, **{OPTIONS}).write("rules.jsonl")
        assert len(cluster.adopt(sales.to_arrow())) == len(sales)
        assert len(cluster.adopt(sales.to_arrow().slice(0, 0))) == 0
        assert len(cluster.adopt(sales.to_spark())) == len(sales)
        try:
            cluster.engine.fetch("select 1 div id from range(1)")
        except sqlmine.InputError as error:
            print(error)
"""

WITH_EXECUTORS = """
from pyspark import SparkContext

mine("local-cluster[2,1,1024]")
assert SparkContext._active_spark_context is None
"""

THROUGH_CONNECT = """
from pyspark.sql import SparkSession

SparkSession.builder.master("local[2]").config(map={{
    "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
    "spark.connect.grpc.binding.address": "127.0.0.1",
    "spark.connect.grpc.binding.port": "{port}",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.warehouse.dir": "{folder}",
}}).getOrCreate()
mine("sc://127.0.0.1:{port}")
"""


@pytest.fixture
def python(tmp_path):
    sales = {"b": [1, 1, 2, 2, 3, 3, 4, 4], "i": ["a", "b", "a", "b", "a", "c", "a", "c"]}
    pq.write_table(pa.table(sales), tmp_path / "sales.parquet")

    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=os.environ | QUICK_JAVA | environment,
            capture_output=True,
            text=True,
            timeout=600,
        )

    return run


def check_mined(done, folder):
    assert done.returncode == 0, done.stderr[-3000:]
    assert done.stdout.startswith("Spark: Division by zero")
    assert done.stdout.count("\n") == 1
    assert {f.name for f in folder.iterdir()} == {
        "sales.parquet",
        "itemsets.parquet",
        "rules.jsonl",
    }
    for operation, file in [(sqlmine.itemsets, "itemsets.parquet"), (sqlmine.rules, "rules.jsonl")]:
        expected = operation(folder / "sales.parquet", **OPTIONS).to_arrow().to_pylist()
        assert sqlmine.read(folder / file).to_arrow().to_pylist() == expected != []


def test_mining_with_separate_executors(python, tmp_path):
    check_mined(python("-c", MINE + WITH_EXECUTORS), tmp_path)


def test_mining_through_spark_connect(python, tmp_path, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = THROUGH_CONNECT.format(port=port, folder=tmp_path_factory.mktemp("warehouse"))
    check_mined(python("-c", MINE + server), tmp_path)


def test_a_table_that_would_end_with_the_session_is_refused(python):
    line = "-m sqlmine rules local[1] --table sales.parquet --basket b --item i --output-table t"
    done = python(*line.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert "no lasting catalog" in done.stderr


def test_what_is_missing_is_named_in_one_line(python, tmp_path):
    without = "import sys; sys.modules['pyspark'] = None; import sqlmine.app.main as m; m.main()"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"sc://127.0.0.1:{deaf.getsockname()[1]}"
        for done, cause in [
            (python("-m", "sqlmine", "tables", "local", JAVA_HOME=str(tmp_path)), "Java 17"),
            (python("-c", without, "tables", "local"), "sqlmine[spark]"),
            (python("-m", "sqlmine", "tables", address), "Cannot open a session"),
        ]:
            assert cause in done.stderr
            assert done.stderr.count("\n") == 1, done.stderr
