import math

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sqlmine.core.operation import running
from sqlmine.describe.cubes.star import as_option, join
from sqlmine.errors import InputError
from tests.describe.cubes.rolled import rolled_up

SALES = pa.table(
    {"id": [1, 1, 2, 9, None], "g": [1] * 5, "h": [1, 2, 1, 1, 1], "k": [1, 2, 3, 4, 5]}
)
ITEMS = pa.table({"id": [1, 2, 3, 3], "name": list("abcd"), "kind": [7, 8, 7, 7], "price": [2] * 4})
KINDS = pa.table({"kind": [7], "name": ["food"]})
SNOWFLAKE = {"items": "id", "kinds": "items.kind"}


@pytest.fixture
def sales(warehouse):
    warehouse.register("items", ITEMS)
    warehouse.register("kinds", KINDS)
    return warehouse.adopt(SALES)


def flat(data, joins):
    with running(data) as run:
        return join(run, joins), run.info


def values(facts, name):
    return facts.order_by("k").select(name).to_arrow()[0].to_pylist()


def test_a_snowflake_keeps_and_counts_facts_without_a_row(sales):
    facts, info = flat(sales, SNOWFLAKE)
    assert facts.order_by("k").to_arrow()["kinds.name"].to_pylist() == ["food"] * 2 + [None] * 3
    assert info["unmatched"] == {"items": 2, "kinds": 3}
    assert "2 facts have no row in 'items'" in info["notes"][0]
    assert flat(sales, as_option(facts.joins))[0].joins == facts.joins


def test_names(sales):
    facts, _ = flat(sales, SNOWFLAKE)
    assert [facts.column(name).name for name in ("ID", "Items.Price")] == ["id", "price"]
    with pytest.raises(InputError, match=r"'items\.name' or 'kinds\.name'"):
        facts.column("name")
    found = rolled_up(facts, {"a": "sum(items.price * k)", "b": "max(kinds.name)"})
    assert found.to_arrow().to_pylist() == [{"g": 1, "a": 12, "b": "food"}]


def test_longer_forms(sales, tmp_path):
    pq.write_table(ITEMS, tmp_path / "items.parquet")
    for table in ("items", ITEMS, tmp_path / "items.parquet", str(tmp_path / "items.parquet")):
        facts, _ = flat(sales, {"other": {"table": table, "on": {"h": "id"}}})
        assert values(facts, "name") == list("abaaa")
    pairs = pa.table({"id": [1, 1], "h": [1, 2], "label": ["x", "y"]})
    facts, _ = flat(sales, {"pairs": {"table": pairs, "on": ["id", "h"]}})
    assert values(facts, "label") == ["x", "y", None, None, None]


def test_missing_keys_match_nothing(warehouse):
    keys = pa.table({"x": [math.nan, math.nan, None, None, 1.0], "k": range(5)})
    facts, _ = flat(warehouse.adopt(keys), {"other": {"table": keys, "on": "x"}})
    assert values(facts, "other.k") == [None] * 4 + [4]


@pytest.mark.parametrize(
    ("joins", "message"),
    [
        ({"items": {"on": {"k": "id"}}}, "'id = 3' has 2 rows"),
        ({"items": {"on": {"id": "name"}}}, "Cast one"),
        ({"items": []}, "at least one key"),
        ({"items": {"key": "id"}}, "key"),
        ({"itemz": "id"}, "items"),
        ({"items": "g"}, "'g'"),
    ],
)
def test_bad_joins(sales, joins, message):
    with pytest.raises(InputError, match=message):
        flat(sales, joins)
