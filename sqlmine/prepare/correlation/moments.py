"""Means, deviations and correlations of numeric columns, stable at any offset and scale.

One scan sums the products of values less a rough centre. The sums themselves show whether that
lost precision, and only such pairs are measured again, between their own bounds.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.prepare.correlation.pairs import Row, coefficient, measure_pairs
from sqlmine.prepare.correlation.products import Matrix, Term, sum_products

SAMPLE_ROWS = 2048
LEAST_SHARE = 1e-3
"""Of a sum of squares, what must be left after centring for the remainder to be trusted."""
LEAST_SQUARES = 1e-250


@dataclass(frozen=True)
class Moments:
    """Entry [i, j] is about column i, over the rows where i and j are both finite.

    The diagonal describes each column alone. NaN stands for undefined.
    """

    counts: NDArray[np.int64]
    means: Matrix
    deviations: Matrix
    """Population standard deviations."""
    correlations: Matrix

    @property
    def covariances(self) -> Matrix:
        """Population covariances. Times `counts`, they are the centred cross-products."""
        scales = self.deviations * self.deviations.T
        return np.where(scales == 0, 0.0, self.correlations * scales)


def moments(run: Run, relation: Relation, columns: Sequence[Column]) -> Moments:
    """For moments over the rows complete in every column, pass a relation of just those."""
    centres, gaps = rough_centres(run, relation, columns)
    rows, counts, sums, squares, products = _shifted_sums(run, relation, columns, centres, gaps)
    unforeseen = ~np.isfinite(sums.diagonal())
    if unforeseen.any():
        gaps = (unforeseen | gaps).tolist()
        rows, counts, sums, squares, products = _shifted_sums(run, relation, columns, centres, gaps)
    with np.errstate(all="ignore"):
        offsets = sums / counts
        centred = squares - sums * offsets
        roots = np.sqrt(centred)
        found = Moments(
            counts.astype(np.int64),
            offsets + np.array(centres)[:, None],
            roots / np.sqrt(counts),
            (products - sums * offsets.T) / roots / roots.T,
        )
        sound = (counts == 0) | (
            np.isfinite(centred) & (centred > np.maximum(LEAST_SHARE * squares, LEAST_SQUARES))
        )
    _measure_again(run, relation, columns, rows, found, ~(sound & sound.T))
    return found


def rough_centres(
    run: Run, relation: Relation, columns: Sequence[Column]
) -> tuple[list[float], list[bool]]:
    """From a few rows: a middling value of each column, and whether any was missing."""
    sample = run.fetch(
        "prepare/correlation/sample", relation=relation, columns=columns, size=SAMPLE_ROWS
    )
    present = [np.sort(column.drop_null().to_numpy()) for column in sample.columns]
    centres = [float(values[len(values) // 2]) if len(values) else 0.0 for values in present]
    return centres, [len(values) < sample.num_rows for values in present]


def _shifted_sums(
    run: Run, relation: Relation, columns: Sequence[Column], centres: list[float], gaps: list[bool]
) -> tuple[int, Matrix, Matrix, Matrix, Matrix]:
    """The number of rows, and each pair's count, sums, squares and products."""
    size = len(columns)
    shifted = run.query(
        "prepare/correlation/shifted",
        relation=relation,
        columns=columns,
        centres=centres,
        gaps=gaps,
    )
    values: list[Term] = [(i,) for i in range(size)]
    presence: list[Term] = [(size + i,) if gaps[i] else () for i in range(size)]
    masks = sorted({(), *presence})
    masked = [*values, *(value * 2 for value in values), *masks]
    products, totals = sum_products(run, shifted, [(values, values), (masks, masked)])
    places = [masks.index(mask) for mask in presence]
    sums, squares, counts = np.split(totals[places].T, [size, 2 * size])
    return int(totals[0, 2 * size]), counts[places], sums, squares, products


def _measure_again(
    run: Run,
    relation: Relation,
    columns: Sequence[Column],
    rows: int,
    found: Moments,
    doubtful: NDArray[np.bool_],
) -> None:
    def measure(pairs: Relation) -> list[Row]:
        paired = run.query(
            "prepare/correlation/number_pairs", relation=relation, columns=columns, pairs=pairs
        )
        return run.rows("prepare/correlation/scaled_moments", paired=paired)

    def redo(wanted: NDArray[np.bool_]) -> None:
        pairs = [(i, j) for i, j in np.argwhere(np.triu(wanted)).tolist()]
        for (i, j), row in measure_pairs(run, pairs, rows, measure).items():
            r = coefficient(row["covariance"], row["x_variance"], row["y_variance"])
            for side, place in (("x", (i, j)), ("y", (j, i))):
                low, half = row[f"{side}_low"], row[f"{side}_high"] / 2 - row[f"{side}_low"] / 2
                found.means[place] = low + half * row[f"{side}_mean"] + half * row[f"{side}_mean"]
                found.deviations[place] = half * (2 * row[f"{side}_variance"] ** 0.5)
                found.correlations[place] = r

    # Columns alone come first: a constant one settles all of its pairs without another scan.
    alone = np.eye(len(columns), dtype=bool)
    redo(doubtful & alone)
    constant = (found.deviations.diagonal() == 0)[:, None] & (found.counts > 0)
    found.means[constant] = np.broadcast_to(found.means.diagonal()[:, None], constant.shape)[
        constant
    ]
    found.deviations[constant] = 0
    found.correlations[constant | constant.T] = np.nan
    settled = constant & (constant.T | (found.counts == found.counts.diagonal()))
    for i, j in np.argwhere(settled & ~constant.T):
        found.means[j, i], found.deviations[j, i] = found.means[j, j], found.deviations[j, j]
    redo(doubtful & ~alone & ~settled & ~settled.T)
