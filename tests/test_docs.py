"""Runs the manual's Python examples, and the examples in each operation's help."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import sqlmine
from sqlmine.app.demo import build_shop
from sqlmine.app.main import main
from sqlmine.registry import OPERATIONS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_SPARK = re.compile(r"local\[|SparkSession|\(spark\b")


def examples(page):
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [block for block in blocks if not NEEDS_SPARK.search(block)]


@pytest.fixture(scope="module")
def built_shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.duckdb"
    build_shop(path, 0.2)
    return path


@pytest.fixture
def beside_the_shop(built_shop, tmp_path, monkeypatch):
    shutil.copy(built_shop, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_python_examples_run(page, beside_the_shop):
    names = {}
    for block in examples(page):
        exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_help_examples_run(operation, beside_the_shop, capsys):
    text = getattr(sqlmine, operation).summary.replace("\\\n", " ")
    commands = re.findall(r"^ +sqlmine (.*)", text, re.M)
    assert commands
    for command in commands:
        assert main(shlex.split(command)) == 0, capsys.readouterr().err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", re.sub(r"`.*?`", "", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
