"""Pearson's and Spearman's coefficients for every pair of numeric columns."""

from collections.abc import Sequence

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.prepare.correlation.gaps import rank_sums
from sqlmine.prepare.correlation.moments import moments
from sqlmine.prepare.correlation.pairs import Association, all_pairs, coefficient, t_test
from sqlmine.prepare.correlation.products import sum_products
from sqlmine.prepare.statistics import summarize

Found = dict[tuple[Column, Column], Association]

MOST_JOINS = 16
LEAST_ROWS_TO_JOIN = 20_000
"""A join for each column is the faster way to rank, once it repays its planning."""

MOST_PAIR_ROWS = 500_000_000
PAIRS_AT_ANY_LENGTH = 10
"""So few pairs cost a few sorts of the table, which no length makes unreasonable."""


def pearson(run: Run, columns: Sequence[Column]) -> Found:
    found = moments(run, run.data.relation, columns)
    return {
        (columns[i], columns[j]): t_test(int(found.counts[i, j]), float(found.correlations[i, j]))
        for i, j in all_pairs(len(columns))
    }


def spearman(run: Run, columns: Sequence[Column]) -> Found:
    """The fullest columns are ranked once if they have the same rows, and other pairs on theirs."""
    counts = [summary.count for summary in summarize(run, columns)]
    rows = max(counts)
    filled = [column for column, count in zip(columns, counts, strict=True) if count]
    alike = [column for column, count in zip(columns, counts, strict=True) if count == rows > 0]
    relation = run.data.relation
    if len(alike) > 1 and rows < len(run.data):
        relation = run.query("prepare/correlation/complete_rows", relation=relation, columns=alike)
        if sum_products(run, relation, [([()], [()])])[0].item() < rows:
            alike = []
    shared = {i for i, column in enumerate(filled) if column in alike}
    rest = [pair for pair in all_pairs(len(filled)) if not shared.issuperset(pair)]
    if len(rest) > PAIRS_AT_ANY_LENGTH and len(rest) * rows > MOST_PAIR_ROWS:
        raise LimitError(
            f"Spearman would rank {len(rest):,} pairs with missing values on {rows:,} rows each, "
            f"past the limit of {MOST_PAIR_ROWS:,} pairs times rows. Filter to complete rows, "
            "fill the missing values, name fewer columns, or use the method pearson."
        )
    found = _ranked_once(run, relation, alike, rows) if len(alike) > 1 else {}
    if rest:
        for (i, j), row in rank_sums(run, filled, rest, rows).items():
            r = coefficient(row["xy"], row["xx"], row["yy"])
            found[filled[i], filled[j]] = t_test(row["n"], r)
    return found


def _ranked_once(run: Run, relation: Relation, columns: Sequence[Column], rows: int) -> Found:
    joins = len(columns) <= MOST_JOINS and rows >= LEAST_ROWS_TO_JOIN
    ranks = run.query(
        "prepare/correlation/ranks" if joins else "prepare/correlation/wide_ranks",
        relation=relation,
        columns=columns,
        rows=rows,
    )
    terms = [(i,) for i in range(len(columns))]
    sums = sum_products(run, ranks, [(terms, terms)])[0].tolist()
    return {
        (columns[i], columns[j]): t_test(rows, coefficient(sums[i][j], sums[i][i], sums[j][j]))
        for i, j in all_pairs(len(columns))
    }
