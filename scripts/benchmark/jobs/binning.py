"""Ten bins for each of eight columns, fitted and then applied or counted."""

from functools import partial

COLUMNS = [f"x{i}" for i in range(8)]
BINS = 10


def ours(operation, path, **options):
    import sqlmine

    data = sqlmine.read(path).select(COLUMNS)
    return getattr(sqlmine, operation)(data, bins=BINS, **options).to_arrow()


def copy(path):
    import duckdb

    return duckdb.read_parquet(path).select(*COLUMNS).to_arrow_table()


def arrays(path):
    import pyarrow.parquet as pq

    return [column.to_numpy() for column in pq.read_table(path, columns=COLUMNS).columns]


def polars(method, path):
    """These take the place of `qcut` and `cut` in Polars 2."""
    import polars as pl

    binned = getattr(pl.col(COLUMNS), method)(BINS, labels=[f"bin {i}" for i in range(BINS)])
    return pl.scan_parquet(path).select(binned).collect()


def scikit_learn(strategy, path):
    import pandas as pd
    from sklearn.preprocessing import KBinsDiscretizer

    binner = KBinsDiscretizer(BINS, encode="ordinal", strategy=strategy, subsample=None)
    return binner.fit_transform(pd.read_parquet(path, columns=COLUMNS))


def numpy_width(path):
    import numpy as np

    return [np.histogram(x, BINS) for x in arrays(path)]


def numpy_depth(path):
    import numpy as np

    return [np.histogram(x, np.quantile(x, np.linspace(0, 1, BINS + 1))) for x in arrays(path)]


JOBS = {
    "discretize equal_depth": {
        "sqlmine": partial(ours, "discretize", method="equal_depth"),
        "polars": partial(polars, "bin_quantiles"),
        "scikit-learn": partial(scikit_learn, "quantile"),
        "copy": copy,
    },
    "discretize equal_width": {
        "sqlmine": partial(ours, "discretize", method="equal_width"),
        "polars": partial(polars, "bin_intervals"),
        "scikit-learn": partial(scikit_learn, "uniform"),
        "copy": copy,
    },
    "histogram equal_width": {
        "sqlmine": partial(ours, "histogram", method="equal_width"),
        "numpy": numpy_width,
    },
    "histogram equal_depth": {
        "sqlmine": partial(ours, "histogram", method="equal_depth"),
        "numpy": numpy_depth,
    },
}
