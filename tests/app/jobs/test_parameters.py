from datetime import date, datetime

import duckdb
import pytest

from sqlmine import InputError
from sqlmine.app.jobs.parameters import Parameters

TODAY = date(2026, 3, 1)


def one(default, **given):
    return Parameters.of({"x": default}, given, TODAY)


@pytest.mark.parametrize(
    ("default", "text", "value"),
    [
        (TODAY, "yesterday", date(2026, 2, 28)),
        ("today", "today-30d", date(2026, 1, 30)),
        ("today-1d", "2025-05-06", date(2025, 5, 6)),
        ("a", "007", "007"),
        ("a", "today", "today"),
        (1, "-7", -7),
        (0.5, "1", 1.0),
        (True, "false", False),
    ],
)
def test_a_value_takes_the_type_of_its_default(default, text, value):
    found = one(default, x=text).values["x"]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("default", "value"),
    [(1, "1.5"), (1, True), (0.5, "nan"), (True, "yes"), (TODAY, "today-9999999d"), ("a", 1)],
)
def test_other_values_are_refused(default, value):
    with pytest.raises(InputError, match="'x' takes"):
        one(default, x=value)


@pytest.mark.parametrize(
    "value", ["it's -- $x \\ é", "", -5, 2**40, 0.1, False, TODAY, datetime(2026, 1, 2, 3, 4)]
)
def test_only_tokens_are_bound(value):
    sql = """select 'é$x', /* $y */ $x as "$y", $$ $x $$, $x -- $y"""
    assert duckdb.sql(one(value).in_sql(sql)).fetchall() == [("é$x", value, " $x ", value)]


@pytest.mark.parametrize("value", ["..", "a/b", "a\\b", "", "~", "*", "c:"])
def test_a_value_stays_in_its_folder(value):
    with pytest.raises(InputError, match="part of a path"):
        one(value).in_path("out/${x}/a.csv")


def test_options():
    given = {"a": ["$x", "$$x", "$5", "n${x}"]}
    assert one(3).in_option(given) == {"a": [3, "$x", "$5", "n3"]}
