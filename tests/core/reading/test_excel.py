import sys
from datetime import date, datetime

import pytest
import xlsxwriter

from sqlmine.errors import InputError

ROWS = [
    ["id", "code", "share", "day", "at", "paid", "land"],
    [123456789012345, "007", 1 / 3, date(2024, 1, 2), datetime(2024, 1, 2, 3, 4), True, "NA"],
    [2, 8, 1e-12, date(2024, 2, 1), datetime(2024, 1, 3), False, "FR"],
]
EXPECTED = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
EXPECTED[1]["code"] = "8"


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        path = tmp_path / "book.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
        return path

    return save


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (ROWS, {}),
        ([[], ["Sales"], [], *ROWS[:2], [], ROWS[2], ["Total", None, 5]], {}),
        ([[], [], *([None, *row] for row in ROWS)], {}),
        ([[], ROWS[1], *ROWS], {"skip": 2}),
        (ROWS[1:], {"names": ROWS[0]}),
    ],
)
def test_cells_keep_their_values(warehouse, workbook, rows, options):
    assert warehouse.read(workbook(data=rows), **options).to_arrow().to_pylist() == EXPECTED


def test_a_fraction_among_markers_keeps_its_digits(warehouse, workbook):
    table = warehouse.read(workbook(data=[["a"], [1 / 3], ["?"], [1e-12]]), null_values="?")
    assert table.to_arrow()["a"].to_pylist() == [1 / 3, None, 1e-12]


def test_sheets(warehouse, workbook):
    path = workbook(blank=[], first=[["a"], [1]], second=[["b"]])
    table = warehouse.read(path)
    assert table.to_arrow().to_pydict() == {"a": [1]}
    assert "second" in table.info["notes"][0]
    for sheet in ("Second", 3, "3"):
        assert warehouse.read(path, sheet=sheet).to_arrow().to_pydict() == {"b": []}
    with pytest.raises(InputError, match="Did you mean 'second'"):
        warehouse.read(path, sheet="secnd")


def test_the_missing_extra_is_named(warehouse, workbook, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastexcel", None)
    with pytest.raises(InputError, match=r"sqlmine\[excel\]"):
        warehouse.read(workbook(data=ROWS))
