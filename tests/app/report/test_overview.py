"""`sqlmine report`: what goes on the page, and where the page goes."""

import errno
import random
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.app.report import overview, render
from sqlmine.app.report.survey import commonest, survey
from sqlmine.core.warehouse import as_table

MIXED = """
select range as n, range % 7 as "storeId", 'c' || range as email, range % 5 as "</script><b>",
    if(range % 10 = 0, 'nan'::double, range * 1.5) as amount, ['a', 'b'][range % 2 + 1] as place,
    range % 3 = 0 as paid, date '2026-01-01' + range::int as day, null::int as nothing, 'x' as same,
    timestamp '2026-01-01' + to_hours(range) as seen, [range] as list, {'a': range} as struct,
    uuid() as key, 'a'::blob as bytes, time '10:00' as clock, to_days(range::int) as wait
from range(60)
"""


@pytest.fixture(autouse=True)
def without_charts(monkeypatch):
    monkeypatch.setattr(render, "_pictures", lambda table: ([], []))


@pytest.fixture
def sections(folder, monkeypatch):
    """Reports on a query, and gives the page's sections."""
    found = {}

    def page(title, sections, facts):
        found.update(sections)
        return render.page(title, sections, facts)

    monkeypatch.setattr(overview, "page", page)
    with sqlmine.connect() as warehouse:
        yield lambda query, **options: sqlmine.report(warehouse.sql(query), **options) or found


def column(table, name):
    return table.to_arrow()[name].to_pylist()


def test_every_kind_of_column_finds_its_place(sections):
    found = sections(MIXED)
    assert [name for name, content in found.items() if isinstance(content, str)] == []
    assert column(found["Columns"], "role") == [
        *["identifier"] * 3,
        *["number", "number", "category", "category", "time", "empty", "constant", "time"],
        *["other"] * 6,
    ]
    assert column(found["Columns"], "missing")[:9] == [0, 0, 0, 0, 6, 0, 0, 0, 60]
    assert set(column(found["Distributions"], "column")) == {"amount"}
    assert column(found["Common values"], "value") == [*"01234ab", "false", "true"]
    assert sum(column(found["Over time: day"], "count")) == 60
    assert sum(column(found["Characterization"], "count")) == 60
    assert len(found["Correlations"]) == 15


@pytest.mark.parametrize("rows", [0, 1])
def test_a_table_with_nothing_to_mine_gives_notes(sections, rows):
    found = sections(f"{MIXED} limit {rows}")
    assert len(found.pop("Columns")) == 17
    assert all(isinstance(content, str) for content in found.values())
    assert ("has no rows" in Path("report.html").read_text("utf-8")) == (rows == 0)


def test_a_named_column_is_described_though_it_looks_like_an_id(sections):
    found = sections(MIXED, columns="storeid")
    assert set(column(found["Common values"], "column")) == {"storeId"}


def test_evenly_spread_whole_numbers_give_a_flat_histogram(sections):
    found = sections("select range % 64 as age from range(640)")
    assert column(found["Distributions"], "count") == [40] * 16


def test_the_characterization_skips_a_column_that_repeats_another(sections):
    found = sections(
        "select 'a' || range % 2 a, 'b' || range % 2 b, 'c' || range % 3 c from range(60)"
    )
    assert found["Characterization"].schema.names == ["a", "c", "count", "t_weight"]


def test_a_wide_table_says_what_is_covered(sections):
    found = sections(
        f"select {', '.join(f'range % {i + 2} as c{i}' for i in range(32))} from range(50)"
    )
    assert "first 30 of 32 columns" in found["Correlations"].info["notes"][-1]


def test_commonest_values_match_a_plain_count():
    pick = random.Random(1).choice
    values = {name: [pick([None, *"abcdefghijkl"]) for _ in range(300)] for name in ("n", "v1")}
    data = as_table(pa.table(values))
    found = commonest(data, survey(data, [], keep_all=False)[0])
    expected = []
    for name, labels in values.items():
        counts = Counter(filter(None, labels))
        top = sorted(counts, key=lambda label: (-counts[label], label))[:10]
        expected += [(name, each, counts[each], counts[each] / counts.total()) for each in top]
    assert [tuple(row.values()) for row in found.to_arrow().to_pylist()] == expected
    assert found.info["notes"] == ["Only the 10 commonest values are listed for n, v1."]
    assert ">v1</text>" in found.plot().to_svg()


def test_the_command_mines_rules(cli, folder):
    done = cli("report sales.csv --basket invoice --item product --min-support 0.5 -o s.html")
    assert (done.code, done.out) == (0, "")
    html = (folder / "s.html").read_text("utf-8")
    assert "<h1>sales.csv</h1>" in html
    assert ">0.6667</td>" in html  # two of the three baskets with bread hold milk


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--basket invoice", "Rules need item"),
        ("--basket invoice --item prodct", "Did you mean 'product'"),
        ("--columns prodct", "Did you mean 'product'"),
        ("-o sales.csv", "end its name in .html"),
        ("-o link.html", "is an input"),
        ("-o missing/r.html", "folder does not exist"),
    ],
)
def test_mistakes_are_refused_and_change_nothing(cli, folder, flags, message):
    (folder / "link.html").symlink_to("sales.csv")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = cli(f"report sales.csv {flags}")
    assert done.code == 2
    assert message in done.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_link_to_the_source_database_is_refused(cli, folder):
    (folder / "link.html").symlink_to("store.duckdb")
    assert "is an input" in cli("report store.duckdb --table sales -o link.html").err


def test_a_full_disk_leaves_the_old_page(cli, folder, monkeypatch):
    (folder / "report.html").write_text("old")
    before = set(folder.iterdir())

    def write_half(path, text, **_):
        path.write_bytes(text[:100].encode())
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert cli("report sales.csv").code == 1
    assert (folder / "report.html").read_text() == "old"
    assert set(folder.iterdir()) == before
