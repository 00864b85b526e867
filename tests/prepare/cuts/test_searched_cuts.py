"""The cut finders that search over value counts, against brute force and scikit-learn."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.tree import DecisionTreeClassifier

from sqlmine.core.operation import running
from sqlmine.errors import InputError, LimitError
from sqlmine.prepare.cuts.chimerge import chimerge
from sqlmine.prepare.cuts.entropy import entropy
from sqlmine.prepare.cuts.kmeans import kmeans
from sqlmine.prepare.cuts.maxdiff import maxdiff
from sqlmine.prepare.cuts.request import CutRequest
from sqlmine.prepare.cuts.v_optimal import v_optimal
from sqlmine.prepare.statistics import summarize

FINDERS = [entropy, chimerge, kmeans, v_optimal, maxdiff]
SEEDS = range(6)


def fit(finder, data, target=None, **options):
    with running(data) as run:
        columns = [column for column in run.data.columns if column.name != target]
        requests = [
            CutRequest(column, summary, target=target and run.data.column(target), **options)
            for column, summary in zip(columns, summarize(run, columns), strict=True)
        ]
        return finder(run, requests), run.info["notes"]


def cuts_of(finder, x, y=None, **options):
    data = pa.table({"x": x} if y is None else {"x": x, "y": y})
    return fit(finder, data, None if y is None else "y", **options)[0][0]


def labelled(seed, rows=300, values=40):
    random = np.random.default_rng(seed)
    x = random.integers(0, values, rows)
    return x, ((x / values * 4 + random.normal(0, 0.35, rows)) // 1 % (2 + seed % 3)).astype(int)


def midpoints(x):
    return [(a + b) / 2 for a, b in pairwise(np.unique(x))]


def squared_error(x, cuts, measure=None):
    bins, measure = np.searchsorted(cuts, x), x if measure is None else measure
    return sum(measure[bins == b].var() * (bins == b).sum() for b in set(bins))


def mdl_cuts(x, y):
    def bits(labels):
        return stats.entropy(list(Counter(labels).values()), base=2)

    def left_over(cut):
        return round(sum(side.mean() * bits(y[side]) for side in (x < cut, x > cut)), 11)

    if len(set(x)) < 2:
        return []
    cut = min(midpoints(x), key=left_over)
    a, b, n = x < cut, x > cut, len(x)
    whole, lower, upper = (len(set(part)) * bits(part) for part in (y, y[a], y[b]))
    delta = math.log2(3 ** len(set(y)) - 2) - whole + lower + upper
    if bits(y) - left_over(cut) <= (math.log2(n - 1) + delta) / n:
        return []
    return [*mdl_cuts(x[a], y[a]), cut, *mdl_cuts(x[b], y[b])]


def merged_cuts(x, y, alpha=None, bins=1, max_inconsistency=1):
    def table(cuts):
        return stats.contingency.crosstab(np.searchsorted(cuts, x), y).count

    def chi_square(pair):
        pair = pair[:, pair.any(axis=0)]
        expected = np.outer(pair.sum(axis=1), pair.sum(axis=0)) / pair.sum()
        return round(((pair - expected) ** 2 / expected).sum(), 9)

    cuts = midpoints(x)
    while len(cuts) >= bins:
        counts = table(cuts)
        score, i = min((chi_square(counts[i : i + 2]), i) for i in range(len(cuts)))
        fewer = cuts[:i] + cuts[i + 1 :]
        if alpha and stats.chi2.sf(score, len(set(y)) - 1) < alpha:
            break
        if (len(x) - table(fewer).max(axis=1).sum()) / len(x) > max_inconsistency:
            break
        cuts = fewer
    return cuts


@pytest.mark.parametrize(
    ("finder", "expected"),
    [
        (entropy, [[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]]),
        (chimerge, [[5.45, 5.75, 7.05], [2.95, 3.35], [2.45, 4.75, 5.15], [0.8, 1.75]]),
    ],
)
def test_iris(finder, expected, public_data, warehouse):
    assert fit(finder, warehouse.read(public_data / "tables/iris.csv"), "species")[0] == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_entropy_stops_by_mdl(seed):
    x, y = labelled(seed, rows=600, values=25)
    assert cuts_of(entropy, x, y) == mdl_cuts(x, y) != []


@pytest.mark.parametrize("seed", SEEDS)
def test_entropy_with_bins_is_a_best_first_tree(seed):
    x, y = labelled(seed, rows=12_000, values=9_000)
    tree = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=3 + seed).fit(x[:, None], y)
    expected = sorted(tree.tree_.threshold[tree.tree_.feature == 0])
    assert cuts_of(entropy, x, y, bins=3 + seed) == expected


def test_entropy_takes_the_lowest_of_equal_cuts_and_leaves_pure_bins():
    assert cuts_of(entropy, [1, 2, 3, 4], list("abba"), bins=2) == [1.5]
    assert cuts_of(entropy, [1, 2, 3, 4], list("abba"), bins=9) == [1.5, 3.5]


def test_entropy_with_the_most_classes():
    x = np.arange(400)
    assert cuts_of(entropy, x, x // 4, bins=2) == [199.5]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "stop", [{"alpha": 0.1}, {"bins": 4}, {"max_inconsistency": 0.4}, {"alpha": 0.01, "bins": 7}]
)
def test_chimerge_matches_plain_merging(seed, stop):
    x, y = labelled(seed)
    assert cuts_of(chimerge, x, y, **stop) == merged_cuts(x, y, **stop)


@pytest.mark.parametrize("seed", SEEDS)
def test_dynamic_programming_finds_the_optimum(seed):
    size, bins = (60, 3) if seed % 2 else (12, 5)
    x = np.random.default_rng(seed).integers(0, size, 200) ** 2
    values, counts = np.unique(x, return_counts=True)
    choices = list(combinations(midpoints(x), bins - 1))
    for finder, points, measure in [(kmeans, x, x), (v_optimal, values, counts)]:
        least = min(squared_error(points, cuts, measure) for cuts in choices)
        found = cuts_of(finder, x, bins=bins)
        assert tuple(found) in choices
        assert squared_error(points, found, measure) == pytest.approx(least)


@pytest.mark.parametrize("seed", range(3))
def test_kmeans_on_many_values_converges(seed):
    x = np.random.default_rng(seed).lognormal(0, 0.3 + seed, 20_000)
    [cuts], [note] = fit(kmeans, pa.table({"x": x}), bins=6)
    bins = np.searchsorted(cuts, x)
    centres = np.array([x[bins == b].mean() for b in range(6)])
    assert (np.abs(x[:, None] - centres).argmin(axis=1) == bins).all()
    peer = KMeans(6, n_init=2, random_state=0).fit(x[:, None])
    assert squared_error(x, cuts) <= peer.inertia_ * 1.0001
    assert "local optimum" in note
    assert cuts_of(kmeans, x[::-1], bins=6) == cuts


@pytest.mark.parametrize("size", [10, 3_000])
def test_kmeans_is_not_swamped_by_a_far_value(size):
    x = np.concatenate([np.linspace(0, 1, size), np.linspace(9, 10, size), [3e38]])
    assert cuts_of(kmeans, x, bins=3) == [5, 1.5e38]


@pytest.mark.parametrize("seed", SEEDS)
def test_maxdiff_cuts_the_widest_gaps(seed):
    x = np.random.default_rng(seed).integers(-200, 200, 80)
    gaps = sorted(pairwise(np.unique(x)), key=lambda gap: gap[0] - gap[1])[:4]
    assert cuts_of(maxdiff, x / 10) == sorted((a + b) / 20 for a, b in gaps)


@pytest.mark.parametrize("finder", FINDERS)
@pytest.mark.parametrize(
    "pair", [(1.0, math.nextafter(1, 2)), (0.0, 5e-324), (-1.7e308, 1.7e308), (1e308, 1.7e308)]
)
def test_a_cut_parts_its_neighbours(finder, pair):
    [right] = cuts_of(finder, pair, ["a", "b"], bins=2)
    [left] = cuts_of(finder, pair, ["a", "b"], bins=2, closed="left")
    assert pair[0] <= right < pair[1]
    assert pair[0] < left <= pair[1]


@pytest.mark.parametrize("finder", FINDERS)
def test_columns_are_fitted_apart_on_finite_values(finder):
    x, y = labelled(1)
    other = labelled(2)[0] * 3
    data = {
        "slot": [*x.astype(float), math.nan, math.inf, None],
        "x0": [*other.tolist(), None, None, None],
        "label": [*y, 0, 1, 0],
    }
    expected = [cuts_of(finder, column, y, bins=4) for column in (x, other)]
    assert fit(finder, pa.table(data), "label", bins=4)[0] == expected
    assert cuts_of(finder, x, y, bins=1) == []
    assert cuts_of(finder, [-0.0, 0.0, 1.0], [0, 1, 1], bins=3) == [0.5]


@pytest.mark.parametrize("finder", [entropy, chimerge])
def test_targets(finder):
    assert cuts_of(finder, [1, 2, 3, 9], [0.0, None, math.nan, 1.0], bins=3) == [5]
    assert cuts_of(finder, [1, 2, 3], ["a"] * 3) == []
    assert cuts_of(finder, [1, 2, None], [None, None, "a"]) == []
    with pytest.raises(InputError, match="missing in every row"):
        cuts_of(finder, [1, 2], [math.nan] * 2)
    with pytest.raises(InputError, match="needs target"):
        cuts_of(finder, [1, 2])
    with pytest.raises(LimitError, match="100 classes"):
        cuts_of(finder, np.arange(101), np.arange(101))


@pytest.mark.parametrize(
    ("finder", "size"), [(v_optimal, 5_001), (chimerge, 20_001), (v_optimal, 100_000)]
)
def test_too_many_values_are_refused(finder, size):
    with pytest.raises(LimitError, match="prebins"):
        cuts_of(finder, np.arange(size), np.arange(size) % 2)


@pytest.mark.parametrize("finder", [entropy, kmeans])
def test_too_many_bins_are_refused(finder):
    with pytest.raises(LimitError, match="1,000"):
        cuts_of(finder, [1, 2], [1, 2], bins=1_001)


@pytest.mark.parametrize("finder", [entropy, chimerge])
def test_prebins_of_equal_depth(finder):
    x = np.arange(30_000)
    data = pa.table({"many": x**2, "few": x // 12_010, "y": x >= 12_010})
    cuts, [note] = fit(finder, data, "y", bins=2, prebins=10)
    assert cuts == [[(11_999**2 + 12_000**2) / 2], [0.5]]
    assert "'many' are approximate" in note


def test_v_optimal_prebins_show_density():
    x = np.concatenate([np.arange(0, 30_000, 10), np.arange(30_000, 40_000)])
    [cuts], [note] = fit(v_optimal, pa.table({"x": x}), bins=2, prebins=20)
    assert cuts == [29_995]
    assert "approximate" in note
