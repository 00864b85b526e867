"""Rules applied to baskets. Both are generated, up to 100,000 of each; the file sets only that."""

ITEMS, LENGTH, MOST = 2_000, 10, 100_000


def workload(path):
    """Items of skewed frequency. Each rule is drawn from a basket, so each one fires."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    size, rng = min(pq.read_metadata(path).num_rows, MOST), np.random.default_rng(0)
    items = (ITEMS * rng.random((size, LENGTH)) ** 2).astype("int32")
    lines = pa.table({"basket": np.arange(size).repeat(LENGTH), "item": items.ravel()})
    taken = np.arange(LENGTH) < rng.choice([1, 2, 3], (size, 1), p=[0.1, 0.6, 0.3])
    offsets = np.concatenate([[0], taken.sum(axis=1).cumsum()])
    offered = rng.integers(ITEMS, size=size, dtype="int32")
    rules = pa.table(
        {
            "antecedent": pa.ListArray.from_arrays(offsets, items[taken]),
            "consequent": offered,
            "confidence": rng.random(size),
            "lift": 1 + rng.random(size),
        }
    )
    return lines, rules.filter((items != offered[:, None]).all(axis=1))


def apply(operation, path):
    import sqlmine

    lines, rules = workload(path)
    return getattr(sqlmine, operation)(lines, basket="basket", item="item", rules=rules).to_arrow()


def polars_recommend(path):
    """Joins on each antecedent's rarest item, and then tests the others."""
    import polars as pl

    lines, rules = (pl.from_arrow(table).lazy() for table in workload(path))
    lines = lines.unique()
    rules = rules.with_columns(item=pl.col("antecedent").list.max())
    rules = rules.sort("confidence", "lift", descending=True).with_row_index("rule")
    matches = lines.join(rules.select("rule", "item", "consequent", "antecedent"), on="item")
    for place in range(3):
        needed = pl.col("antecedent").list.get(place, null_on_oob=True).fill_null(pl.col("item"))
        matches = matches.with_columns(needed=needed).join(
            lines, left_on=["basket", "needed"], right_on=["basket", "item"], how="semi"
        )
    return (
        matches.join(
            lines, left_on=["basket", "consequent"], right_on=["basket", "item"], how="anti"
        )
        .group_by("basket", "consequent")
        .agg(pl.col("rule").min())
        .group_by("basket")
        .agg(pl.col("rule").bottom_k(5))
        .explode("rule")
        .join(rules.drop("item"), on="rule")
        .sort("basket", "rule")
        .collect(engine="streaming")
    )


JOBS = {
    "recommend": {"sqlmine": lambda path: apply("recommend", path), "polars": polars_recommend},
    "score_rules": {"sqlmine": lambda path: apply("score_rules", path)},
}
