"""Correlation matrices and contingency tables."""

from functools import partial
from itertools import combinations

NUMBERS = [f"x{i}" for i in range(8)]
LABELS = ["region", "category", "month", "segment"]


def correlate(path, method, columns):
    import sqlmine

    return sqlmine.correlate(path, method=method, columns=columns).to_arrow()


def numpy_matrix(path, ranked=False):
    import numpy as np
    import pyarrow.parquet as pq
    from scipy.stats import rankdata

    columns = [column.to_numpy() for column in pq.read_table(path, columns=NUMBERS).columns]
    return np.corrcoef([rankdata(column) for column in columns] if ranked else columns)


def polars_matrix(path, ranked=False):
    import polars as pl

    frame = pl.scan_parquet(path).select(pl.col(NUMBERS).rank() if ranked else NUMBERS)
    return frame.select(pl.corr(x, y).alias(x + y) for x, y in combinations(NUMBERS, 2)).collect()


def polars_tests(path, columns):
    import polars as pl
    from scipy.stats import chi2_contingency

    cells = pl.scan_parquet(path).group_by(columns).len().collect()
    tables = (
        cells.pivot(y, index=x, values="len", aggregate_function="sum").drop(x).fill_null(0)
        for x, y in combinations(columns, 2)
    )
    return [chi2_contingency(table.to_numpy(), correction=False) for table in tables]


def contingency(path):
    import sqlmine

    return sqlmine.contingency(path, x="region", y="category").to_arrow()


JOBS = {
    "correlate pearson": {
        "sqlmine": partial(correlate, method="pearson", columns=NUMBERS),
        "numpy": numpy_matrix,
        "polars": polars_matrix,
    },
    "correlate spearman": {
        "sqlmine": partial(correlate, method="spearman", columns=NUMBERS),
        "scipy": partial(numpy_matrix, ranked=True),
        "polars": partial(polars_matrix, ranked=True),
    },
    "correlate chi2": {
        "sqlmine": partial(correlate, method="chi2", columns=LABELS),
        "polars": partial(polars_tests, columns=LABELS),
    },
    "contingency": {"sqlmine": contingency, "polars": partial(polars_tests, columns=LABELS[:2])},
}
