import random

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.errors import InputError, SqlmineError
from tests.patterns.baskets import assert_rows, expect, random_baskets, rows_of, some_options

LAYOUT = {"basket": "id", "item": "product"}
SMALL = pa.table({"id": [1, 1, 1, 2], "product": list("aaba"), "price": [1, 2, None, 8]})


@pytest.mark.parametrize("operation", ["itemsets", "rules"])
@pytest.mark.parametrize("seed", range(6))
def test_matches_brute_force(warehouse, operation, seed):
    rng = random.Random(seed)
    baskets = random_baskets(rng)
    weights = [rng.choice([0, 1, 3]) for _ in baskets]
    groups = [rng.choice(["north", None]) for _ in baskets]
    lines = [
        {"id": b, "product": item, "price": rng.choice([None, -1.5, 0.1, 7]), "value": b % 3}
        | {"times": weights[b], "store": groups[b]}
        for b, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    options = {"min_support": 0.25} | some_options(
        rng, 0.3, kind=["closed", "maximal"], top_k=[7], require=[["a"]], exclude=[["b"]]
    )
    if operation == "rules":
        options |= some_options(rng, 0.5, metrics=[["leverage"]], non_redundant=[True])

    def total(store, held, summed):
        return sum(
            (line["price"] or 0) * line["value"] * line["times"]
            for line in lines
            if line["store"] == store
            and line["product"] in summed
            and set(held) <= set(baskets[line["id"]])
        )

    expected = expect(operation, baskets, weights, groups, **options)
    for row in expected:
        items = row.get("items") or row["antecedent"] + row["consequent"]
        row["amount"] = float(total(row["store"], items, items))
        if operation == "rules":
            row["consequent_amount"] = float(total(row["store"], items, row["consequent"]))
        row["baskets"] = row.pop("baskets")
    data = warehouse.adopt(pa.Table.from_pylist(lines))
    result = getattr(sqlmine, operation)(
        data, weight="times", by="store", amount="price * value", **LAYOUT, **options
    )
    assert_rows(result, expected)


def test_repeats_add_up_and_missing_amounts_add_nothing():
    result = sqlmine.itemsets(SMALL, amount="price", min_count=1, **LAYOUT)
    assert {"".join(r["items"]): r["amount"] for r in rows_of(result)} == {"a": 11, "b": 0, "ab": 3}
    assert "1 lines have a missing" in result.info["notes"][0]


def test_an_empty_result_keeps_its_columns():
    result = sqlmine.rules(SMALL, amount="price", **LAYOUT).to_arrow()
    assert (len(result), result.column_names[-2:]) == (0, ["amount", "consequent_amount"])


def test_refusals():
    with pytest.raises(InputError, match="must give a number"):
        sqlmine.itemsets(SMALL, amount="product", **LAYOUT)
    with pytest.raises(InputError, match="a row for each item"):
        sqlmine.rules(SMALL, amount="price", columns="product")
    with pytest.raises(InputError, match="combined with taxonomy"):
        sqlmine.rules(SMALL, amount="price", taxonomy=SMALL.select([1, 2]), **LAYOUT)
    with pytest.raises(InputError, match="combined with absent"):
        sqlmine.itemsets(SMALL, amount="price", absent="a", **LAYOUT)
    with pytest.raises(InputError, match="its own column 'amount'"):
        sqlmine.rules(
            SMALL.append_column("amount", [[1] * 4]), amount="price", by="amount", **LAYOUT
        )
    for expression in ("sum(price)", "prize", "1; select 2", ""):
        with pytest.raises(SqlmineError):
            sqlmine.itemsets(SMALL, amount=expression, **LAYOUT)
