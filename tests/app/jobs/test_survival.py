"""Real processes that are stopped, killed, starved of disk, or run at the same time."""

import json
import os
import signal
import subprocess
import sys

import duckdb
import pyarrow.parquet as pq
import pytest

import sqlmine

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

JOB = """
source = "shop.duckdb"
record = "record.json"
lock_timeout = 60
[parameters]
v = 1
size = 3
[[step]]
name = "one"
sql = "select $v as v from sales"
output = "out/one.parquet"
[[step]]
name = "two"
sql = "select $v as v from sales"
output = "shop.duckdb"
output_table = "first"
[[step]]
name = "three"
sql = "select $v as v, hash(range) as noise from range($size)"
output = "shop.duckdb"
output_table = "second"
partition = { shop = 4 }
[[step]]
name = "four"
sql = "select $v as v from sales"
output = "out/history"
partition = { shop = 4 }
"""

# Runs the command, which reports and waits after its first call of a chosen function.
PAUSING = """
import pkgutil, sys
from sqlmine.app.main import main
home, _, name = sys.argv.pop(1).rpartition(".")
owner = pkgutil.resolve_name(home)
original = getattr(owner, name)
def pausing(*arguments, **options):
    setattr(owner, name, original)
    result = original(*arguments, **options)
    print("paused", flush=True)
    sys.stdin.readline()
    return result
setattr(owner, name, pausing)
sys.exit(main())
"""
PLAIN = "import sys; from sqlmine.app.main import main; sys.exit(main())"
LIMITED = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0})); " + PLAIN

STAGING = "sqlmine.app.jobs.publishing.write_file"
FILLING = "sqlmine.engines.duckdb_tables.Tables.fill"
COMMITTED = "sqlmine.engines.duckdb_tables.Tables.commit"
MOVING = "sqlmine.app.jobs.publishing.move_file"


class Project:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        (folder / "job.toml").write_text(JOB)
        (folder / "temporary").mkdir()
        with duckdb.connect(folder / "shop.duckdb") as shop:
            shop.execute("create table sales as from range(3)")

    def start(self, *code, **parameters):
        settings = [f"--set={name}={value}" for name, value in parameters.items()]
        process = subprocess.Popen(
            [sys.executable, "-c", *(code or [PLAIN]), "run", "job.toml", *settings],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.folder / "temporary")},
            text=True,
            **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        )
        self.processes.append(process)
        return process

    def paused(self, moment, **parameters):
        process = self.start(PAUSING, moment, **parameters)
        assert "paused\n" in iter(process.stdout.readline, ""), process.stderr.read()
        return process

    def run(self, v):
        sqlmine.run(self.folder / "job.toml", v=v)

    def versions(self):
        """Of the two tables, then of the two files. Each must be whole."""
        with duckdb.connect(self.folder / "shop.duckdb", read_only=True) as shop:
            found = [shop.sql(f"select v from {t}").to_arrow_table() for t in ("first", "second")]
        found += [pq.read_table(self.folder / "out" / name) for name in ("one.parquet", "history")]
        columns = [table["v"].to_pylist() for table in found]
        assert all(column == column[:1] * 3 for column in columns)
        return [column[0] for column in columns]

    def leftovers(self):
        found = self.folder.rglob("*sqlmine-*")
        return [path for path in found if path.suffix != ".cache"]  # compiled templates stay

    def recorded(self):
        return json.loads((self.folder / "record.json").read_text())["parameters"]["v"]


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path)
    made.run(1)
    yield made
    for process in made.processes:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("moment", "versions"),
    [(STAGING, [1] * 4), (FILLING, [1] * 4), (COMMITTED, [2, 2, 1, 1]), (MOVING, [2, 2, 2, 1])],
)
def test_a_kill_leaves_each_output_whole_and_the_next_run_clears_up(project, moment, versions):
    process = project.paused(moment, v=2)
    process.kill()
    process.wait()
    assert project.versions() == versions
    assert project.recorded() == 1
    assert {path.parent.name for path in project.leftovers()} >= {"temporary"}
    project.run(3)
    assert project.versions() == [3] * 4
    assert not project.leftovers()


@pytest.mark.parametrize(("moment", "version"), [(STAGING, 1), (FILLING, 1), (COMMITTED, 2)])
def test_sigterm_leaves_all_old_or_all_new_and_nothing_else(project, moment, version):
    process = project.paused(moment, v=2)
    process.terminate()
    process.communicate("\n")
    assert process.returncode in (128 + signal.SIGTERM, -signal.SIGTERM)
    assert project.versions() == [version] * 4
    assert not project.leftovers()


def test_a_second_run_is_refused_and_does_the_first_no_harm(project):
    first, second = project.paused(STAGING, v=2), project.start(v=3)
    assert "already running" in second.communicate()[1]
    assert second.returncode == 1
    assert project.recorded() == 1
    first.communicate("\n")
    assert (first.returncode, project.versions()) == (0, [2] * 4)


@pytest.mark.parametrize("read_only", [False, True])
def test_a_run_waits_for_a_writer_of_its_source_or_a_reader_of_its_output(project, read_only):
    with duckdb.connect(project.folder / "shop.duckdb", read_only=read_only):
        process = project.start(v=2)
        assert any("Waiting" in line for line in process.stderr)
    process.communicate()
    assert (process.returncode, project.versions()) == (0, [2] * 4)


def test_the_waiting_ends(project):
    (project.folder / "job.toml").write_text(JOB.replace("timeout = 60", "timeout = 0.1"))
    with duckdb.connect(project.folder / "shop.duckdb"):
        process = project.start(v=2)
        assert "Gave up after 0.1 s" in process.communicate()[1]
    assert (process.returncode, project.versions()) == (1, [1] * 4)


@pytest.mark.parametrize("when", ["staging", "committing"])
def test_a_full_disk_changes_nothing(project, when):
    limit = 2**20
    if when == "committing":  # the staged rows fit, but the database cannot grow by as much
        with duckdb.connect(project.folder / "shop.duckdb") as shop:
            shop.execute("create table ballast as select hash(range) from range(2000000)")
        limit = (project.folder / "shop.duckdb").stat().st_size
    process = project.start(LIMITED.format(limit), v=2, size=1_000_000)
    errors = process.communicate()[1]
    assert process.returncode == 1, errors
    assert "too large" in errors
    assert "Traceback" not in errors
    assert project.versions() == [1] * 4
    assert not project.leftovers()


def test_a_disk_that_fills_after_the_commit_loses_nothing(project):
    with duckdb.connect(project.folder / "shop.duckdb") as shop:
        shop.execute("create table ballast as select hash(range) from range(2000000)")
    process = project.start(LIMITED.format(2**20), v=2)
    assert "Every output is published" in process.communicate()[1]
    assert (process.returncode, project.versions()) == (1, [2] * 4)
    project.run(3)
    assert project.versions() == [3] * 4
