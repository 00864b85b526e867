"""The rules that hold for every operation, shown on a tiny one."""

import gc
import inspect
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import InputError
from sqlmine.core.columns import SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Options, option
from sqlmine.core.table import Table

PETS = pa.table({"Pet's": ["cat", "dog", "cat"]})
TALLY = [{"value": "cat", "n": 2}, {"value": "dog", "n": 1}]


class TallyOptions(Options):
    column: str = option(..., "The column to count.")
    having: str = option("true", "A SQL condition on the counts.")
    share: float = option(0.5, "A fraction.", gt=0, le=1)


@operation
def tally(run: Run, options: TallyOptions) -> Table:
    """Count the values of a column."""
    counts = run.store("counts", data=run.data.relation, column=run.data.column(options.column))
    kept = run.store("kept", counts=counts, condition=run.expression(options.having))
    return run.result(kept, [SortKey("n", descending=True), SortKey("value")])


@pytest.fixture(autouse=True)
def _templates(define_templates):
    define_templates(
        counts="select {{ column }} as value, count(*) as n from {{ data }} group by all",
        kept="select * from {{ counts }} where {{ condition }}",
    )


def test_one_declaration_gives_signature_help_and_record():
    assert list(inspect.signature(tally).parameters) == ["data", "column", "having", "share"]
    assert "column: The column to count." in tally.__doc__
    result = tally(PETS, column="PET'S")
    assert result.to_arrow().to_pylist() == TALLY
    assert "-- counts:" in result.explain()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "column is required"),
        ({"colum": "x"}, "Did you mean 'column'"),
        ({"column": "pets"}, 'Did you mean "Pet\'s"'),
        ({"column": "user"}, "No column 'user'"),
        ({"column": "x", "share": 2}, "share=2"),
        ({"column": "x", "share": float("nan")}, "share=nan"),
        ({"column": "pet's", "having": "true; drop table x"}, "not one SQL expression"),
    ],
)
def test_bad_options_are_one_line(options, message):
    with pytest.raises(InputError, match=message) as caught:
        tally(PETS, **options)
    assert "\n" not in str(caught.value)


def test_a_result_lives_as_long_as_anything_needs_it(warehouse):
    result = tally(warehouse.adopt(PETS), column="pet's")
    assert len(warehouse.engine.scratch_names()) == 1
    derived = result.where("n > 0")
    del result
    reader = derived.to_batches()
    del derived
    assert reader.read_all().to_pylist() == TALLY
    del reader
    gc.collect()
    assert warehouse.engine.scratch_names() == []


def test_an_error_drops_scratch_tables_and_carries_its_sql(warehouse):
    data = warehouse.adopt(PETS)
    before = warehouse.engine.scratch_names()
    with pytest.raises(InputError) as caught:
        tally(data, column="pet's", having="cast(value as int) > 0")
    assert warehouse.engine.scratch_names() == before
    assert caught.value.step == "kept"
    assert "cast(value as int)" in caught.value.sql


def test_an_open_reader_blocks_nothing(warehouse):
    numbers = warehouse.sql("from range(1_000_000)")
    reader = numbers.to_batches()
    first = reader.read_next_batch()
    assert tally(warehouse.adopt(PETS), column="pet's").to_arrow().to_pylist() == TALLY
    assert len(first) + len(reader.read_all()) == 1_000_000


def test_threads_share_a_warehouse(warehouse):
    def count(size):
        result = tally(warehouse.sql(f"select 1 as x from range({size})"), column="x")
        return result.to_arrow()["n"][0].as_py()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(count, range(1, 60))) == list(range(1, 60))
    assert warehouse.engine.scratch_names() == []


def test_spill_is_private_and_goes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with sqlmine.connect(memory_limit="40MB", threads=1) as warehouse:
        result = warehouse.sql("select hash(range) from range(8_000_000)").limit(8_000_000)
        [folder] = tmp_path.iterdir()
        assert len(result) == 8_000_000
        assert list(folder.iterdir())
        assert folder.stat().st_mode & 0o077 == 0
    assert not list(tmp_path.iterdir())


INTERRUPTED = """
import threading, time, sqlmine
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import Options

@operation
def endless(run: Run, options: Options):
    first = run.materialize(run.data.limit(1).relation, "first")
    threading.Thread(target=announce).start()
    run.materialize(warehouse.sql("select sum(hash(range)) from numbers").relation, "second")

def announce():
    while not warehouse.engine.progress():
        time.sleep(0.01)
    print("running", flush=True)

warehouse = sqlmine.connect()
data = warehouse.register("numbers", warehouse.sql("from range(100_000_000_000)"))
try:
    endless(data)
except KeyboardInterrupt:
    pass
print(len(warehouse.engine.scratch_names()), len(data.limit(3)))
"""


def test_ctrl_c_leaves_nothing_and_the_warehouse_usable(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert child.stdout.readline() == "running\n"
            assert list(tmp_path.glob("sqlmine-*"))
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=20)[0] == "1 3\n"  # the one name left is the data's
        finally:
            child.kill()
    assert not list(tmp_path.glob("sqlmine-*"))
