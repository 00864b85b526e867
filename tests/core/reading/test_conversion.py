from datetime import UTC, date, datetime

import pytest

DAY = date(2024, 1, 31)


def read_column(load, texts, delimiter=",", **options):
    lines = "".join(f'x{delimiter}"{text}"\n' for text in texts)
    table = load(f"key{delimiter}value\n{lines}", **options)
    return table.to_arrow()["value"].to_pylist(), " ".join(table.info["notes"])


@pytest.mark.parametrize(
    ("texts", "options", "expected"),
    [
        (["1", "-2", ""], {}, [1, -2, None]),
        (["9007199254740993"], {}, [9007199254740993]),
        (["1", "2.5", "1e-3", ".5", "1.5E+3", "+2"], {}, [1.0, 2.5, 0.001, 0.5, 1500.0, 2.0]),
        (["1.234"], {}, [1.234]),
        (["1,234", "1,234,567"], {}, [1234, 1234567]),
        (["1,234"], {"decimal": "."}, [1234]),
        (["1,234"], {"decimal": ","}, [1.234]),
        (["1.234"], {"decimal": ","}, [1234]),
        (["1 234,5", "2"], {"delimiter": ";"}, [1234.5, 2.0]),
        (["1'234.5"], {}, [1234.5]),
        (["1", "NA", "#N/A"], {}, [1, None, None]),
        (["TRUE", "false"], {}, [True, False]),
        (["2024/1/31"], {}, [DAY]),
        (["31/01/2024", "01/02/2024"], {}, [DAY, date(2024, 2, 1)]),
        (["1/31/2024", "1/2/2024"], {}, [DAY, date(2024, 1, 2)]),
        (["31-Jan-2024", "January 31, 2024"], {}, [DAY, DAY]),
        (["1/31/2024 1:05 PM"], {}, [datetime(2024, 1, 31, 13, 5)]),
        (["2024-01-31T13:05"], {}, [datetime(2024, 1, 31, 13, 5)]),
        (["2024-01-31T13:05:00+02:00"], {}, [datetime(2024, 1, 31, 11, 5, tzinfo=UTC)]),
        (["01/02/2024"], {"date_format": "%m/%d/%Y"}, [date(2024, 1, 2)]),
        (["20240131"], {"date_format": "%Y%m%d"}, [DAY]),
    ],
)
def test_values(load, texts, options, expected):
    values, _ = read_column(load, texts, **options)
    assert values == expected
    assert list(map(type, values)) == list(map(type, expected))


@pytest.mark.parametrize(
    ("texts", "options", "advice"),
    [
        (["007", "8"], {}, None),
        (["12345678901234567890123", "1"], {}, None),
        (["9007199254740993", "1.5"], {}, None),
        (["+4930123456"], {}, None),
        (["12E3", "0x1F", "1_000"], {}, None),
        (["F", "F", "T"], {}, None),
        (["NA", "FR"], {}, None),
        (["01/02/2024", "03/04/2024"], {}, "date_format"),
        (["31/01/24"], {}, "date_format"),
        (["31/01/24"], {"date_format": "%d/%m/%Y"}, "date_format"),
        (["31/01/2024", "01/31/2024"], {}, "date_format"),
        (["1,234"], {}, "decimal"),
        (["1,2", "3,4"], {}, "decimal"),
        (["1.234"], {"delimiter": ";"}, "decimal"),
        (["1", "2", "?"], {}, "null_values"),
        (["$5.00"], {}, "not a plain number"),
    ],
)
def test_text_that_a_type_could_change_stays_text(load, texts, options, advice):
    values, notes = read_column(load, texts, **options)
    assert values == texts
    assert advice in notes if advice else not notes


def test_other_columns_settle_the_decimal_mark(load):
    assert load("a;b\n1.234;2,5\n").to_arrow().to_pylist() == [{"a": 1234, "b": 2.5}]
    assert load("a;b\n1.234;2.5\n").to_arrow().to_pylist() == [{"a": 1.234, "b": 2.5}]


def test_the_last_row_counts_as_much_as_the_first(load):
    text = "id,n,day,late,marked\n" + "17,2,01/02/2024,,1\n" * 30_000 + "0017,2.6,01/31/2024,5,NA\n"
    rows = load(text).to_arrow().to_pylist()
    assert rows[0] == {"id": "17", "n": 2, "day": date(2024, 1, 2), "late": None, "marked": 1}
    assert rows[-1] == {"id": "0017", "n": 2.6, "day": DAY, "late": 5, "marked": None}


def test_a_late_value_settles_what_the_first_rows_seemed_to_say(load):
    values, _ = read_column(load, ["1.234"] * 3000 + ["1.234.567,5"], delimiter="\t")
    assert (values[0], values[-1]) == (1234, 1234567.5)
