"""Published and independently counted results on public data sets."""

import csv

import pytest

import sqlmine
from tests.patterns.baskets import rows_of

LINES = {"basket": "basket", "item": "item"}
TABLES = {"basket": "basket_id", "item": "item"}


@pytest.fixture
def read(warehouse, public_data):
    return lambda path, **options: warehouse.read(public_data / path, **options)


@pytest.mark.parametrize(("kind", "size"), [("all", 13492), ("closed", 13464), ("maximal", 7794)])
def test_groceries_itemsets(read, kind, size):
    data = read("tables/groceries.parquet")
    assert len(sqlmine.itemsets(data, **TABLES, min_support=0.001, kind=kind)) == size


def test_groceries_rules(read):
    data = read("tables/groceries.parquet")
    options = {**TABLES, "min_support": 0.001, "min_confidence": 0.8}
    assert len(sqlmine.rules(data, **options)) == 413
    assert len(sqlmine.rules(data, **options, max_consequent=1, non_redundant=True)) == 392
    rules = rows_of(sqlmine.rules(data, **options, max_consequent=1))
    assert len(rules) == 410
    assert rules[0]["antecedent"] == ["liquor", "red/blush wine"]
    assert rules[0]["consequent"] == ["bottled beer"]
    assert rules[0]["lift"] == pytest.approx(11.23527, abs=5e-6)


def test_adult(read):
    data = read("tables/adult_transactions.parquet")
    assert len(sqlmine.itemsets(data, **TABLES, min_support=0.1, max_length=5)) == 2143
    rules = sqlmine.rules(data, **TABLES, min_support=0.5, min_confidence=0.9, max_consequent=1)
    assert len(rules) == 50


def test_online_retail(read):
    data = read("tables/online_retail.parquet")
    options = {"basket": "InvoiceNo", "item": "StockCode", "min_support": 0.01}
    itemsets = sqlmine.itemsets(data, **options)
    assert (itemsets.info["baskets"], len(itemsets)) == (25900, 1087)
    assert len(sqlmine.rules(data, **options)) == 375


@pytest.mark.parametrize(
    ("name", "min_count", "kinds"),
    [
        ("chess", 2557, ["all", "closed"]),
        ("chess", 2238, ["all"]),
        ("mushroom", 1625, ["all", "closed"]),
        ("mushroom", 407, ["closed"]),
        ("retail", 89, ["all", "closed"]),
        ("T10I4D100K", 200, ["all", "closed"]),
        ("connect", 60802, ["all"]),
        ("connect", 54046, ["closed"]),
    ],
)
def test_fimi_counts(read, public_data, name, min_count, kinds):
    with (public_data / "reference/fimi_counts.csv").open() as file:
        reference = {(row["dataset"], int(row["min_count"])): row for row in csv.DictReader(file)}
    data = read(f"fimi/{name}.dat", lines=True)
    for kind in kinds:
        expected = int(reference[name, min_count]["frequent" if kind == "all" else kind])
        assert len(sqlmine.itemsets(data, **LINES, min_count=min_count, kind=kind)) == expected


@pytest.mark.parametrize(
    ("name", "min_count", "size"),
    [
        ("chess", 2557, 226),
        ("mushroom", 1625, 158),
        ("connect", 64180, 99),
        ("retail", 441, 284),
        ("T10I4D100K", 1000, 370),
    ],
)
def test_fimi_maximal_counts(read, name, min_count, size):
    data = read(f"fimi/{name}.dat", lines=True)
    assert len(sqlmine.itemsets(data, **LINES, min_count=min_count, kind="maximal")) == size


@pytest.mark.parametrize(
    ("name", "layout", "baskets", "size"),
    [
        ("groceries", LINES, 9835, 333),
        ("groceries_padded", {"item": [f"Item {i}" for i in range(1, 33)]}, 9835, 333),
        ("store_data", LINES, 7501, 257),
        (
            "Groceries_dataset",
            {"basket": ["Member_number", "Date"], "item": "itemDescription"},
            14963,
            69,
        ),
    ],
)
def test_files_as_users_save_them(read, name, layout, baskets, size):
    data = read(f"saved-by-users/{name}.csv", lines=layout is LINES)
    result = sqlmine.itemsets(data, **layout, min_support=0.01)
    assert (result.info["baskets"], len(result)) == (baskets, size)


def test_a_one_hot_file_with_an_unnamed_index(read):
    data = read("saved-by-users/basket_analysis.csv")
    result = sqlmine.itemsets(data, columns=data.schema.names[1:], one_hot=True, min_count=200)
    assert (result.info["baskets"], len(result)) == (999, 22)
