"""A full cube of four dimensions, on the facts workload."""

from itertools import combinations

DIMENSIONS = ["region", "category", "month", "segment"]
MEASURES = {"total": "sum(x0)", "mean": "avg(x1)"}


def cube_sqlmine(path):
    import sqlmine

    return sqlmine.cube(path, dimensions=DIMENSIONS, measures=MEASURES).to_arrow()


def cube_duckdb(path):
    import duckdb

    levels = ", ".join(DIMENSIONS)
    query = (
        f"select {levels}, grouping({levels}), count(*), {', '.join(MEASURES.values())} "
        f"from read_parquet(?) group by cube ({levels})"
    )
    return duckdb.sql(query, params=[str(path)]).to_arrow_table()


def cube_polars(path):
    """The facts are grouped once here too."""
    import polars as pl

    parts = [pl.len(), pl.col("x0").sum(), pl.col("x1").sum(), pl.col("x1").count().alias("n")]
    base = pl.scan_parquet(path).group_by(DIMENSIONS).agg(parts).collect(engine="streaming").lazy()
    merged = [pl.col("len").sum(), pl.col("x0").sum(), pl.col("x1").sum() / pl.col("n").sum()]
    cuboids = [
        base.group_by(levels).agg(merged) if levels else base.select(merged)
        for width in range(len(DIMENSIONS) + 1)
        for levels in combinations(DIMENSIONS, width)
    ]
    return pl.concat(cuboids, how="diagonal").collect()


JOBS = {"cube": {"sqlmine": cube_sqlmine, "duckdb": cube_duckdb, "polars": cube_polars}}
