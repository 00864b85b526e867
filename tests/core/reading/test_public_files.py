"""Public basket files, exactly as their authors saved them."""

import pytest

import sqlmine
from sqlmine.errors import InputError

LINES = {"basket": "basket", "item": "item"}
PADDED = {"item": [f"Item {n}" for n in range(1, 33)]}
VISITS = {"basket": ["Member_number", "Date"], "item": "itemDescription"}


@pytest.fixture
def saved(warehouse, public_data):
    return lambda name, **options: warehouse.read(public_data / "saved-by-users" / name, **options)


@pytest.mark.parametrize(
    ("name", "options", "layout", "baskets", "itemsets"),
    [
        ("groceries.csv", {"lines": True}, LINES, 9835, 333),
        ("groceries_padded.csv", {}, PADDED, 9835, 333),
        ("store_data.csv", {"lines": True}, LINES, 7501, 257),
        ("Groceries_dataset.csv", {}, VISITS, 14963, 69),
    ],
)
def test_itemset_counts(saved, name, options, layout, baskets, itemsets):
    found = sqlmine.itemsets(saved(name, **options), min_support=0.01, **layout)
    assert (found.info["baskets"], len(found)) == (baskets, itemsets)


def test_one_hot_with_an_unnamed_index(saved):
    table = saved("basket_analysis.csv")
    found = sqlmine.itemsets(table, columns=table.schema.names[1:], one_hot=True, min_count=200)
    assert (found.info["baskets"], len(found)) == (999, 22)


def test_items_are_trimmed(saved):
    assert len(saved("store_data.csv", lines=True).to_arrow()["item"].unique()) == 119


def test_ragged_lines_are_no_table(saved):
    with pytest.raises(InputError, match="set lines"):
        saved("groceries.csv")


def test_a_stray_nul_byte_is_located(saved):
    with pytest.raises(InputError, match="Line 347 "):
        saved("BreadBasket_DMS.csv")


def test_adult(warehouse, public_data):
    table = warehouse.read(public_data / "tables/adult.data", header=False, null_values=["?"])
    rows = table.to_arrow()
    assert len(rows) == 32561
    assert rows["column1"][:3].to_pylist() == [39, 50, 38]
    assert rows["column2"].null_count == 1836
