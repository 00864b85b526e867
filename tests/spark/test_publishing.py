import secrets

import pyarrow.parquet as pq
import pytest

from sqlmine.app.jobs.publishing import Publication, Target
from sqlmine.errors import InputError


@pytest.fixture
def publish(cluster, tmp_path):
    def run(sql, target, *, finish=True):
        with Publication(tmp_path / "job.toml") as staged:
            staged.stage_table(cluster.sql(sql), target)
            if finish:
                staged.publish()

    return run


@pytest.fixture
def schema(spark):
    name = f"jobs_{secrets.token_hex(4)}"
    spark.sql(f"create schema {name}")
    yield name
    spark.sql(f"drop schema {name} cascade")


def test_parquet_and_partitions(publish, tmp_path):
    whole, part = Target(tmp_path / "out/a.parquet"), Target(tmp_path / "h", partition={"k": "a"})
    for target in (whole, part):
        publish("select 1 as n", target)
        publish("select 2 as n", target)
        publish("select 3 as n", target, finish=False)
        assert pq.read_table(target.path)["n"].to_pylist() == [2]
    assert not list(tmp_path.rglob(".sqlmine-*"))


def test_a_catalog_table_keeps_other_partitions_and_its_owner(publish, spark, schema):
    name = f"{schema}.history"
    for n, key in [(1, "a"), (2, "b"), (3, "b")]:
        publish(f"select {n} as n", Target(table=name, partition={"k": key}))
    publish("select 4 as n", Target(table=name, partition={"k": "a"}), finish=False)
    assert sorted(map(tuple, spark.table(name).collect())) == [(1, "a"), (3, "b")]
    assert spark.sql(f"show tables in {schema}").where("not isTemporary").count() == 1
    spark.sql(f"drop table {name}")
    spark.range(1).write.saveAsTable(name)
    with pytest.raises(InputError, match="did not make it"):
        publish("select 1 as n", Target(table=name))
