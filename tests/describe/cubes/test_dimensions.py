from datetime import date

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.core.operation import running
from sqlmine.core.options import Options
from sqlmine.describe.cubes.dimensions import Dimension, Dimensions, resolve
from sqlmine.errors import InputError

DAYS = [date(2026, 1, 31), date(2026, 2, 1)]
DATA = pa.table(
    {"sold": DAYS, "paid": DAYS, "city": ["a", "b"], "state": ["s", "s"], "age": [3, 41]}
)


class Given(Options):
    dimensions: Dimensions


def lattice(given):
    with running(DATA) as run:
        found = resolve(run, Given.parse({"dimensions": given}).dimensions)
    assert [Dimension.model_validate_json(one.model_dump_json()) for one in found] == found
    return {one.name: {level.name: level.above for level in one.levels} for one in found}


def test_columns_and_levels():
    assert lattice("CITY") == {"city": {"city": []}}
    assert lattice({"place": ["city", "state"]}) == {"place": {"city": ["state"], "state": []}}
    assert list(lattice(["month(sold)", "month(paid)", "year(paid)"])) == [
        "sold_month",
        "paid_month",
        "year",
    ]


def test_a_hierarchy_or_its_result_serves_under_any_name():
    found = sqlmine.hierarchy(DATA, columns=["city", "state"])
    for source in (found, found.model):
        assert lattice({"place": source}) == {"place": {"city": ["state"], "state": []}}


def test_weeks_stand_beside_months():
    assert lattice({"time": ["sold", "week(sold)", "month(sold)", "year(sold)"]})["time"] == {
        "sold": ["week", "month", "year"],
        "week": [],
        "month": ["year"],
        "year": [],
    }
    assert list(lattice({"sold": "calendar"})["sold"]) == [
        "sold",
        "week",
        "month",
        "quarter",
        "year",
    ]


def test_bins_take_the_place_of_their_number():
    with running(DATA) as run:
        [age] = resolve(run, {"age": "equal_width"})
        lowest = age.level("age")
        found = run.fetch(
            "describe/inputs/value", relation=run.data.relation, value=lowest.value(run)
        )
    assert found[0].to_pylist() == [lowest.members[0], lowest.members[-1]]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([], "at least one"),
        ([["city", "state"]], "not a dimension"),
        ({"place": []}, "names of its levels"),
        (["city", "city"], "each level once"),
        (["month(city)"], "need dates"),
        ({"time": ["year(sold)", "month(sold)"]}, "lowest first"),
        (["cty"], "city"),
    ],
)
def test_bad_dimensions(given, message):
    with pytest.raises(InputError, match=message):
        lattice(given)
