from datetime import date

import pytest

from sqlmine.errors import InputError


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (['"007"', '"8"', '" x"'], ["007", "8", " x"]),
        (["1", "2.5", "1E3", "null"], [1, 2.5, 1000, None]),
        (["1", '"x"'], ["1", "x"]),
        (["12345678901234567890123", "1"], ["12345678901234567890123", "1"]),
        (['[1, "a"]', "[]"], [["1", "a"], []]),
        (['"2024-01-31"'], [date(2024, 1, 31)]),
        (['"01-02-2024"'], ["01-02-2024"]),
        (['{"b": true}'], [{"b": True}]),
    ],
)
def test_values(load, values, expected):
    text = "\ufeff" + "".join(f'{{"a": {value}}}\r\n\r\n' for value in values)
    assert load(text, "x.jsonl").to_arrow()["a"].to_pylist() == expected


def test_a_late_key_and_a_late_fraction_survive(load):
    table = load('{"a": 1}\n' * 30_000 + '{"a": 1.7, "a_1": "x"}\n', "x.jsonl")
    assert table.to_arrow().to_pylist()[-1] == {"a": 1.7, "a_1": "x"}


@pytest.mark.parametrize("text", ['{"a": 1}\n{"a": \n', "[1]\n[2]\n", '{"a": 1}\n{"A": 2}\n', ""])
def test_bad_records_are_refused(load, text):
    with pytest.raises(InputError, match=r"x\.jsonl"):
        load(text, "x.jsonl")
