import sys
from pathlib import Path

import pyarrow as pa
import pytest

import sqlmine
from tests.app.report.conftest import browser, show  # noqa: F401

RULES = "rules sales.csv --basket invoice --item product --min-count 1"
ODD = "</script><b>"


@pytest.fixture
def itemsets():
    return sqlmine.itemsets(pa.table({"b": [1], "i": [ODD]}), basket="b", item="i", min_count=1)


def test_the_page_works_offline_and_keeps_text_as_text(itemsets, show):  # noqa: F811
    tab = show(itemsets.plot().to_html())
    tab.locator(".mark-rect path").hover()
    assert tab.locator("#vg-tooltip-element.visible").inner_text() == f"{ODD}: 100%"
    assert tab.locator("b").count() == 0


def test_a_notebook_shows_it(itemsets):
    assert itemsets.plot()._repr_svg_().startswith("<svg")


def test_the_flag_draws_beside_the_rows(cli, folder):
    done = cli(f"{RULES} --plot rules.png")
    assert done.code == 0
    assert "bread" in done.out
    assert (folder / "rules.png").read_bytes().startswith(b"\x89PNG")
    assert cli(f"{RULES} --plot rules.svg --plot-kind matrix").code == 0
    assert "Antecedent" in (folder / "rules.svg").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{RULES} --plot a.jpg", ".html, .png, .svg"),
        (f"{RULES} --plot absent/a.svg", "folder does not exist"),
        (f"{RULES} --plot-kind matrix", "goes with --plot"),
        (f"{RULES} --plot a.svg --plot-kind pie -o a.csv", "no chart 'pie'"),
        ("normalize sales.csv --plot a.svg --save-model m.json", "no natural chart"),
        ("cube sales.csv --dimensions product --save-model c --plot a.svg --plot-kind pie", "bars"),
    ],
)
def test_a_mistake_writes_nothing(cli, folder, line, message):
    before = set(folder.iterdir())
    done = cli(line)
    assert (done.code, done.out, set(folder.iterdir())) == (2, "", before)
    assert message in done.err


def test_an_input_is_never_replaced(folder):
    (folder / "link.svg").symlink_to("sales.csv")
    with pytest.raises(sqlmine.SqlmineError, match="is an input"):
        sqlmine.histogram("sales.csv").plot().save("link.svg")
    assert (folder / "sales.csv").read_text().startswith("invoice")


def test_a_full_disk_leaves_the_old_chart(itemsets, tmp_path, monkeypatch):
    def fill(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "a.svg").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(sqlmine.SqlmineError, match="No space"):
        itemsets.plot().save(tmp_path / "a.svg")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_without_the_extra_one_line_names_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    done = cli(f"{RULES} --plot a.svg")
    assert done.err == "sqlmine: error: Charts need an extra: pip install 'sqlmine[charts]'.\n"
