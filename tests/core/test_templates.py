import datetime
import math
from decimal import Decimal

import jinja2
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sqlmine.core.columns import Name
from sqlmine.core.statements import Statements

AWKWARD = [
    "it's",
    'a"b',
    "{{ 7 * 7 }}",
    "{% x %}",
    "'; select 1 --",
    "\\'",
    "a\0b",
    "<&>",
    "茶",
    "",
]
seeded = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture
def run(warehouse, define_templates):
    define_templates(
        echo="select {{ value }} as x",
        named="select 1 as {{ name }}",
        minus="select 5-{{ value }} as x, 5-{{ value * 2 }} as y",
        tilde="select {{ value ~ ' || ' ~ value }} as x",
        joined="select [{{ values | join(', ') }}] as x",
        safe="select {{ value | safe }} as x",
    )
    return Statements(warehouse.engine).row


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_through_every_operator(run, text):
    assert run("echo", value=text) == run("safe", value=text) == {"x": text}
    assert run("tilde", value=text) == {"x": text * 2}
    assert run("joined", values=[text, text]) == {"x": [text, text]}


@pytest.mark.parametrize("name", [text for text in AWKWARD if text and "\0" not in text] + ["from"])
def test_names_stay_names(run, name):
    assert run("named", name=Name(name)) == {name: 1}


@seeded
@given(st.text() | st.floats(allow_nan=False) | st.integers(-(2**63), 2**63 - 1) | st.dates())
def test_values_come_back_exactly(run, value):
    assert run("echo", value=value) == {"x": value}


@pytest.mark.parametrize("value", [None, True, Decimal("-1.50"), datetime.datetime(2024, 2, 29, 1)])
def test_other_values(run, value):
    assert run("echo", value=value) == {"x": value}


def test_numbers(run):
    assert run("minus", value=-1) == {"x": 6, "y": 7}
    assert run("minus", value=-0.1) == {"x": 5.1, "y": 5.2}
    assert run("joined", values=[0.1, -math.inf]) == {"x": [0.1, -math.inf]}
    assert math.isnan(run("echo", value=math.nan)["x"])


@pytest.mark.parametrize("value", [object(), b"bytes", {"not a field": 1}, ["a list"]])
def test_what_cannot_be_sealed_or_printed_is_refused(run, value):
    with pytest.raises(TypeError):
        run("echo", value=value)


def test_a_missing_parameter_is_refused(run):
    with pytest.raises(jinja2.UndefinedError):
        run("echo")
