"""Fitting the bins that need a search. Every side uses all rows: none samples."""

from functools import partial

COLUMNS = [f"x{i}" for i in range(8)]
TWO_COLUMNS = ["x1", "x6"]
"""One with few distinct values and one with millions, for peers that are slow on all eight."""
TARGET = "churned"
BINS = 5


def with_sqlmine(path, columns, **options):
    import sqlmine

    return sqlmine.discretize(path, columns=columns, **options).model.cuts


def read(path, columns):
    import polars as pl

    return pl.read_parquet(path, columns=[*columns, TARGET])


def with_trees(path, columns):
    from concurrent.futures import ThreadPoolExecutor

    from sklearn.tree import DecisionTreeClassifier

    frame = read(path, columns)

    def cuts(name):
        model = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=BINS)
        tree = model.fit(frame.select(name).to_numpy(), frame[TARGET].to_numpy()).tree_
        return sorted(tree.threshold[tree.feature == 0])

    with ThreadPoolExecutor() as pool:
        return list(pool.map(cuts, columns))


def with_optbinning(path, columns):
    from concurrent.futures import ThreadPoolExecutor

    from optbinning import OptimalBinning

    frame = read(path, columns)

    def cuts(name):
        model = OptimalBinning(max_n_bins=BINS)
        return model.fit(frame[name].to_numpy(), frame[TARGET].to_numpy()).splits

    with ThreadPoolExecutor() as pool:
        return list(pool.map(cuts, columns))


def with_k_bins(path, columns):
    from sklearn.preprocessing import KBinsDiscretizer

    model = KBinsDiscretizer(BINS, encode="ordinal", strategy="kmeans", subsample=None)
    return model.fit(read(path, columns).select(columns).to_numpy()).bin_edges_


def jobs(suffix, columns):
    ours = partial(with_sqlmine, columns=columns, bins=BINS)
    return {
        f"cuts-entropy{suffix}": {
            "sqlmine": partial(ours, method="entropy", target=TARGET),
            "scikit-learn": partial(with_trees, columns=columns),
            "optbinning": partial(with_optbinning, columns=columns),
        },
        f"cuts-kmeans{suffix}": {
            "sqlmine": partial(ours, method="kmeans"),
            "scikit-learn": partial(with_k_bins, columns=columns),
        },
    }


JOBS = jobs("", COLUMNS) | jobs("-2-columns", TWO_COLUMNS)
