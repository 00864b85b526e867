import datetime
import shutil
import signal

import duckdb
import pyarrow as pa
import pytest

import sqlmine
from sqlmine.app.jobs import publishing
from sqlmine.app.jobs.publishing import Publication, Target, check_file, check_target
from sqlmine.core.writing import folders
from sqlmine.errors import InputError, RunError

MONDAY, TUESDAY = datetime.date(2026, 1, 5), datetime.date(2026, 1, 6)


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "job.toml").touch()
    ask(folder / "shop.duckdb", "create table sales as select range as n from range(3)")
    return folder


def ask(file, sql):
    with duckdb.connect(file) as connection:
        return connection.execute(sql).fetchall()


def publish(home, *outputs, job="job.toml"):
    with Publication(home / job) as staged, sqlmine.connect(home / "shop.duckdb") as shop:
        for sql, target in outputs:
            staged.stage_table(shop.sql(sql), target)
        staged.publish()


def listing(home):
    return {
        str(path.relative_to(home)): path.is_file() and path.read_bytes()
        for path in home.rglob("*")
        if ".sqlmine" not in path.parts
    }


@pytest.mark.parametrize("suffix", ["parquet", "csv", "jsonl", "xlsx"])
def test_a_file_goes_into_new_folders_and_a_rerun_replaces_it(home, suffix):
    path = home / "a" / "b" / f"out.{suffix}"
    publish(home, ("from sales", Target(path)))
    path.chmod(0o640)
    publish(home, ("select n + 5 as n from sales", Target(path)))
    assert sqlmine.read(path).to_arrow()["n"].to_pylist() == [5, 6, 7]
    assert path.stat().st_mode & 0o777 == 0o640
    assert not list(home.rglob(".sqlmine-*"))


def test_nothing_changes_without_publish_or_in_a_check(home):
    before = listing(home)
    targets = [
        Target(home / "new" / "a.csv"),
        Target(home / "shop.duckdb", "made"),
        Target(home / "new" / "b.duckdb", "made"),
        Target(home / "history", partition={"day": MONDAY}),
    ]
    for target in targets:
        check_target(home / "job.toml", target)
    check_file(home / "job.toml", home / "new" / "cube", "cube")
    assert not (home / ".sqlmine").exists()
    with Publication(home / "job.toml") as staged, sqlmine.connect(home / "shop.duckdb") as shop:
        for target in targets:
            staged.stage_table(shop.table("sales"), target)
        staged.stage_file(home / "new" / "report.html").write_text("page")
    assert listing(home) == before


@pytest.mark.parametrize("file", ["shop.duckdb", "out/new.duckdb"])
def test_a_job_replaces_its_own_table_even_after_a_move(home, file):
    publish(home, ("select 1", Target(home / file, "made")))
    moved = home.rename(home.with_name("moved"))
    publish(moved, ("select 2", Target(moved / file, "MADE")))
    copied = shutil.copytree(moved, home)
    publish(copied, ("select 3", Target(copied / file, "made")))
    assert [ask(folder / file, "from made") for folder in (moved, copied)] == [[(2,)], [(3,)]]


@pytest.mark.parametrize(
    "change",
    [
        "create or replace table made as select 7",
        "create or replace table made as select 7; comment on table made is '[]'",
        "drop table made; create view made as select 7",
    ],
)
def test_ownership_lapses_when_someone_else_replaces_the_table(home, change):
    output = ("select 1", Target(home / "shop.duckdb", "made"))
    publish(home, output)
    ask(home / "shop.duckdb", change)
    with pytest.raises(InputError, match="did not make it"):
        publish(home, output)
    assert ask(home / "shop.duckdb", "from made") == [(7,)]


@pytest.mark.parametrize("other", ["other.toml", "sub/job.toml"])
def test_another_jobs_table_is_refused(home, other):
    output = ("select 1", Target(home / "shop.duckdb", "made"))
    publish(home, output)
    with pytest.raises(InputError, match=r"belongs to the job 'job\.toml'"):
        publish(home, output, job=other)


def test_tables_change_together_or_not_at_all(home):
    whole = Target(home / "shop.duckdb", "whole")
    part = Target(home / "shop.duckdb", "parts", {"day": MONDAY})
    publish(home, ("select 1 as n", whole), ("select 1 as n", part))
    with pytest.raises(InputError, match="'n' is INTEGER in the table"):
        publish(
            home,
            ("select 2", Target(home / "a.csv")),
            ("select 2", Target(home / "new.duckdb", "t")),
            ("select 2 as n", whole),
            ("select 2.5 as n", part),
        )
    assert ask(home / "shop.duckdb", "from whole, parts") == [(1, 1, MONDAY)]
    assert set(listing(home)) == {"job.toml", "shop.duckdb"}


def test_a_table_made_while_the_job_ran_is_kept(home):
    with Publication(home / "job.toml") as staged, sqlmine.connect() as memory:
        staged.stage_table(memory.sql("select 1"), Target(home / "shop.duckdb", "made"))
        ask(home / "shop.duckdb", "create table made as select 7")
        with pytest.raises(InputError, match="did not make it"):
            staged.publish()
    assert ask(home / "shop.duckdb", "from made") == [(7,)]


@pytest.mark.parametrize("read", ["from made", "from '{}/a.csv'", "from read_csv('{}/*.csv')"])
def test_what_a_later_step_reads_is_never_replaced(home, read):
    outputs = [("select 1 as n", Target(home / "shop.duckdb", "made"))]
    outputs.append(("select 1 as n", Target(home / "a.csv")))
    publish(home, *outputs)
    before = listing(home)
    with pytest.raises(InputError, match="is an input"):
        publish(home, *outputs, (read.format(home), Target(home / "b.parquet")))
    assert listing(home) == before


def test_two_outputs_cannot_share_a_place(home):
    with pytest.raises(InputError, match="Two outputs"):
        publish(home, *[("select 1", Target(home / "shop.duckdb", t)) for t in ("t", "main.T")])


@pytest.mark.parametrize(("path", "table"), [("history", None), ("shop.duckdb", "history")])
def test_a_rerun_replaces_only_its_partition_even_with_no_rows(home, path, table):
    def run(day, where):
        target = Target(home / path, table, {"day": day, "shop": 4})
        publish(home, (f"from sales where {where}", target))
        with sqlmine.connect(home / "shop.duckdb") as shop:
            rows = (shop.table(table) if table else shop.read(home / path)).to_arrow()
        return sorted((row["day"], row["shop"], row["n"]) for row in rows.to_pylist())

    run(MONDAY, "n = 0")
    run(TUESDAY, "n > 0")
    assert run(TUESDAY, "n = 2") == [(MONDAY, 4, 0), (TUESDAY, 4, 2)]
    assert run(TUESDAY, "false") == [(MONDAY, 4, 0)]
    with pytest.raises(InputError, match=r"was written by|Cannot keep partitions"):
        publish(home, ("from sales", Target(home / path, table, {"day": MONDAY})))


def test_any_text_is_safe_as_a_partitions_value(home):
    values = ["../../x", "a/b", "..", "a=b", "50%", "%2F", "é *?'\\", "NULL", "a+b"]
    values.append("__HIVE_DEFAULT_PARTITION__")
    for value in values:
        publish(home, ("select 1 as n", Target(home / "history", partition={"k": value})))
    assert len(list(home.glob("history/*/data.parquet"))) == len(values)
    assert sorted(sqlmine.read(home / "history").to_arrow()["k"].to_pylist()) == sorted(values)


def test_rows_must_lie_in_their_partition(home):
    target = Target(home / "shop.duckdb", "parts", {"n": 1})
    with pytest.raises(InputError, match="2 of the rows lie outside"):
        publish(home, ("select n, 'x' as x from sales", target))
    publish(home, ("select n, 'x' as x from sales where n = 1", target))
    assert ask(home / "shop.duckdb", "select n, x from parts") == [(1, "x")]


def test_partitions_may_have_different_labels(home):
    for day, label in [(MONDAY, "low"), (TUESDAY, "high")]:
        target = Target(home / "shop.duckdb", "parts", {"day": day})
        publish(home, (f"select '{label}'::enum('{label}') as bin", target))
    assert ask(home / "shop.duckdb", "select bin from parts order by day") == [("low",), ("high",)]


def test_models_and_cubes_are_replaced(home):
    for last in (4.0, 8.0):
        rows = pa.table({"k": ["a", "b"], "x": [0.0, last]})
        cube, model = sqlmine.cube(rows, dimensions=["k"]), sqlmine.normalize(rows).model
        with Publication(home / "job.toml") as staged:
            staged.stage_model(cube, home / "out" / "cube")
            staged.stage_model(model, home / "out" / "model.json")
            staged.publish()
        assert sqlmine.load(home / "out" / "model.json") == model
        assert sqlmine.load(home / "out" / "cube").definition == cube.definition
        assert len(list((home / "out" / "cube").iterdir())) == 2


def test_a_stop_waits_until_all_is_published(home, monkeypatch):
    def interrupted_move(staging, target):
        signal.raise_signal(signal.SIGINT)
        folders.move_file(staging, target)

    monkeypatch.setattr(publishing, "move_file", interrupted_move)
    with pytest.raises(KeyboardInterrupt):
        publish(home, *[("select 1", Target(home / name)) for name in ("a.csv", "b.csv")])
    assert {"a.csv", "b.csv"} < set(listing(home))


def test_only_the_same_job_is_locked_out_and_others_keep_their_staging(home):
    with Publication(home / "job.toml") as first:
        first.stage_file(home / "page.html").write_text("page")
        with pytest.raises(RunError, match="already running"):
            publish(home)
        publish(home, ("select 1", Target(home / "a.csv")), job="other.toml")
        first.publish()
    assert (home / "page.html").read_text() == "page"


def test_the_state_can_be_kept_elsewhere(home, monkeypatch):
    monkeypatch.setenv("SQLMINE_STATE_DIR", str(home.parent / "state"))
    publish(home, ("select 1", Target(home / "a.csv")))
    assert not (home / ".sqlmine").exists()
    assert list(home.parent.glob("state/job.toml-*"))
