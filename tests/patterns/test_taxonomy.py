"""Multi-level itemsets and rules, against baskets that were extended by hand."""

import csv
import math
import random
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.errors import InputError
from tests.patterns import oracle
from tests.patterns.baskets import (
    LAYOUTS,
    assert_rows,
    letters,
    mine,
    random_baskets,
    rows_of,
    some_options,
)

LEVELS = ["item", "kind", "aisle"]


def table_of(paths, names=LEVELS):
    return pa.table({name: [path[i] for path in paths] for i, name in enumerate(names)})


def random_paths(rng):
    """With several parents, a missing level, an unmapped item and a kind in two aisles."""
    items = ["a", "b", "c", "d", rng.choice("abcd"), "e"]
    paths = [(item, rng.choice(["p", "q", "a"]), rng.choice("xy")) for item in items[:-1]]
    return [*paths, ("e", *rng.choice([(None, "x"), ("p", None)]))]


class Tree:
    def __init__(self, paths, baskets):
        self.level, self.above = {}, {}
        for item, kind, aisle in paths:
            names = {0: item}
            if kind:
                is_ambiguous = len({a for _, k, a in paths if k == kind}) > 1
                names[1] = f"kind={kind}" + (f" (aisle={aisle})" if aisle and is_ambiguous else "")
            if aisle:
                names[2] = f"aisle={aisle}"
            for level, name in names.items():
                self.level[name] = level
                self.above.setdefault(name, set()).update(n for k, n in names.items() if k > level)
        extended = [set(basket) - {None} for basket in baskets]
        self.data = oracle.Baskets([b.union(*(self.above.get(i, ()) for i in b)) for b in extended])

    def sets(self, min_support=1, level_support=(), level=None, cross_level=True, kind="all"):
        def allowed(items, count):
            levels = {self.level.get(item, 0) for item in items}
            least = min(level_support[k] for k in levels) if level_support else min_support
            return (
                count / self.data.size >= least
                and (cross_level or len(levels) == 1)
                and (level is None or levels == {level})
                and not any(b in self.above.get(a, ()) for a, b in permutations(items, 2))
            )

        every = self.data.frequent(list(self.data.holders), lambda count: count > 0, None)
        found = {items: count for items, count in every.items() if allowed(items, count)}
        absorbed = {
            subset
            for items, count in found.items()
            for subset in combinations(items, len(items) - 1)
            if kind == "maximal" or (kind == "closed" and found.get(subset) == count)
        }
        return {items: count for items, count in found.items() if items not in absorbed}

    def rules(self, **options):
        return {
            (left, tuple(i for i in items if i not in left)): count
            for items, count in self.sets(**options).items()
            for size in range(1, len(items))
            for left in combinations(items, size)
            if count / self.data.count(left) >= 0.5
        }

    def interesting(self, rules, factor):
        count = self.data.count

        @cache
        def covers(general, special):
            return len(general) == len(special) and any(
                all(g == s or g in self.above.get(s, ()) for g, s in zip(p, special, strict=True))
                for p in permutations(general)
            )

        def is_ancestor(a, rule):
            return a != rule and covers(a[0], rule[0]) and covers(a[1], rule[1])

        def share(special, general):
            return Fraction(*(math.prod(count([i]) for i in side) for side in (special, general)))

        def beats(rule, a):
            support = rules[a] * share(rule[0] + rule[1], a[0] + a[1])
            confidence = Fraction(rules[a], count(a[0])) * share(rule[1], a[1])
            own = Fraction(rules[rule], count(rule[0]))
            return rules[rule] >= factor * support or own >= factor * confidence

        @cache
        def is_kept(rule):
            kept = [a for a in rules if is_ancestor(a, rule) and is_kept(a)]
            return all(beats(rule, a) for a in kept if not any(is_ancestor(a, b) for b in kept))

        return {rule: n for rule, n in rules.items() if is_kept(rule)}


def setting(seed):
    rng = random.Random(seed)
    baskets, paths = random_baskets(rng, 40, "abcdef"), random_paths(rng)
    options = [
        {"min_support": 0.2, "kind": rng.choice(["all", "closed", "maximal"])},
        {"min_support": 0.15, "cross_level": False, "kind": rng.choice(["all", "maximal"])},
        {"min_support": 0.1, "level": seed // 4 % 3},
        {"level_support": rng.sample([0.15, 0.3, 0.5], 3)}
        | some_options(rng, 0.5, cross_level=[False], kind=["closed"]),
    ][seed % 4]
    return baskets, paths, options


def counts(result):
    return {tuple(row["items"]): row["count"] for row in rows_of(result)}


def rule_counts(result):
    return {(tuple(r["antecedent"]), tuple(r["consequent"])): r["count"] for r in rows_of(result)}


@pytest.mark.parametrize("seed", range(12))
def test_itemsets(warehouse, seed):
    baskets, paths, options = setting(seed)
    layout = LAYOUTS[seed % len(LAYOUTS)]
    result = mine(warehouse, "itemsets", baskets, layout, taxonomy=table_of(paths), **options)
    expected = Tree(paths, baskets).sets(**options)
    assert expected
    assert_rows(result, oracle.itemset_rows(expected, len(baskets)))


@pytest.mark.parametrize("seed", range(20, 24))
def test_rules(warehouse, seed):
    baskets, paths, options = setting(seed)
    tree = Tree(paths, baskets)
    result = mine(warehouse, "rules", baskets, taxonomy=table_of(paths), **options)
    assert rule_counts(result) == tree.rules(**options) != {}
    for row in rows_of(result):
        confidence = row["count"] / tree.data.count(row["antecedent"])
        assert row["lift"] == pytest.approx(confidence * 40 / tree.data.count(row["consequent"]))


@pytest.mark.parametrize(("seed", "factor"), [(1, "1.1"), (2, "1"), (3, "1.3"), (4, "1.05")])
def test_rules_that_ancestors_explain_are_dropped(warehouse, seed, factor):
    baskets, paths, _ = setting(seed)
    options = {"min_support": 0.3, "kind": "closed" if seed == 4 else "all"}
    tree = Tree(paths, baskets)
    every = tree.rules(**options)
    expected = tree.interesting(every, Fraction(factor))
    assert 0 < len(expected) < len(every)
    given = {"taxonomy": table_of(paths), "min_interest": float(factor), **options}
    assert rule_counts(mine(warehouse, "rules", baskets, **given)) == expected


def test_groups_weights_and_top_k(warehouse):
    baskets, paths, _ = setting(5)
    weights, groups = [i % 3 for i in range(40)], ["n", "s"] * 20
    result = mine(
        warehouse, "itemsets", baskets, "list", weights, groups, taxonomy=table_of(paths), top_k=9
    )
    expected = []
    for group in "ns":
        own = [b for i, b in enumerate(baskets) if groups[i] == group for _ in range(weights[i])]
        rows = oracle.itemset_rows(Tree(paths, own).sets(min_support=0), len(own))[:9]
        expected += [{"store": group, **row, "baskets": len(own)} for row in rows]
    assert_rows(result, expected)


SALES = pa.table(
    {
        "id": [1, 1, 2, 2, 3],
        "sku": [10, 11, 10, 12, 13],
        "kind": ["tea", "tea", "tea", "jam", None],
    }
)
LINES = {"basket": "id", "item": "sku", "min_count": 2}


def test_every_source_of_a_taxonomy_gives_the_same(warehouse, tmp_path):
    sales = warehouse.adopt(SALES)
    (tmp_path / "kinds.csv").write_text("sku,kind\n10.0,tea\n11,tea\n12,jam\n12.6,tea\n")
    products = pa.table({"no": [1, 2, 3], "kind": ["tea", "tea", "jam"], "sku": ["10", "11", "12"]})
    built = sqlmine.hierarchy(sales, columns=["sku", "kind"], ordered=True)
    built.model.save(tmp_path / "kinds.json")
    for source in [
        {"taxonomy_columns": "kind"},
        {"taxonomy": tmp_path / "kinds.csv"},
        {"taxonomy": products, "taxonomy_columns": ["kind"]},
        {"taxonomy": built},
        {"taxonomy": built.model},
        {"taxonomy": str(tmp_path / "kinds.json")},
    ]:
        result = sqlmine.itemsets(sales, **LINES, **source)
        assert counts(result) == {("10",): 2, ("kind=tea",): 2}
        assert result.info["notes"] == [
            "1 of 4 items have no ancestor in the taxonomy, such as '13'. "
            "They are kept as they are."
        ]


def test_an_item_written_like_an_ancestor_stays_another_thing(warehouse):
    taxonomy = table_of([("a", "b")], LEVELS[:2])
    result = mine(warehouse, "itemsets", [["a"], ["kind=b"], ["b"]], taxonomy=taxonomy, min_count=1)
    assert counts(result) == {("a",): 1, ("b",): 1, ("kind=b",): 1, ("kind=b (ancestor)",): 1}


def test_spaces_around_an_item_matter_only_if_the_taxonomy_has_them(warehouse):
    given = {"taxonomy": table_of([("a", "p"), (" a", "q")], LEVELS[:2]), "min_count": 1}
    result = mine(warehouse, "itemsets", [["a"], ["a "], [" a"]], level=1, **given)
    assert counts(result) == {("kind=p",): 2, ("kind=q",): 1}


def test_a_level_by_name_and_ancestors_as_constraints(warehouse):
    given = {"taxonomy": table_of([("a", "p", "x"), ("b", "q", "x")]), "min_count": 1}
    by_name = mine(warehouse, "itemsets", letters("ab a"), level="Kind", **given)
    assert counts(by_name) == {("kind=p",): 2, ("kind=q",): 1, ("kind=p", "kind=q"): 1}
    required = mine(warehouse, "itemsets", letters("ab a"), require="kind=p", **given)
    assert counts(required) == {("kind=p",): 2, ("b", "kind=p"): 1, ("kind=p", "kind=q"): 1}


@pytest.mark.parametrize("operation", ["itemsets", "rules"])
def test_empty_results_say_why(warehouse, operation):
    given = {"taxonomy_columns": "kind", "basket": "id", "item": "sku", "level_support": [1, 0.9]}
    for data, note in [(SALES, "level_support=[1.0, 0.9]"), (SALES.slice(0, 0), "no baskets")]:
        result = getattr(sqlmine, operation)(warehouse.adopt(data), **given)
        assert len(result) == 0
        assert note in result.info["notes"][-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": 1}, "level needs taxonomy"),
        ({"min_interest": 1.1}, "min_interest needs taxonomy"),
        ({"taxonomy": pa.table({"sku": [1]})}, "no level above 'sku'"),
        ({"taxonomy_columns": "kind", "level": 2}, "levels 0 to 1, not 2"),
        ({"taxonomy_columns": "kind", "level": "knd"}, "kind"),
        ({"taxonomy_columns": "kind", "level_support": [0.1]}, "needs 2 values"),
        ({"taxonomy_columns": "kind", "level_support": [0.1, 2]}, "fraction"),
        ({"taxonomy_columns": "kind", "level_support": [0.1, 0.2], "top_k": 1}, "with top_k"),
        ({"taxonomy_columns": "kind", "require": [10, "kind=tea"]}, "never be in one itemset"),
        ({"taxonomy_columns": "kind", "absent": "kind=tea"}, "absent"),
        ({"taxonomy_columns": "kind", "item": ["sku", "id"]}, "must be a table"),
        (
            {"taxonomy": table_of([(10, "p", "x"), (11, "p", "y"), (12, "p (aisle=x)", None)])},
            "Two different things",
        ),
    ],
)
def test_refusals(warehouse, options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.rules(warehouse.adopt(SALES), **LINES | options)


def test_groceries(warehouse, public_data):
    taxonomy = public_data / "tables/groceries_taxonomy.csv"
    data = warehouse.adopt(public_data / "tables/groceries.parquet")
    with taxonomy.open() as file:
        rows = list(csv.reader(file))[1:]
    above = {item: {f"level2={low}", f"level1={high}"} for item, low, high in rows}
    above |= {f"level2={low}": {f"level1={high}"} for _, low, high in rows}
    baskets = {}
    for line in rows_of(data):
        baskets.setdefault(line["basket_id"], set()).update({line["item"]}, above[line["item"]])
    extended = oracle.Baskets(list(baskets.values()))
    expected = {
        items: count
        for items, count in extended.frequent(
            list(extended.holders), lambda count: count / 9835 >= 0.02, None
        ).items()
        if not any(b in above.get(a, ()) for a, b in permutations(items, 2))
    }
    result = sqlmine.itemsets(
        data, basket="basket_id", item="item", taxonomy=taxonomy, min_support=0.02
    )
    assert counts(result) == expected
    assert expected["sausage",] < expected["level2=sausage",]
