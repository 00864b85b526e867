import shlex
from typing import Literal

import pytest

from sqlmine import InputError
from sqlmine.app.command import Command
from sqlmine.app.flags import given
from sqlmine.core.options import Names, Options, TableOption, Values, option


class Join(Options):
    table: str
    on: str


class Everything(Options):
    min_support: float | None = option(None, "A share, such as 1%.", gt=0, le=1)
    seed: int = option(7, "Seed.")
    kind: Literal["all", "closed"] = option("all", "Kind.")
    metrics: list[Literal["a", "b", "c", "d", "e"]] = option([], "Metrics.")
    degree: Literal[1, 2] = option(1, "Degree.")
    components: int | float | Literal["auto"] = option("auto", "Components.")
    value: float | str | None = option(None, "Fill value.")
    standardize: bool = option(True, "Standardize.")
    header: bool | None = option(None, "Header.")
    basket: Names = option([], "Basket.")
    require: Values = option([], "Items.")
    range: tuple[float, float] = option((0, 1), "Range.")
    bins: int | dict[str, int] = option(5, "Bins.")
    cuts: list[float] | dict[str, list[float]] = option([], "Cuts.")
    labels: dict[str, list[str]] = option({}, "Labels.")
    expressions: dict[str, str] = option({}, "Expressions.")
    ranges: dict[str, tuple[float | None, float | None]] = option({}, "Ranges.")
    dimensions: Names | dict[str, Names] = option([], "Dimensions.")
    unique: list[Names] = option([], "Keys.")
    joins: dict[str, str | Join] = option({}, "Joins.")
    steps: list[Join] = option([], "Steps.")
    taxonomy: TableOption | None = option(None, "Taxonomy.")


COMMAND = Command(
    "try",
    "Try it.\n\nSome prose.\n\nExamples:\n    sqlmine try \\\n      --seed 1",
    {},
    {"Options": Everything},
    print,
)


def typed(line):
    return given(COMMAND.parse(shlex.split(line)), Everything)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("--min-support 0.07", 0.07),
        ("--seed=-3", -3),
        ("--kind closed", "closed"),
        ("--degree 2", 2),
        ("--components 3", 3),
        ("--components 0.9", 0.9),
        ("--components auto", "auto"),
        ("--value 007", "007"),
        ("--no-standardize", False),
        ("--header", True),
        ("--basket a,b --basket c", ["a,b", "c"]),
        ("--basket '{{ x }}'", ["{{ x }}"]),
        ("--require '[1, 2]'", ["[1, 2]"]),
        ("--require churned=true --require 007", ["churned=true", "007"]),
        ("--range -1e-3 1", [-0.001, 1.0]),
        ("--bins 5", 5),
        ("--bins age=3 --bins income=4", {"age": 3, "income": 4}),
        ("""--bins '{"a=b": 3}'""", {"a=b": 3}),
        ("--cuts 1 --cuts 2.5", [1.0, 2.5]),
        ("--cuts age=18 --cuts pay=5 --cuts age=65", {"age": [18.0, 65.0], "pay": [5.0]}),
        ("--cuts 'age=[18, 65]'", {"age": [18, 65]}),
        ("--labels 'age=[0, 10]'", {"age": ["[0, 10]"]}),
        ("--expressions 'adult=age >= 18'", {"adult": "age >= 18"}),
        ("""--expressions 'x={"a": 1}'""", {"x": '{"a": 1}'}),
        ("--ranges age=0 --ranges age=120", {"age": [0.0, 120.0]}),
        ("--ranges 'age=[0, null]'", {"age": [0, None]}),
        ("--dimensions a --dimensions b", ["a", "b"]),
        ("--dimensions '{{ x }}'", ["{{ x }}"]),
        ("""--dimensions '["a=b"]'""", ["a=b"]),
        ("--dimensions time=day --dimensions time=year", {"time": ["day", "year"]}),
        ("""--unique id --unique '["a", "b"]'""", [["id"], ["a", "b"]]),
        ("""--unique '["a", "b"]'""", [["a", "b"]]),
        (
            """--joins a=id --joins 'b={"table": "t", "on": "k"}'""",
            {"a": "id", "b": {"table": "t", "on": "k"}},
        ),
        ("""--steps '{"table": "t", "on": "k"}'""", [{"table": "t", "on": "k"}]),
        ("--taxonomy products", "products"),
    ],
)
def test_words_become_values(line, value):
    options = typed(line)
    assert list(map(repr, options.values())) == [repr(value)]
    Everything.parse(options)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--min-suport 1", "Did you mean '--min-support'"),
        ("--min-supp 1", "No option '--min-supp'"),
        ("--min-support", "expected one argument"),
        ("--min-support 2", "less than or equal to 1"),
        ("--min-support many", "valid number"),
        ("--seed 1 --seed 2", "--seed takes one value, but was given 2"),
        ("--kind open", "'all' or 'closed'"),
        ("--basket a b", "Unexpected 'b'. Repeat an option"),
        ("--range 1", "expected 2 arguments"),
        ("--bins 5 --bins age=3", "--bins takes one value or KEY=VALUE pairs"),
        ("--bins age=3 --bins age=4", "--bins age takes one value"),
        ("--labels young", "--labels takes KEY=VALUE pairs or one JSON object"),
        ("--labels '{age: 1}'", "not valid JSON"),
    ],
)
def test_mistakes_are_named(line, message):
    with pytest.raises(InputError, match=message):
        Everything.parse(typed(line))


def test_help_shows_values_defaults_and_examples():
    text = COMMAND.parser().format_help()
    flowing = " ".join(text.split())
    assert "--kind all|closed Kind. Default: 'all'." in flowing
    assert "--bins N|KEY=VALUE Bins. Repeatable. Default: 5." in flowing
    assert "--range X X Range. Default: [0, 1]." in flowing
    assert "--standardize, --no-standardize Standardize. Default: on." in flowing
    assert "--metrics CHOICE Metrics. Choose from: a, b, c, d, e. Repeatable." in flowing
    assert "A share, such as 1%." in flowing
    assert text.endswith("Examples:\n  sqlmine try \\\n    --seed 1\n")
