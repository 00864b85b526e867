import csv
import io
import random

import pytest

from sqlmine.errors import InputError


def pairs(table):
    return [(row["basket"], row["item"]) for row in table.to_arrow().to_pylist()]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("\na b, c\n,,\nd,,\n", {}, [(1, None), (2, "a b"), (2, "c"), (3, None), (4, "d")]),
        ("1  2 \r\n\r\n3\t4", {"name": "x.dat"}, [(1, 1), (1, 2), (2, None), (3, 3), (3, 4)]),
        ("7,007\n", {}, [(1, "7"), (1, "007")]),
        ('"a, b", "c ""d""" ,5" e\n', {}, [(1, "a, b"), (1, 'c "d"'), (1, '5" e')]),
        ('"a b" c\n', {"delimiter": " "}, [(1, "a b"), (1, "c")]),
        ("a;b,c\nd;e\n", {}, [(1, "a"), (1, "b,c"), (2, "d"), (2, "e")]),
        ("whole milk\n#1\n", {}, [(1, "whole milk"), (2, "#1")]),
        ("items\n1,?\nend\n", {"header": True, "footer": 1, "null_values": "?"}, [(1, 1)]),
        ("1,NA\n", {}, [(1, "1"), (1, "NA")]),
        ("", {}, []),
    ],
)
def test_baskets(load, text, options, expected):
    assert pairs(load(text, lines=True, **options)) == expected


def test_what_the_csv_module_writes_comes_back_in_order(load):
    rng = random.Random(2)
    items = ["milk", "a, b", 'say "x"', "é", "#", "'"]
    baskets = [rng.sample(items, rng.randrange(5)) for _ in range(20_000)]
    stream = io.StringIO()
    csv.writer(stream).writerows(baskets)
    expected = [(n, item) for n, basket in enumerate(baskets, 1) for item in basket or [None]]
    assert pairs(load(stream.getvalue(), lines=True)) == expected


def test_a_late_word_makes_all_items_text(load):
    found = pairs(load("1,2\n" * 3000 + "x\n", lines=True))
    assert (found[0], found[-1]) == ((1, "1"), (3001, "x"))


def test_unclear_lines_are_refused(load):
    with pytest.raises(InputError, match="Basket 2 has a quote"):
        load('a,b\n"c,d\n', lines=True)
    with pytest.raises(InputError, match="delimiter"):
        load("whole milk\n", "x.txt", lines=True)
    with pytest.raises(InputError, match="set lines"):
        load("1 2 3\n4 5\n", "x.dat")
