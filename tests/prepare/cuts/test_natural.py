import numpy as np
import pyarrow as pa
import pytest

import sqlmine
from sqlmine.prepare.cuts.natural import split, top_edges

PROFITS = (-351_976.0, -159_876.0, 1_838_761.0, 4_700_896.0)


def test_the_textbook_profits():
    edges = top_edges(*PROFITS)
    assert edges == [-400_000, 0, 1e6, 2e6, 5e6]
    assert [len(split(*edges[i : i + 2])) - 1 for i in range(4)] == [4, 5, 5, 3]
    values = [PROFITS[0], *np.linspace(*PROFITS[1:3], 19), PROFITS[3]]
    result = sqlmine.discretize(pa.table({"x": values}), method="natural")
    assert result.model.cuts == {"x": [0, 1e6, 2e6]}


@pytest.mark.parametrize(
    ("low", "high", "edges"),
    [
        (0, 70, [0, 20, 50, 70]),
        (0, 0.9, [0, 0.3, 0.6, 0.9]),
        (-1, 1, [-1, -0.5, 0, 0.5, 1]),
        (3, 97, [0, 20, 40, 60, 80, 100]),
        (5, 104, [0, 50, 100, 150, 200]),
        (1992, 2018, [1990, 2000, 2010, 2020]),
    ],
)
def test_one_step(low, high, edges):
    assert split(low, high) == edges


def test_equal_percentiles_leave_the_scale_to_the_whole_range():
    assert top_edges(0, 0, 0, 27.5) == [0, 10, 20, 28]
