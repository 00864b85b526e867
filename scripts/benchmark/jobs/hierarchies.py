"""Concept hierarchies, on the facts workload."""

from itertools import pairwise

LEVELS = ["region", "category", "segment"]
GROUPS = {f"c{i}": f"department {i % 12}" for i in range(200)}


def hierarchy_sqlmine(path):
    import sqlmine

    return sqlmine.hierarchy(path, columns=LEVELS).to_arrow()


def hierarchy_polars(path):
    import polars as pl

    seen = pl.scan_parquet(path).select(LEVELS).unique().collect(engine="streaming")
    order = sorted(LEVELS, key=lambda name: -seen[name].n_unique())
    return [
        (seen.group_by(child).agg(pl.col(parent).n_unique())[parent] > 1).sum()
        for child, parent in pairwise(order)
    ]


def generalize_sqlmine(path):
    import sqlmine

    data = sqlmine.read(path).select("category")
    return sqlmine.generalize(data, hierarchies={"category": GROUPS}).to_arrow()


def generalize_polars(path):
    import polars as pl

    grouped = pl.scan_parquet(path).select(pl.col("category").replace(GROUPS))
    return grouped.collect(engine="streaming")


def generalize_copy(path):
    import duckdb

    return duckdb.read_parquet(path).select("category").to_arrow_table()


JOBS = {
    "hierarchy": {"sqlmine": hierarchy_sqlmine, "polars": hierarchy_polars},
    "generalize": {
        "sqlmine": generalize_sqlmine,
        "polars": generalize_polars,
        "copy": generalize_copy,
    },
}
