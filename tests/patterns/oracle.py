"""Itemsets and rules straight from their definitions, for checking the miner.

`itemsets` and `rules` take a list of baskets and the operations' options, and give the rows that
the operation should, in order. No option prunes the search: each is a filter at the end.
"""

from collections import defaultdict
from itertools import combinations, compress

from scipy.stats import hypergeom


class Baskets:
    """Counts itemsets. The baskets that hold an item are the bits of one integer."""

    def __init__(self, baskets, weights=None):
        weights = [1] * len(baskets) if weights is None else weights
        self.size = sum(weights)
        self.holders = defaultdict(int)
        self._by_weight = defaultdict(int)
        sets = [frozenset(basket or ()) - {None} for basket in baskets]
        self._present = set(compress(sets, weights))
        for position, (basket, weight) in enumerate(zip(sets, weights, strict=True)):
            self._by_weight[weight] |= 1 << position
            for item in basket:
                self.holders[item] |= 1 << position

    def weigh(self, bits):
        return sum(weight * (bits & mask).bit_count() for weight, mask in self._by_weight.items())

    def count(self, items):
        bits = -1
        for item in items:
            bits &= self.holders[item]
        return self.weigh(bits)

    def frequent(self, items, passes, max_length):
        """The count of every frequent set of these items, depth first."""
        found = {}

        def extend(prefix, candidates):
            counted = [(item, bits, self.weigh(bits)) for item, bits in candidates]
            kept = [entry for entry in counted if passes(entry[2])]
            for position, (item, bits, count) in enumerate(kept):
                found[(*prefix, item)] = count
                if len(prefix) + 1 != max_length:
                    later = kept[position + 1 :]
                    extend((*prefix, item), [(other, bits & theirs) for other, theirs, _ in later])

        extend((), [(item, self.holders[item]) for item in sorted(items)])
        return found

    def closed(self, passes):
        """The frequent intersections of baskets: the closed sets, without listing their subsets."""
        shared = set()
        for basket in self._present:
            shared |= {basket & other for other in shared} | {basket}
        counts = {tuple(sorted(items)): self.count(items) for items in shared if items}
        return {items: count for items, count in counts.items() if passes(count)}


def _patterns(
    data,
    *,
    min_support=None,
    min_count=None,
    top_k=None,
    kind="all",
    min_length=1,
    max_length=None,
    require=(),
    exclude=(),
    max_item_support=1,
):
    if not data.size:
        return {}
    if min_support is None and min_count is None and (top_k is None or kind == "maximal"):
        min_support, min_count = 0.01, 5

    def passes(count):
        return count >= (min_count or 1) and count / data.size >= (min_support or 0)

    allowed = [
        item
        for item in data.holders
        if item not in exclude and data.count([item]) / data.size <= max_item_support
    ]
    found = data.frequent(allowed, passes, max_length)
    absorbed = set()
    if kind != "all":
        for items, count in found.items():
            for subset in combinations(items, len(items) - 1):
                if kind == "maximal" or found.get(subset) == count:
                    absorbed.add(subset)
    return {
        items: count
        for items, count in found.items()
        if items not in absorbed and len(items) >= min_length and set(require) <= set(items)
    }


def itemset_rows(counts, size):
    ranked = sorted(counts, key=lambda items: (-counts[items], len(items), items))
    return [
        {
            "items": list(items),
            "length": len(items),
            "count": counts[items],
            "support": counts[items] / size,
        }
        for items in ranked
    ]


def itemsets(baskets, weights=None, **options):
    data = Baskets(baskets, weights)
    return itemset_rows(_patterns(data, **options), data.size)[: options.get("top_k")]


def _proper_subsets(items):
    return [subset for size in range(1, len(items)) for subset in combinations(items, size)]


def _splits(
    data, *, max_antecedent=None, max_consequent=None, antecedent=(), consequent=(), **options
):
    """Every (antecedent, consequent, count) that meets the support and side limits."""

    def fits(side, longest, allowed):
        return len(side) <= (longest or len(side)) and set(side) <= set(allowed or side)

    for items, count in _patterns(data, **options).items():
        for left in _proper_subsets(items):
            right = tuple(item for item in items if item not in left)
            if fits(left, max_antecedent, antecedent) and fits(right, max_consequent, consequent):
                yield left, right, count


def rules_tested(baskets, weights=None, **options):
    return len(list(_splits(Baskets(baskets, weights), **options)))


def rules(
    baskets,
    weights=None,
    *,
    min_confidence=0.5,
    min_lift=0,
    max_lift=float("inf"),
    non_redundant=False,
    alpha=None,
    metrics=(),
    **options,
):
    data = Baskets(baskets, weights)
    n = data.size
    splits = list(_splits(data, **options))
    rows = []
    for left, right, count in splits:
        x, y = data.count(left), data.count(right)
        confidence, lift = count / x, count * n / (x * y)
        if confidence < min_confidence or not min_lift <= lift <= max_lift:
            continue
        simpler = []
        if non_redundant or "improvement" in metrics:
            simpler = [data.count(s + right) / data.count(s) for s in _proper_subsets(left)]
        if non_redundant and any(other >= confidence for other in simpler):
            continue
        if alpha is not None:
            upper = max_lift > 1
            p = hypergeom.sf(count - 1, n, x, y) if upper else hypergeom.cdf(count, n, x, y)
            if p > alpha / len(splits):
                continue
        extra = {
            "improvement": confidence - max(simpler, default=y / n),
            "coverage": x / n,
            "leverage": (count * n - x * y) / n**2,
        }
        rows.append(
            {
                "antecedent": list(left),
                "consequent": list(right),
                "count": count,
                "support": count / n,
                "confidence": confidence,
                "lift": lift,
            }
            | {name: extra[name] for name in metrics}
        )

    def sides(row):
        return row["antecedent"], row["consequent"]

    rows.sort(key=lambda row: (-row["count"], sum(map(len, sides(row))), sides(row)))
    kept = rows[: options.get("top_k")]
    return sorted(kept, key=lambda row: (-row["lift"], -row["count"], sides(row)))
