import os
import signal
import threading
import time

import pytest

import sqlmine
from sqlmine import InputError


@pytest.fixture(params=[None, "working"])
def watched(request, spark):
    """A warehouse, and a function that lists all that it has added to the session."""
    spark.sql("create schema if not exists working")

    def state():
        tables = {row.tableName for row in spark.sql("show tables in working").collect()}
        checkpoints = set(spark.sparkContext._jsc.getPersistentRDDs())
        return tables | checkpoints | set(spark.sparkContext.getJobTags())

    spark.conf.set("spark.sql.ansi.enabled", "false")
    before, settings = state(), spark.conf.getAll

    def added():
        assert spark.conf.getAll == settings
        return state() - before

    with sqlmine.connect(spark, scratch=request.param) as warehouse:
        yield warehouse, added
    spark.conf.unset("spark.sql.ansi.enabled")
    spark.sql("drop schema working")


def test_scratch_goes_after_success_and_error(spark, watched):
    warehouse, added = watched
    data = warehouse.adopt(spark.sql("select id as b, 'x' as i from range(0, 2, 1, 1)"))
    held = added()
    found = sqlmine.itemsets(data, basket="b", item="i", min_count=1)
    assert found.to_arrow()["count"].to_pylist() == [2]
    assert added() > held
    del found
    assert added() == held
    with pytest.raises(InputError, match="Division by zero"):
        warehouse.engine.store("select 1 div id as n from range(2)")
    assert added() == held
    kept = data.limit(1)
    warehouse.close()
    assert not added()
    with pytest.raises(InputError, match="closed"):
        kept.to_arrow()


@pytest.mark.parametrize("action", ["store", "fetch", "stream"])
def test_ctrl_c_stops_the_job_and_leaves_nothing(spark, watched, action):
    warehouse, added = watched
    jobs = spark.sparkContext.statusTracker().getActiveJobsIds

    def interrupt():
        while not jobs():
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    endless = "select id from range(0, 1000000000000000, 1, 1) where xxhash64(id) = 1"
    with pytest.raises(KeyboardInterrupt):
        getattr(warehouse.engine, action)(endless)
    spark.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()
    assert not jobs()
    assert not added()


def test_wrong_options_are_refused(spark):
    with pytest.raises(InputError, match="no such schema"):
        sqlmine.connect(spark, scratch="absent")
    with pytest.raises(InputError, match="are for DuckDB"):
        sqlmine.connect(spark, threads=2)
    with pytest.raises(InputError, match="already runs"):
        sqlmine.connect("local[1]")
