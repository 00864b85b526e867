import unicodedata

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import sqlmine
from sqlmine.core.display import as_html, as_lines, as_text, inert


def cells(table):
    return [line.strip() for line in as_lines(table)][2:]


def test_lists_floats_and_missing_values(warehouse):
    rows = {"items": [["a", "b, c"], None], "count": [1200, 7], "support": [0.03125, None]}
    assert repr(warehouse.adopt(pa.table(rows))).splitlines() == [
        "items        count  support",
        "-----------  -----  -------",
        '[a, "b, c"]   1200  0.03125',
        "NULL             7     NULL",
        "",
        "2 rows.",
    ]


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("1234567.891::double", "1234567.89"),
        ("1e-30::double", "1.000e-30"),
        ("0::double", "0.000"),
        ("'inf'::double", "inf"),
        ("'nan'::double", "nan"),
        ("1.50::decimal(5, 2)", "1.50"),
        ("true", "true"),
        ("'NULL'", '"NULL"'),
        ("[[1, 2], [], [null]]", "[[1, 2], [], [NULL]]"),
        ("{'a': 1, 'b': 'x'}", "{a: 1, b: x}"),
        ("date '12000-01-02'", "12000-01-02"),
        ("timestamp '2027-01-02 03:04:00'", "2027-01-02 03:04:00"),
        ("timestamp_ns '2027-01-02 03:04:05.000000006'", "2027-01-02 03:04:05.000000006"),
        ("interval 3 day", "0 months 3 days 0.0 seconds"),
        ("'[bold]x[/] :smile:'", "[bold]x[/] :smile:"),
    ],
)
def test_values(warehouse, expression, shown):
    assert cells(warehouse.sql(f"select {expression} as x")) == [shown]


def test_control_characters_are_spelt_out(warehouse):
    table = warehouse.adopt(pa.table({"a\x1b[2J": ["\x1b]0;x\x07\r\n\u202e"], "b": [["\x9b"]]}))
    header, _, row, *_ = as_text(table).splitlines()
    assert header.split() == [r"a\x1b[2J", "b"]
    assert row.split() == [r"\x1b]0;x\x07\r\n\u202e", r"[\x9b]"]


@settings(derandomize=True)
@given(st.text())
def test_inert_text_has_no_control_characters(text):
    assert not {unicodedata.category(c) for c in inert(text)} & {"Cc", "Zl", "Zp"}


def test_a_long_table_says_how_much_is_shown(warehouse):
    lines = as_text(warehouse.sql("select * from range(1500)"), width=200).splitlines()
    assert len(lines) == 24
    assert lines[-1].startswith("1,500 rows. The first 20 are shown. Use to_arrow()")
    assert as_text(warehouse.sql("select * from range(20)")).endswith("\n20 rows.")


def test_a_wide_table_names_the_columns_left_out(warehouse):
    table = warehouse.adopt(pa.table({f"column_{i}": [i] for i in range(6)}))
    text = " ".join(as_text(table, width=40).split())
    assert "Columns not shown: column_4, column_5. Use to_arrow()" in text


def test_long_text_wraps_and_very_long_text_is_cut(warehouse):
    words = [f"word{i}" for i in range(20)]
    text = as_text(warehouse.adopt(pa.table({"x": [" ".join(words)]})), width=30)
    assert text.split()[2:] == [*words, "1", "row."]
    assert "Long values are cut" in as_text(warehouse.sql("select repeat('x', 999) as x"))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text("ab 漢,", max_size=80), min_size=1, max_size=6), st.integers(10, 120))
def test_a_preview_fits_the_width(texts, width):
    with sqlmine.connect() as warehouse:
        table = warehouse.adopt(pa.table({f"c{i}": [text] for i, text in enumerate(texts)}))
        assert max(map(cell_len, as_text(table, width=width).splitlines())) <= width


def test_lines_hold_every_row_in_full(warehouse):
    assert cells(warehouse.sql("select * from range(125000)")) == list(map(str, range(125000)))
    assert cells(warehouse.sql("select repeat('x', 999)")) == ["x" * 999]


def test_an_empty_table_keeps_its_header(warehouse):
    table = warehouse.sql("select 1.5::double as a, current_date as bc where false")
    assert list(as_lines(table)) == ["a  bc", "-  --"]
    assert as_text(table).splitlines() == ["a  bc", "-  --", "", "0 rows."]


def test_html_escapes_names_and_values(warehouse):
    html = as_html(warehouse.adopt(pa.table({"<b>": [["<script>&"]] * 21})))
    assert "&lt;b&gt;" in html
    assert html.count("[&lt;script&gt;&amp;]") == 20
    assert "<script>" not in html
    assert "21 rows. The first 20 are shown." in html
