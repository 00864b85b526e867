"""How tables become baskets: layouts, item types, names, weights, groups and labels."""

import datetime
import math
import random
from decimal import Decimal

import pyarrow as pa
import pytest

import sqlmine
from tests.patterns import oracle
from tests.patterns.baskets import (
    LAYOUTS,
    OPERATIONS,
    assert_rows,
    check,
    counts_of,
    expect,
    lay_out,
    letters,
    mine,
    random_baskets,
    rows_of,
)

AWKWARD = ["it's", 'say "hi"', "{{ 7 * 7 }}", "a, b", "日本語", "back\\slash", "${x} --", "select"]


def itemsets(warehouse, table, /, **options):
    return sqlmine.itemsets(warehouse.adopt(pa.table(table)), **{"min_count": 1, **options})


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("extras", ["plain", "weights and groups"])
def test_every_layout(warehouse, layout, operation, extras):
    rng = random.Random(5)
    baskets = random_baskets(rng, items=AWKWARD)
    weights = groups = None
    if extras != "plain":
        weights = [rng.choice([0, 1, 3]) for _ in baskets]
        groups = [rng.choice(["it's", "", None]) for _ in baskets]
    options = {"min_support": 0.2, "exclude": [AWKWARD[2]]}
    assert check(warehouse, operation, baskets, layout, weights, groups, **options)


@pytest.mark.parametrize(
    "items",
    [
        [-(2**63), -1, 0, 9, 10, 2**63 - 1],
        [-0.5, 0.1, 1e-300, 2.0, 10.0, math.inf],
        [Decimal(text) for text in ("-1.50", "0.00", "2.25", "10.00")],
        [datetime.date(2024, month, 1) for month in (1, 2, 10, 11)],
        [datetime.datetime(2024, 1, 1, hour) for hour in (0, 1, 12, 23)],
        ["", " ", "a", "A", "a ", "007", "7", "NULL"],
    ],
    ids=lambda items: type(items[0]).__name__,
)
def test_items_keep_their_type_and_its_order(warehouse, items):
    baskets = random_baskets(random.Random(6), 30, items)
    assert check(warehouse, "itemsets", baskets, min_count=4, require=[items[1]])
    assert check(warehouse, "rules", baskets, "list", min_count=6, exclude=[items[0]])


def test_item_options_are_cast_to_the_type_of_the_items(warehouse):
    numbers = itemsets(warehouse, {"p": [[7, 8, 9]]}, item="p", require=["7"], exclude=["9"])
    assert [row["items"] for row in rows_of(numbers)] == [[7], [7, 8]]
    text = itemsets(warehouse, {"p": [["7", "8", "9"]]}, item="p", require=[7], exclude=[9])
    assert counts_of(text) == {"7": 1, "78": 1}


def test_a_missing_item_is_no_item_but_its_basket_counts(warehouse):
    expected = [{"items": [1.5], "length": 1, "count": 1, "support": 0.25}]
    lines = {"b": [1, 1, 2, 3, 4], "p": [1.5, math.nan, math.nan, None, None]}
    assert_rows(itemsets(warehouse, lines, basket="b", item="p"), expected)
    lists = {"p": [[1.5, math.nan, None], [math.nan], [], None]}
    assert_rows(itemsets(warehouse, lists, item="p"), expected)


@pytest.mark.parametrize(
    "ids", [[1, 1, None, None], ["x", "x", None, None], [1, 1, math.nan, None]]
)
def test_rows_with_no_basket_are_left_out_with_a_note(warehouse, ids):
    result = itemsets(warehouse, {"b": ids, "p": list("abac")}, basket="b", item="p")
    assert counts_of(result) == {"a": 1, "b": 1, "ab": 1}
    assert result.info["baskets"] == 1
    assert any("basket" in note for note in result.info["notes"])


@pytest.mark.parametrize("ids", [[-(2**63), 2**63 - 1, 0], [5, 10**12, -3], ["1", "01", ""]])
def test_any_value_is_a_basket_id(warehouse, ids):
    table = {"b": ids * 2, "p": list("aaabbc")}
    result = itemsets(warehouse, table, basket="b", item="p", min_count=2)
    assert counts_of(result) == {"a": 3, "b": 2, "ab": 2}


@pytest.mark.parametrize("operation", OPERATIONS)
def test_cases_give_an_item_for_each_column(warehouse, operation):
    rng = random.Random(7)
    shown = {
        "plan": {"gold": "gold", "it's": "it's", None: None},
        "the age": {9: "9", 10: "10", None: None},
        "churned": {True: "true", False: "false", None: None},
        "rate": {0.5: "0.5", math.nan: None},
    }
    cases = [{name: rng.choice(list(shown[name])) for name in shown} for _ in range(80)]
    baskets = [[f"{k}={shown[k][v]}" for k, v in case.items() if shown[k][v]] for case in cases]
    options = {"min_count": 3}
    if operation == "rules":
        options |= {"consequent": ["churned=true"], "min_confidence": 0.2}
    data = warehouse.adopt(pa.Table.from_pylist(cases))
    result = getattr(sqlmine, operation)(data, columns=list(shown), **options)
    assert len(result)
    assert_rows(result, expect(operation, baskets, **options))


def test_one_hot_takes_what_is_true_or_above_zero(warehouse):
    table = {"a": [True, False, None, True], "b": [2, 0, -1, None], "c": [0.1, math.nan, 0, -0.5]}
    result = itemsets(warehouse, table, columns=list(table), one_hot=True)
    assert_rows(result, oracle.itemsets([list("abc"), [], [], ["a"]], min_count=1))


@pytest.mark.parametrize(
    "names",
    [
        AWKWARD[:4],
        AWKWARD[4:],
        ["item", "basket", "grp", "weight"],
        ["count", "items", "item_id", "group"],
        ["weight", "count", "rule_id", "a"],
    ],
    ids=str,
)
@pytest.mark.parametrize("operation", OPERATIONS)
def test_any_column_name_works(warehouse, operation, names):
    basket, item, group, weight = names
    baskets, weights, groups = letters("ab ab ac b"), [1, 2, 3, 1], [1, 2, 1, 1]
    table, _ = lay_out(baskets, store=groups, times=weights)
    data = warehouse.adopt(table.rename_columns(names))
    result = getattr(sqlmine, operation)(
        data, basket=basket, item=item, by=[group], weight=weight, min_count=1
    )
    expected = expect(operation, baskets, weights, groups, min_count=1)
    assert_rows(result, [{group: row.pop("store"), **row} for row in expected])


def test_column_names_match_in_any_case(warehouse):
    table = {"Order": [1, 1], "SKU": ["a", "b"], "Shop": [3, 3]}
    result = itemsets(warehouse, table, basket="order", item="sku", by="SHOP")
    assert counts_of(result) == {"a": 1, "b": 1, "ab": 1}
    assert result.schema.names == ["Shop", "items", "length", "count", "support", "baskets"]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_weights_in_the_billions(warehouse, operation):
    baskets = random_baskets(random.Random(8), 20, "abcde")
    weights = [2**30 * (1 + i % 7) for i in range(20)]
    assert check(warehouse, operation, baskets, weights=weights, min_support=0.2)


def test_baskets_of_weight_zero_hold_nothing(warehouse):
    baskets, weights, groups = letters("ab bc d"), [2, 0, 0], [1, 1, 2]
    result = mine(warehouse, "itemsets", baskets, weights=weights, groups=groups, top_k=10)
    assert counts_of(result) == {"a": 2, "b": 2, "ab": 2}


def test_a_basket_id_may_recur_in_groups_of_several_columns(warehouse):
    table = {
        "year": [2, 2, 2, None, None, 1],
        "shop": ["x", "x", None, None, None, "y"],
        "b": [1] * 6,
        "p": list("abacda"),
    }
    result = itemsets(warehouse, table, basket="b", item="p", by=["year", "shop"])
    assert [(r["year"], r["shop"], "".join(r["items"]), r["baskets"]) for r in rows_of(result)] == [
        (1, "y", "a", 1),
        *[(2, "x", items, 1) for items in ("a", "b", "ab")],
        (2, None, "a", 1),
        *[(None, None, items, 1) for items in ("c", "d", "cd")],
    ]


@pytest.mark.parametrize("source", ["column", "table"])
def test_labels_stand_beside_the_ids(warehouse, source):
    lines = {
        "b": [1, 1, 1, 2, 2, 2, 3, 3],
        "p": [1, 2, 3, 1, 2, 3, 1, 2],
        "name": ["zest", None, None, "typo", None, None, "zest", "apple"],
    }
    label = "name" if source == "column" else pa.table({"id": lines["p"], "text": lines["name"]})
    names = {1: "zest", 2: "apple", 3: "3"}
    baskets = [[1, 2, 3], [1, 2, 3], [1, 2]]
    data = warehouse.adopt(pa.table(lines))
    options = {"basket": "b", "item": "p", "item_label": label, "min_count": 1}

    def labelled(rows, **columns):
        return [row | {k: [names[i] for i in row[v]] for k, v in columns.items()} for row in rows]

    expected = oracle.itemsets(baskets, min_count=1)
    assert_rows(sqlmine.itemsets(data, **options), labelled(expected, labels="items"))
    expected = oracle.rules(baskets, min_count=1, metrics=["coverage"])
    assert_rows(
        sqlmine.rules(data, metrics=["coverage"], **options),
        labelled(expected, antecedent_labels="antecedent", consequent_labels="consequent"),
    )


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("operation", OPERATIONS)
def test_empty_results_have_the_full_schema(warehouse, operation, layout):
    schema = mine(warehouse, operation, letters("xy"), layout, min_count=1).schema
    too_high = mine(warehouse, operation, letters("x y z"), layout, min_support=0.9)
    assert any("min_support" in note for note in too_high.info["notes"])
    no_rows = mine(warehouse, operation, [], layout)
    assert no_rows.info["baskets"] == 0
    for result in (too_high, no_rows, mine(warehouse, operation, [[], []], layout, top_k=3)):
        assert result.to_arrow() == schema.empty_table()


def test_the_note_names_confidence_when_that_left_no_rules(warehouse):
    result = mine(warehouse, "rules", letters("xy x y"), min_count=1, min_confidence=0.9)
    assert len(result) == 0
    assert any("min_confidence" in note for note in result.info["notes"])


def test_a_decimal_under_one_keeps_its_zero(warehouse):
    data = warehouse.sql("select unnest([0.25, -0.5])::decimal(2, 2) as x")
    found = sqlmine.itemsets(data, columns="x", min_count=1).to_arrow()["items"]
    assert found.to_pylist() == [["x=-0.50"], ["x=0.25"]]
