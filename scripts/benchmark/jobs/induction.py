"""Attribute-oriented induction, on the facts workload."""

from itertools import pairwise

NUMBERS = ["x0", "x1", "x2", "month"]
COLUMNS = [*NUMBERS, "region", "category", "segment", "churned"]


def characterize_sqlmine(path, columns=COLUMNS):
    import sqlmine

    return sqlmine.characterize(path, columns=columns, measures={"total": "sum(x7)"}).to_arrow()


def characterize_polars(path, columns=COLUMNS):
    """The same steps. Like sqlmine, it lets the first rows rule out levels."""
    import polars as pl

    facts = pl.scan_parquet(path)
    first = facts.head(8192).select(columns).collect()
    wide = [name for name in columns if first[name].n_unique() > 8]
    levels = {name: [pl.col(name)] for name in columns if name not in wide}
    levels |= _intervals(facts, [name for name in wide if first[name].dtype.is_numeric()])
    keys = {}
    for name in columns:
        for number, level in enumerate(levels.get(name, [])):
            if first.select(level.n_unique()).item() <= 8:
                keys.setdefault(name, []).append(level.alias(f"{name}_{number}"))
    tuples = facts.group_by([key for own in keys.values() for key in own])
    tuples = tuples.agg(count=pl.len(), total=pl.col("x7").sum()).collect(engine="streaming")
    sizes = tuples.select(pl.exclude("count", "total").n_unique()).row(0, named=True)
    ladders = [[key.meta.output_name() for key in own] for own in keys.values()]
    ladders = [kept for own in ladders if (kept := [key for key in own if sizes[key] <= 8])]
    while tuples.head(8192).n_unique([own[0] for own in ladders]) > 30 or (
        tuples.n_unique([own[0] for own in ladders]) > 30
    ):
        max(reversed(ladders), key=lambda own: sizes[own[0]]).pop(0)
        ladders = [own for own in ladders if own]
    return tuples.group_by([own[0] for own in ladders]).agg(pl.col("count", "total").sum())


def _intervals(facts, names):
    import polars as pl

    from sqlmine.prepare.cuts.natural import split, top_edges

    column = pl.col(names).cast(pl.Float64)
    marks = [column.min(), *(column.quantile(q, "linear") for q in (0.05, 0.95)), column.max()]
    found = facts.select(mark.name.suffix(f"_{i}") for i, mark in enumerate(marks)).collect()
    levels = {}
    for name in names:
        top = top_edges(*(found[f"{name}_{i}"][0] for i in range(4)))
        fine = sorted({edge for low, high in pairwise(top) for edge in split(low, high)})
        levels[name] = [
            pl.sum_horizontal((pl.col(name) > cut).cast(pl.UInt8) for cut in edges[1:-1])
            for edges in (fine, top)
        ]
    return levels


EVERY = [*(f"x{i}" for i in range(7)), *COLUMNS[3:]]

JOBS = {
    "characterize": {"sqlmine": characterize_sqlmine, "polars": characterize_polars},
    "characterize_wide": {
        "sqlmine": lambda path: characterize_sqlmine(path, EVERY),
        "polars": lambda path: characterize_polars(path, EVERY),
    },
}
