"""Plans that only large inputs choose, forced on small ones."""

import random

import pytest

from sqlmine.patterns.kernel import baskets, pairs, projection
from tests.patterns.baskets import assert_rows, expect, mine

PLANS = {
    "possible_links": [(pairs, "LEAST_PAIRS_TO_TRIM", 0)],
    "project_own": [(projection, "MOST_SHARED_WORDS", 0)],
    "key_range": [(baskets, "LEAST_LINES_TO_SPLIT", 0)],
    "sizes": [(baskets, "LEAST_LINES_TO_SAMPLE", 0), (baskets, "SAMPLE_PARTS", 2)],
}


def heavy_tailed(rng):
    short = [rng.sample(range(140), 3) + [1, 2, 3] * (i % 20 == 0) for i in range(2000)]
    return short + [rng.sample(range(140), 100) for _ in range(3)]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("step", PLANS)
def test_a_forced_plan_agrees_with_brute_force(warehouse, monkeypatch, step, seed):
    for setting in PLANS[step]:
        monkeypatch.setattr(*setting)
    data = heavy_tailed(random.Random(seed))
    result = mine(warehouse, "itemsets", data, min_support=0.004)
    assert any(made.name.endswith(step) for made in result.steps)
    assert_rows(result, expect("itemsets", data, min_support=0.004))


def test_weighted_pairs_counted_by_place(warehouse):
    rng = random.Random(0)
    data = [rng.sample(range(130), 30) for _ in range(700)]
    weights = [rng.randrange(3) for _ in data]
    result = mine(warehouse, "itemsets", data, weights=weights, min_count=55)
    assert any(made.name.endswith("pairs_by_place") for made in result.steps)
    assert_rows(result, expect("itemsets", data, weights, min_count=55))
    assert len(result) > 130


def test_too_high_a_guess_at_the_baskets_is_corrected(warehouse, monkeypatch):
    monkeypatch.setattr(baskets.Encoder, "_guess_sizes", lambda *_: {0: 10_000})
    data = heavy_tailed(random.Random(0))
    result = mine(warehouse, "itemsets", data, min_support=0.004)
    assert_rows(result, expect("itemsets", data, min_support=0.004))
