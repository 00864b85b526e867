import shlex
from types import SimpleNamespace

import duckdb
import pytest

from sqlmine.app.main import main
from sqlmine.registry import OPERATIONS

SALES = "invoice,product\n1,bread\n1,milk\n2,bread\n2,milk\n3,bread\n4,tea\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with sales.csv and a store.duckdb of two tables."""
    work = tmp_path / "work"
    work.mkdir()
    monkeypatch.chdir(work)
    (work / "sales.csv").write_text(SALES)
    with duckdb.connect("store.duckdb") as connection:
        connection.execute("create table sales as from 'sales.csv'")
        connection.execute("create table products as select 'tea' as product, 'Green tea' as name")
    return work


@pytest.fixture
def cli(folder, capsys, monkeypatch):
    """Runs a command line in this process, with `echo` among the operations."""
    monkeypatch.setitem(OPERATIONS, "echo", "tests.app.toy_operations")

    def run(line):
        code = main(shlex.split(line))
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run
