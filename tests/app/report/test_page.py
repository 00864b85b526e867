"""The page, as a reader meets it in Chromium."""

import sys

import pytest

import sqlmine
from sqlmine.app.report import page
from sqlmine.app.report.grid import LONGEST_CELL, MOST_ROWS

MARKUP = ["</script><b>", "<img src=x onerror=alert(1)>", "{{ 7 * 7 }} &amp; <!--"]


@pytest.fixture
def sql():
    with sqlmine.connect() as warehouse:
        yield warehouse.sql


@pytest.fixture
def rules():
    import pyarrow as pa

    baskets = pa.table({MARKUP[0]: [MARKUP] * 6 + [["tea"]] * 2})
    return sqlmine.rules(baskets, item=MARKUP[0])


def cells(tab, column=1):
    return tab.locator(f"tbody tr:visible td:nth-child({column})").all_text_contents()


def test_text_stays_text_and_charts_are_drawn(show, rules):
    rules.info["notes"].append(MARKUP[1])
    tab = show(page(MARKUP[0], [(MARKUP[0], rules), ("b", MARKUP[2])], {MARKUP[0]: MARKUP[1]}))
    assert tab.title() == MARKUP[0]
    for selector in ("h1", "h2", "dt", "nav a"):
        assert tab.locator(selector).first.text_content() == MARKUP[0]
    assert set(MARKUP[1:]) <= set(tab.locator(".note").all_text_contents())
    assert set(MARKUP) <= set(cells(tab))
    assert (tab.locator("b, img[onerror]").count(), tab.locator("script").count()) == (0, 1)
    widths = tab.locator("img").evaluate_all("images => images.map(each => each.naturalWidth)")
    assert len(widths) == 3
    assert min(widths) > 100
    assert not tab.locator("pre").is_visible()
    tab.click("summary")
    assert tab.locator("pre").is_visible()
    assert tab.locator("pre").text_content() == rules.explain()

    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    "rising",
    [
        ["-20", "-3", "9", "10", "9007199254740992", "9007199254740993"],
        ["'-inf'::double", "0.5", "1.0000001", "1.0000002", "1e20", "'inf'::double"],
        ["-1.5", "2.25", "10.0"],
        ["'apple'", "'Banana'", "'cherry'"],
        ["date '0999-01-01'", "date '2026-02-01'", "date '12026-01-01'"],
        ["interval 9 day", "interval 10 day", "interval 1 month"],
        [f"'{size}'::enum('small', 'medium', 'large')" for size in ("small", "medium", "large")],
    ],
)
def test_sorting_goes_by_value_with_missing_last(show, sql, rising):
    rows = [f"({place}, {value})" for place, value in enumerate(rising)]
    given = ", ".join([*rows[:0:-1], "(-1, null)", rows[0]])
    tab = show(page("t", [("s", sql(f"from (values {given}) t(place, v)"))], {}))
    original, places = cells(tab), [str(place) for place in range(len(rising))]
    for expected in ([*places, "-1"], [*places[::-1], "-1"], original):
        tab.locator("th button").last.click()
        assert cells(tab) == expected


def test_searching_needs_every_word_and_keeps_to_its_section(show, sql):
    table = sql("from (values ('Green tea', 1), ('Black tea', 2), ('</script><b>', 2)) t(a, b)")
    tab = show(page("t", [("one", table), ("two", table)], {}))
    one, two = tab.locator("section").all()
    for words, expected in {
        "TEA": ["Green tea", "Black tea"],
        "2 tea": ["Black tea"],
        "</script><b>": ["</script><b>"],
        ".*": [],
    }.items():
        one.locator("input").fill(words)
        assert cells(one) == expected
        assert one.locator("output").text_content() == f"{len(expected)} matching “{words}”."
        assert len(cells(two)) == 3
    one.locator("input").fill("")
    assert len(cells(one)) == 3


def test_caps_are_stated_and_print_shows_every_row(show, sql):
    long = sql(f"select range, if(range = 0, repeat('x', {LONGEST_CELL + 1}), '') from range(2500)")
    tab = show(page("t", [("long", long), ("whole", sql(f"from range({MOST_ROWS})"))], {}))
    capped, whole = tab.locator("section").all()
    assert capped.locator("tbody tr").count() == MOST_ROWS
    assert "The first 1,000 of 2,500 rows" in capped.locator(".size").inner_text()
    assert "cut at 1,000 characters" in capped.locator(".size").inner_text()
    assert whole.locator(".size").inner_text().strip() == "1,000 rows."
    hidden_height = "box => box.scrollHeight - box.clientHeight"
    assert whole.locator(".rows").evaluate(hidden_height) > 0
    tab.emulate_media(media="print")
    assert whole.locator(".rows").evaluate(hidden_height) == 0


def test_a_note_stands_in_for_charts_without_the_extra(rules, monkeypatch):
    monkeypatch.setitem(sys.modules, "altair", None)
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    html = page("t", [("s", rules)], {})
    assert "<img" not in html
    assert html.count("sqlmine[charts]") == 1
    assert "<td" in html


def test_every_type_of_column_can_be_shown(sql):
    values = ["2::hugeint", "2::uhugeint", "2::bignum", "uuid()", "'a'::blob", "time '10:00'"]
    values += ["'infinity'::date", "'infinity'::timestamp", "now()", "map {1: 2}", "{'a': [1]}"]
    values += ["[1, 2]::int[2]", "null", "'101'::bit", "'nan'::float", "true"]
    named = ", ".join(f"if(range = 0, {value}, null) c{i}" for i, value in enumerate(values))
    html = page("t", [("s", sql(f"select {named} from range(2)"))], {})
    assert html.count("</td>") == 2 * len(values)
    assert html.count('data-rank="') == len(values) - 2  # all but the null and the NaN
