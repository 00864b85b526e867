"""Bad input gets one clear line, and no run leaves scratch tables behind."""

import gc
import math

import pyarrow as pa
import pytest

import sqlmine
from tests.patterns.baskets import OPERATIONS

GOOD = {"basket": "invoice", "item": "product", "min_count": 1}

BAD_FOR_BOTH = [
    ({"min_support": 0}, "min_count"),
    ({"min_support": 2}, "min_count"),
    ({"min_support": -0.1}, "min_support"),
    ({"min_support": math.nan}, "min_support"),
    ({"min_count": 0}, "min_count"),
    ({"min_count": 1.5}, "min_count"),
    ({"top_k": 0}, "top_k"),
    ({"max_length": 0}, "max_length"),
    ({"min_length": 4, "max_length": 3}, "max_length"),
    ({"max_item_support": 1.5}, "max_item_support"),
    ({"max_results": 0}, "max_results"),
    ({"kind": "closest"}, "closed"),
    ({"min_suport": 0.1}, "min_support"),
    ({"item": "prodct"}, "product"),
    ({"basket": "invoce"}, "invoice"),
    ({"by": ["stor"]}, "store"),
    ({"item": None}, "item"),
    ({"basket": None}, "basket"),
    ({"one_hot": True}, "one_hot"),
    ({"require": ["not a number"]}, "not a number"),
    ({"weight": "store"}, "weight"),
    ({"weight": "negative"}, "weight"),
    ({"weight": "fraction"}, "weight"),
]

BAD_FOR_RULES = [
    ({"min_confidence": 1.1}, "min_confidence"),
    ({"min_confidence": -0.1}, "min_confidence"),
    ({"min_lift": -1}, "min_lift"),
    ({"max_antecedent": 0}, "max_antecedent"),
    ({"max_consequent": 0}, "max_consequent"),
    ({"alpha": 0}, "alpha"),
    ({"alpha": 1.5}, "alpha"),
    ({"metrics": ["jacard"]}, "jaccard"),
]


@pytest.fixture
def sales(warehouse):
    columns = {
        "invoice": [1, 1, 1, 2, 2, 2],
        "product": [1, 2, 3, 1, 2, 4],
        "store": ["north"] * 6,
        "negative": [1, 1, 1, -1, -1, -1],
        "fraction": [1, 1, 1, 0.5, 0.5, 0.5],
    }
    return warehouse.adopt(pa.table(columns))


@pytest.mark.parametrize(
    ("operation", "options", "named"),
    [("itemsets", *case) for case in BAD_FOR_BOTH]
    + [("rules", *case) for case in BAD_FOR_BOTH + BAD_FOR_RULES],
    ids=str,
)
def test_bad_options(warehouse, sales, operation, options, named):
    before = warehouse.engine.scratch_names()
    with pytest.raises(sqlmine.InputError, match=named) as refusal:
        getattr(sqlmine, operation)(sales, **GOOD | options)
    assert "\n" not in str(refusal.value)
    assert warehouse.engine.scratch_names() == before


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_runaway_leaves_nothing(warehouse, sales, operation):
    before = warehouse.engine.scratch_names()
    with pytest.raises(sqlmine.LimitError):
        getattr(sqlmine, operation)(sales, **GOOD, max_results=8)
    assert warehouse.engine.scratch_names() == before


@pytest.mark.parametrize(
    ("operation", "options"),
    [
        ("itemsets", {}),
        ("itemsets", {"kind": "maximal", "by": ["store"]}),
        ("rules", {"alpha": 1, "non_redundant": True, "metrics": ["fisher_p"]}),
    ],
)
def test_only_the_result_is_kept_and_only_while_it_is_used(warehouse, sales, operation, options):
    before = warehouse.engine.scratch_names()
    result = getattr(sqlmine, operation)(sales, **GOOD, **options)
    gc.collect()
    assert len(warehouse.engine.scratch_names()) == len(before) + 1
    del result
    gc.collect()
    assert warehouse.engine.scratch_names() == before
