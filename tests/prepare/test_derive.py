import pyarrow as pa
import pytest

import sqlmine

ROWS = pa.table({"W": [2, 3, None], 'h "x"': [5, 7, 1]})


def test_later_expressions_see_earlier_ones():
    expressions = {"area": 'w * "h ""x"""', "w": "w + 100", "sum": "Area + w -- both"}
    assert list(sqlmine.derive(ROWS, expressions=expressions).to_arrow().to_pydict().items()) == [
        ("W", [102, 103, None]),
        ('h "x"', [5, 7, 1]),
        ("area", [10, 21, None]),
        ("sum", [112, 124, None]),
    ]


def test_rows_keep_their_order():
    rows = pa.table({"n": range(300_000)})
    result = sqlmine.derive(rows, expressions={"few": "n in (1, 2, 3, 4, 5, 6, 7)"}).to_arrow()
    assert result.column_names == ["n", "few"]
    assert result["n"].equals(rows["n"])


def test_empty_data():
    result = sqlmine.derive(ROWS.slice(0, 0), expressions={"a": "w / 2"}).to_arrow()
    assert (len(result), result["a"].type) == (0, pa.float64())


@pytest.mark.parametrize(
    ("expressions", "message"),
    [
        ({"a": "w - avg(w)"}, "aggregate avg"),
        ({"a": "first(w)"}, "aggregate"),
        ({"a": "lag(w) over ()"}, "window"),
        ({"a": "(select 1)"}, "subquery"),
        ({"a": "unnest([1, 2])"}, "unnest"),
        ({"a": "regexp_split_to_table('a b', ' ')"}, "(?i)unnest"),
        ({"a": "random()"}, "random"),
        ({"a": "b", "b": "1"}, "Cannot derive 'a'"),
        ({"a": "1, 2"}, "not one SQL expression"),
        ({"a": "1", "A": "2"}, "two columns"),
        ({"": "1"}, "cannot name"),
        ({}, "expressions"),
    ],
)
def test_refusals(expressions, message):
    with pytest.raises(sqlmine.InputError, match=message):
        sqlmine.derive(ROWS, expressions=expressions)
