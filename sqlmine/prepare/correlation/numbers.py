"""Pearson's and Spearman's coefficients for every pair of numeric columns."""

from collections.abc import Sequence

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.prepare.correlation.moments import moments
from sqlmine.prepare.correlation.pairs import (
    Association,
    Row,
    all_pairs,
    coefficient,
    measure_pairs,
    t_test,
)
from sqlmine.prepare.correlation.products import sum_products
from sqlmine.prepare.statistics import summarize

Found = dict[tuple[Column, Column], Association]

MOST_JOINS = 16
LEAST_ROWS_TO_JOIN = 20_000
"""A join for each column is the faster way to rank, once it repays its planning."""


def pearson(run: Run, columns: Sequence[Column]) -> Found:
    found = moments(run, run.data.relation, columns)
    return {
        (columns[i], columns[j]): t_test(int(found.counts[i, j]), float(found.correlations[i, j]))
        for i, j in all_pairs(len(columns))
    }


def spearman(run: Run, columns: Sequence[Column]) -> Found:
    """Complete columns are ranked once. A pair with gaps is ranked on its own rows."""
    counts = [summary.count for summary in summarize(run, columns)]
    rows = max(counts)
    complete = [i for i, count in enumerate(counts) if count == rows] if rows else []
    if len(complete) < 2 or rows < len(run.data):
        complete = []
    found = _ranked_once(run, [columns[i] for i in complete], rows) if complete else {}

    def measure(pairs: Relation) -> list[Row]:
        paired = run.query(
            "prepare/correlation/number_pairs",
            relation=run.data.relation,
            columns=columns,
            pairs=pairs,
        )
        return run.rows("prepare/correlation/pair_ranks", paired=paired)

    rest = [(i, j) for i, j in all_pairs(len(columns)) if (columns[i], columns[j]) not in found]
    for (i, j), row in measure_pairs(run, rest, rows, measure).items():
        r = coefficient(row["xy"], row["xx"], row["yy"])
        found[columns[i], columns[j]] = t_test(row["n"], r)
    return found


def _ranked_once(run: Run, columns: Sequence[Column], rows: int) -> Found:
    joins = len(columns) <= MOST_JOINS and rows >= LEAST_ROWS_TO_JOIN
    ranks = run.query(
        "prepare/correlation/ranks" if joins else "prepare/correlation/wide_ranks",
        relation=run.data.relation,
        columns=columns,
        rows=rows,
    )
    terms = [(i,) for i in range(len(columns))]
    sums = sum_products(run, ranks, [(terms, terms)])[0].tolist()
    return {
        (columns[i], columns[j]): t_test(rows, coefficient(sums[i][j], sums[i][i], sums[j][j]))
        for i, j in all_pairs(len(columns))
    }
