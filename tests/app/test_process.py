"""What shows only in a real process: signals, pipes and terminals."""

import os
import select
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import duckdb
import pytest

pty = pytest.importorskip("pty")

TOY = Path(__file__).with_name("toy_operations.py")
PATIENCE = 20


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pytest.fixture
def start(folder, scratch):
    with ExitStack() as stack:

        def started(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
            process = subprocess.Popen(
                [sys.executable, TOY, *words],
                stdout=stdout,
                stderr=stderr,
                text=True,
                env={**os.environ, "TMPDIR": str(scratch), "TERM": "xterm", "COLUMNS": "100"},
                # A background job inherits Ctrl-C as ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield started


@pytest.fixture
def on_terminal(start):
    """Starts a command on a terminal, and reads it to the end or until some text appears."""
    ours, theirs = pty.openpty()

    def run(*words, until=None):
        process = start(*words, stdout=theirs, stderr=theirs)
        os.close(theirs)
        seen = b""
        with suppress(OSError):  # Linux reports the end of the output as an error
            while select.select([ours], [], [], PATIENCE)[0] and (chunk := os.read(ours, 65536)):
                seen += chunk
                if until and until.encode() in seen:
                    process.send_signal(signal.SIGINT)
                    until = None
        return process.wait(PATIENCE), seen.decode()

    yield run
    os.close(ours)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_cleanly(start, folder, scratch, number):
    before = set(folder.iterdir())
    process = start("spin-forever", "sales.csv", "-o", "out.parquet")
    assert process.stdout.readline() == "started\n"
    assert any(scratch.glob("sqlmine*"))
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.7)  # into the statement, and past when a terminal would get a bar
    process.send_signal(number)
    assert process.communicate(timeout=PATIENCE) == ("", "sqlmine: stopped.\n")
    assert process.returncode == 128 + number
    assert set(folder.iterdir()) == before
    assert not any(scratch.glob("sqlmine*"))


@pytest.mark.parametrize("format_", ["table", "csv"])
def test_a_closed_pipe_is_no_error(start, scratch, format_):
    process = start("echo", "sales.csv", "--sql", "from range(300000)", "--format", format_)
    assert process.stdout.readline().strip() == "range"
    process.stdout.close()
    assert process.stderr.read() == "note: Nothing was changed.\n"
    assert process.wait(PATIENCE) == 0
    assert not any(scratch.glob("sqlmine*"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_an_error(start):
    with Path("/dev/full").open("w") as full:
        process = start("echo", "sales.csv", stdout=full)
    assert process.stderr.read().endswith("sqlmine: error: [Errno 28] No space left on device\n")
    assert process.wait(PATIENCE) == 1


def test_a_locked_database_gets_one_line(start):
    with duckdb.connect("store.duckdb"):
        process = start("echo", "store.duckdb", "--table", "sales")
        [said] = process.communicate(timeout=PATIENCE)[1].splitlines()
    assert "locked" in said
    assert process.returncode == 1


def test_a_terminal_gets_a_preview(on_terminal):
    code, seen = on_terminal("echo", "sales.csv", "--sql", "from range(500)")
    assert code == 0
    assert "500 rows. The first 30 are shown. Use --format" in seen
    assert "499" not in seen


def test_csv_on_a_terminal_is_inert(on_terminal):
    query = "select 'a' || chr(27) || '[2J' as x"
    _, seen = on_terminal("echo", "sales.csv", "--sql", query, "--format", "csv")
    assert r"a\x1b[2J" in seen
    assert "\x1b[2J" not in seen


def test_long_work_shows_its_level_and_gives_the_cursor_back(on_terminal):
    code, seen = on_terminal("spin-forever", "sales.csv", until="level [bold]2")
    assert code == 130
    assert seen.rindex("\x1b[?25h") > seen.rindex("\x1b[?25l")
    assert seen.endswith("sqlmine: stopped.\r\n")


def test_the_overview_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sqlmine", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "sqlmine.app.main" in imported
    assert not imported & {"duckdb", "pyarrow", "pydantic", "rich", "jinja2"}
