"""How each package gets from a Parquet file of (basket, item) rows to patterns in memory.

The peers share the fastest route in that was found: Arrow, dictionary codes, then a CSR matrix
without the infrequent items.
"""

import gc
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from harness import Contender

TASKS = ["itemsets", "rules", "closed", "maximal"]
PACKAGES = ["sqlmine", "pyfim", "rusket", "mlxtend"]
MIN_CONFIDENCE = 0.5
# Peers that divide two rounded supports would lose rules that sit exactly on the threshold.
PEER_CONFIDENCE = MIN_CONFIDENCE - 1e-12
LARGEST_DENSE_MATRIX = 2**30


def contenders(task: str) -> list[Contender]:
    """The packages that have their own version of a task, with the likely fastest way first."""
    rusket = {"closed": ["lcm"], "maximal": []}.get(task, ["fpgrowth", "eclat", "fin", "negfin"])
    mlxtend = {"closed": [], "maximal": ["fpmax"]}.get(task, ["fpgrowth", "hmine"])
    pyfim = ["eclat", "fpgrowth", "apriori"]
    return [
        Contender(package, algorithms, partial(run, task), partial(tabulate, task))
        for package, algorithms, run, tabulate in [
            ("sqlmine", [""], run_sqlmine, tabulate_sqlmine),
            ("pyfim", pyfim, run_pyfim, tabulate_pyfim),
            ("rusket", rusket, run_rusket, tabulate_frame),
            ("mlxtend", mlxtend, run_mlxtend, tabulate_frame),
        ]
        if algorithms
    ]


def run_sqlmine(task: str, _: str, path: Path, min_count: int) -> Any:
    import sqlmine

    options = {"basket": "basket", "item": "item", "min_count": min_count}
    if task == "rules":
        found = sqlmine.rules(path, **options, min_confidence=MIN_CONFIDENCE, max_consequent=1)
    else:
        found = sqlmine.itemsets(path, **options, kind="all" if task == "itemsets" else task)
    return found.to_arrow()


def run_pyfim(task: str, algorithm: str, path: Path, min_count: int) -> Any:
    import fim
    import numpy as np

    gc.disable()  # the collector would walk millions of new lists and tuples again and again
    matrix, values = basket_matrix(path, min_count)
    items = np.array(values, dtype=object)[matrix.indices].tolist()
    baskets = (items[start:end] for start, end in pairwise(matrix.indptr.tolist()))
    mine = partial(getattr(fim, algorithm), baskets, supp=-min_count)
    if task == "rules":  # mode "o" counts a rule's support over both of its sides
        return mine(target="r", conf=100 * PEER_CONFIDENCE, zmin=2, mode="o", report="acl")
    return mine(target={"itemsets": "s", "closed": "c", "maximal": "m"}[task], report="a")


def run_rusket(task: str, algorithm: str, path: Path, min_count: int) -> Any:
    import rusket
    from rusket._internal._core import dispatch  # the one entry that takes CSR for every miner

    matrix, values = basket_matrix(path, min_count)
    baskets = matrix.shape[0]
    found = dispatch(matrix, _support(min_count, baskets), False, True, None, algorithm, values)
    return _with_rules(task, rusket.association_rules, found, baskets)


def run_mlxtend(task: str, algorithm: str, path: Path, min_count: int) -> Any:
    import pandas as pd
    from mlxtend import frequent_patterns

    matrix, values = basket_matrix(path, min_count)
    baskets = matrix.shape[0]
    if baskets * len(values) <= LARGEST_DENSE_MATRIX:
        frame = pd.DataFrame(matrix.toarray(), copy=False)
    else:
        frame = pd.DataFrame.sparse.from_spmatrix(matrix)
    found = getattr(frequent_patterns, algorithm)(frame, _support(min_count, baskets))
    found["itemsets"] = [frozenset(values[code] for code in codes) for codes in found["itemsets"]]
    return _with_rules(task, frequent_patterns.association_rules, found, baskets)


def basket_matrix(path: Path, min_count: int) -> tuple[Any, list[Any]]:
    """A CSR matrix of baskets by frequent items, without repeats, and its columns' values."""
    import numpy as np
    import pyarrow.compute as pc
    import pyarrow.parquet as pq
    from scipy import sparse

    table = pq.read_table(path, columns=["basket", "item"], read_dictionary=["item"])
    items = table["item"].dictionary_encode().combine_chunks()
    codes = items.indices.to_numpy()
    counts = pc.value_counts(items.indices)
    frequent = np.zeros(len(items.dictionary), dtype=bool)
    frequent[counts.field("values").to_numpy()] = counts.field("counts").to_numpy() >= min_count
    present = np.ones(len(codes), dtype=bool)
    if (bounds := _sorted_basket_bounds(table["basket"])) is not None:
        matrix = sparse.csr_matrix((present, codes, bounds))
    else:
        rows = table["basket"].dictionary_encode().combine_chunks().indices.to_numpy()
        matrix = sparse.csr_matrix((present, (rows, codes)))
    del table
    matrix = matrix[:, np.flatnonzero(frequent)]
    matrix.sum_duplicates()
    return matrix, items.dictionary.filter(frequent).to_pylist()


def _sorted_basket_bounds(ids: Any) -> Any:
    """Where each basket starts and the last one ends, if the ids rise. That saves hashing them."""
    import numpy as np
    import pyarrow.compute as pc

    if pc.any(pc.less(ids[1:], ids[:-1])).as_py():
        return None
    starts = pc.indices_nonzero(pc.not_equal(ids[1:], ids[:-1])).to_numpy() + 1
    return np.concatenate([[0], starts, [len(ids)]]).astype(np.int32)


def _support(min_count: int, baskets: int) -> float:
    """Half a basket under the threshold, so that rounding loses no itemset that sits on it."""
    return (min_count - 0.5) / baskets


def _with_rules(task: str, association_rules: Any, itemsets: Any, baskets: int) -> tuple[Any, int]:
    if task != "rules":
        return itemsets, baskets
    rules = association_rules(
        itemsets,
        num_itemsets=baskets,
        min_threshold=PEER_CONFIDENCE,
        return_metrics=["support", "confidence", "lift"],
    )
    return rules[rules["consequents"].map(len) == 1], baskets


def tabulate_sqlmine(task: str, result: Any) -> Any:
    sides = ["antecedent", "consequent"] if task == "rules" else ["items"]
    return result.select([*sides, "count"])


def tabulate_pyfim(task: str, result: Any) -> Any:
    if task != "rules":
        return _table([count for _, count in result], items=[items for items, _ in result])
    return _table(
        [rule[2] for rule in result],
        antecedent=[rule[1] for rule in result],
        consequent=[[rule[0]] for rule in result],
    )


def tabulate_frame(task: str, result: Any) -> Any:
    frame, baskets = result
    sides = ["antecedents", "consequents"] if task == "rules" else ["itemsets"]
    counts = [round(support * baskets) for support in frame["support"]]
    return _table(counts, **{side: [list(items) for items in frame[side]] for side in sides})


def _table(counts: list[int], **sides: list[Any]) -> Any:
    import pyarrow as pa

    return pa.table({**sides, "count": pa.array(counts, pa.int64())})
