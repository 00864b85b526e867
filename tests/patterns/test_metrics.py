import itertools
import math
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pyarrow as pa
import pytest
from scipy import stats

import sqlmine
from sqlmine.core.statements import Statements
from sqlmine.patterns.metrics import METRICS, add_metrics

FISHER = ["fisher_p", "fisher_p_negative"]
FORMULAS = [name for name in METRICS if name not in FISHER]
SMALL_TABLES = list(itertools.product([0, 1, 2, 5, 13], repeat=4))


def measure(warehouse, tables, names, **passed):
    """The metrics of each (both, antecedent only, consequent only, neither)."""
    counts = {
        "rule_id": list(range(len(tables))),
        "count": [a for a, _, _, _ in tables],
        "antecedent_count": [a + b for a, b, _, _ in tables],
        "consequent_count": [a + c for a, _, c, _ in tables],
        "baskets": [sum(cells) for cells in tables],
    }
    columns = {name: pa.array(values, pa.int64()) for name, values in counts.items()}
    run = Statements(warehouse.engine)
    measured = add_metrics(run, run.upload(pa.table(columns | passed)), names)
    return run.collect(measured, "test").sort_by("rule_id")


def random_tables(seed, size, digits):
    """Cells of any magnitude, half of them within a few deviations of independence."""
    rng = random.Random(seed)
    tables = []
    while len(tables) < size:
        cells = [int(10 ** rng.uniform(0, digits)) - 1 for _ in range(4)]
        if len(tables) % 2:
            a, b, c, d = cells
            n = sum(cells) or 1
            spread = math.sqrt((a + b) * (c + d) * (a + c) * (b + d) / n**3)
            shift = round((a + b) * (a + c) / n + rng.gauss(0, rng.choice([1, 12])) * spread) - a
            cells = [a + shift, b - shift, c - shift, d + shift]
        if min(cells) >= 0:
            tables.append(tuple(cells))
    return tables


def textbook(name, a, b, c, d):
    """The definitions by probabilities, in exact fractions and 60-digit roots and logarithms."""

    def real(value):
        return Decimal(value.numerator) / value.denominator

    def root(value):
        return Fraction(real(value).sqrt())

    def information(p, q):
        return p * Fraction(real(p / q).ln()) if p else 0

    def entropy(p):
        return -information(p, 1) - information(1 - p, 1)

    def odds(top, bottom):
        return math.inf if top and not bottom else Fraction(top) / bottom

    def impurity(p):
        return 1 - p**2 - (1 - p) ** 2

    def share(count):
        return Fraction(count, n)

    n = a + b + c + d
    if not n:
        return 0.5 if name == "laplace" else None
    xy, x, y = share(a), share(a + b), share(a + c)
    joint = list(map(share, (a, b, c, d)))
    chance = [x * y, x * (1 - y), (1 - x) * y, (1 - x) * (1 - y)]
    agreed, by_chance = share(a + d), chance[0] + chance[3]
    definitions = {
        "leverage": lambda: xy - x * y,
        "conviction": lambda: odds(1 - y, 1 - xy / x),
        "certainty": lambda: (xy / x - y) / (1 - y),
        "added_value": lambda: xy / x - y,
        "coverage": lambda: x,
        "jaccard": lambda: xy / (x + y - xy),
        "cosine": lambda: xy / root(x * y),
        "kulczynski": lambda: (xy / x + xy / y) / 2,
        "imbalance": lambda: abs(x - y) / (x + y - xy),
        "all_confidence": lambda: xy / max(x, y),
        "max_confidence": lambda: max(xy / x, xy / y),
        "phi": lambda: (xy - x * y) / root(x * y * (1 - x) * (1 - y)),
        "kappa": lambda: (agreed - by_chance) / (1 - by_chance),
        "odds_ratio": lambda: odds(a * d, b * c),
        "relative_risk": lambda: odds(xy / x, Fraction(c, c + d)),
        "yules_q": lambda: Fraction(a * d - b * c, a * d + b * c),
        "yules_y": lambda: (root(a * d) - root(b * c)) / (root(a * d) + root(b * c)),
        "laplace": lambda: Fraction(a + 1, a + b + 2),
        "gini": lambda: impurity(y) - x * impurity(xy / x) - (1 - x) * impurity(Fraction(c, c + d)),
        "j_measure": lambda: x * (information(xy / x, y) + information(1 - xy / x, 1 - y)),
        "mutual_information": lambda: (
            sum(map(information, joint, chance)) / Fraction(min(entropy(x), entropy(y)))
        ),
        "lambda": lambda: 1 - share(min(a, b) + min(c, d)) / min(y, 1 - y),
        "collective_strength": lambda: odds(agreed * (1 - by_chance), by_chance * (1 - agreed)),
        "klosgen": lambda: root(xy) * (xy / x - y),
        "zhang": lambda: (xy / x - Fraction(c, c + d)) / max(xy / x, Fraction(c, c + d)),
        "chi_square": lambda: n * sum((p - q) ** 2 / q for p, q in zip(joint, chance, strict=True)),
    }
    try:
        with localcontext(prec=60):
            return float(definitions[name]())
    except ZeroDivisionError:
        return None


def upper_tail(a, b, c, d):
    """Fisher's p-value, from every table with these margins that is not vanishingly rare."""

    def weights(a, b, c, d):
        weight = total = Decimal(1)
        while weight > total.scaleb(-25):
            a, d = a + 1, d + 1
            weight *= Decimal(b * c) / (a * d)
            b, c = b - 1, c - 1
            total += weight
        return total

    with localcontext(prec=40, Emax=10**15, Emin=-(10**15)):
        above, below = weights(a, b, c, d), weights(b, a, d, c)
        return float(above / (above + below - 1))


@pytest.mark.parametrize(
    "tables", [SMALL_TABLES, random_tables(1, 150, 4), random_tables(2, 150, 13)]
)
def test_formulas_match_their_definitions(warehouse, tables):
    rows = measure(warehouse, tables, FORMULAS).to_pylist()
    for cells, row in zip(tables, rows, strict=True):
        for name in FORMULAS:
            exact = textbook(name, *cells)
            expected = None if exact is None else pytest.approx(exact, rel=1e-11, abs=0)
            assert row[name] == expected, (name, cells)


def test_statistics_match_scipy(warehouse):
    tables = [cells for cells in random_tables(3, 60, 3) if min(cells)]
    for (a, b, c, d), row in zip(
        tables, measure(warehouse, tables, METRICS).to_pylist(), strict=True
    ):
        table = [[a, b], [c, d]]
        expected = {
            "chi_square": stats.chi2_contingency(table, correction=False).statistic,
            "odds_ratio": stats.contingency.odds_ratio(table, kind="sample").statistic,
            "relative_risk": stats.contingency.relative_risk(a, a + b, c, c + d).relative_risk,
            "fisher_p": stats.fisher_exact(table, alternative="greater").pvalue,
            "fisher_p_negative": stats.fisher_exact(table, alternative="less").pvalue,
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected, rel=1e-9, abs=0)


def test_fisher_matches_scipy_with_millions_of_baskets(warehouse):
    tables = random_tables(4, 400, 6.7)
    rows = measure(warehouse, tables, FISHER).to_pylist()
    for (a, b, c, d), row in zip(tables, rows, strict=True):
        margins = (a + b + c + d, a + b, a + c)
        expected = [stats.hypergeom.sf(a - 1, *margins), stats.hypergeom.cdf(a, *margins)]
        # SciPy's own error passes 1e-9 at this size; the next test is tighter.
        assert [row[name] for name in FISHER] == pytest.approx(expected, rel=2e-8, abs=1e-290)
    assert sum(0 < row["fisher_p"] < 1e-50 for row in rows) > 5


def test_fisher_matches_a_sum_in_forty_digits(warehouse):
    tables = [
        *SMALL_TABLES,
        *random_tables(5, 200, 3.5),
        *random_tables(6, 200, 7)[1::2],
        (25_010_000, 25_000_000, 25_000_000, 25_000_000),
        (1_200, 3_000_000, 2_999_000, 9_000_000_000),
        (3, 0, 90_000_000_000, 2),
        (40, 1, 2, 5_000_000),
    ]
    rows = measure(warehouse, tables, FISHER).to_pylist()
    for (a, b, c, d), row in zip(tables, rows, strict=True):
        expected = [upper_tail(a, b, c, d), upper_tail(b, a, d, c)]
        found = [row[name] for name in FISHER]
        assert found == pytest.approx(expected, rel=1e-10, abs=1e-300), (a, b, c, d)


@pytest.mark.parametrize("scale", [1, 7, 1_000_000_007])
def test_independence_is_exact(warehouse, scale):
    cells = tuple(scale * cell for cell in (420, 180, 280, 120))
    [row] = measure(warehouse, [cells], FORMULAS).to_pylist()
    zero = ["leverage", "certainty", "added_value", "phi", "kappa", "yules_q", "yules_y", "gini"]
    zero += ["j_measure", "mutual_information", "lambda", "klosgen", "zhang", "chi_square"]
    assert {row[name] for name in zero} == {0}
    assert {row[name] for name in ["conviction", "odds_ratio", "relative_risk"]} == {1}


def test_other_columns_pass_through_whatever_their_names(warehouse):
    passed = {"a": ["p", "q"], "det": [[1], None], "upper_tail": [None, True]}
    found = measure(warehouse, [(4, 1, 1, 4)] * 2, ["lambda", "fisher_p", "lambda"], **passed)
    assert found.column_names[5:] == [*passed, "lambda", "fisher_p"]
    assert found.select(list(passed)).to_pydict() == passed
    assert found["fisher_p"].to_pylist() == pytest.approx([26 / 252] * 2)


def test_no_rules_give_double_columns(warehouse):
    found = measure(warehouse, [], METRICS)
    assert found.num_rows == 0
    assert {found[name].type for name in METRICS} == {pa.float64()}


def test_a_misspelt_metric_gets_the_nearest_name(warehouse):
    with pytest.raises(sqlmine.InputError, match="jaccard"):
        measure(warehouse, [(1, 1, 1, 1)], ["jacard"])
