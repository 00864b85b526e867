"""normalize and smooth, on eight columns, fitted and applied."""

from functools import partial

COLUMNS = [f"x{i}" for i in range(8)]


def ours(operation, path, **options):
    import sqlmine

    return getattr(sqlmine, operation)(sqlmine.read(path).select(COLUMNS), **options).to_arrow()


def copy(path):
    import duckdb

    return duckdb.read_parquet(path).select(*COLUMNS).to_arrow_table()


def with_polars(expression, path):
    import polars as pl

    return pl.read_parquet(path, columns=COLUMNS).select(expression(pl.col(c)) for c in COLUMNS)


def with_scikit_learn(scaler, path):
    import pandas as pd
    from sklearn import preprocessing

    return getattr(preprocessing, scaler)(copy=False).fit_transform(
        pd.read_parquet(path, columns=COLUMNS)
    )


def job(operation, options, expression, scaler=None):
    contenders = {
        "sqlmine": partial(ours, operation, **options),
        "polars": partial(with_polars, expression),
        "copy": copy,
    }
    return contenders | ({"scikit-learn": partial(with_scikit_learn, scaler)} if scaler else {})


def interquartile(x):
    return x.quantile(0.75, "linear") - x.quantile(0.25, "linear")


JOBS = {
    "normalize minmax": job(
        "normalize", {}, lambda x: (x - x.min()) / (x.max() - x.min()), "MinMaxScaler"
    ),
    "normalize zscore": job(
        "normalize", {"method": "zscore"}, lambda x: (x - x.mean()) / x.std(0), "StandardScaler"
    ),
    "normalize decimal": job(
        "normalize", {"method": "decimal"}, lambda x: x / 10 ** (x.abs().max().log10().floor() + 1)
    ),
    "normalize robust": job(
        "normalize",
        {"method": "robust"},
        lambda x: (x - x.median()) / interquartile(x),
        "RobustScaler",
    ),
    "smooth mean": job("smooth", {}, lambda x: x.mean().over(x.qcut(5))),
    "smooth median": job("smooth", {"using": "median"}, lambda x: x.median().over(x.qcut(5))),
}
