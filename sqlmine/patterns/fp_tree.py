"""`sqlmine.fp_tree`"""

from sqlmine.core.columns import SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import option
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import LimitError
from sqlmine.patterns.decoding import grouped_result, refuse_clashing_groups
from sqlmine.patterns.kernel.baskets import Encoder
from sqlmine.patterns.kernel.threshold import DEFAULT, Threshold
from sqlmine.patterns.layout import read_lines, with_labels
from sqlmine.patterns.lines import group_table
from sqlmine.patterns.options import LayoutOptions, ThresholdOptions


class TreeOptions(ThresholdOptions, LayoutOptions):
    top_k: int | None = option(None, "Use only the k most frequent items, in each group.", ge=1)


@operation
def fp_tree(run: Run, options: TreeOptions) -> Table:
    """Build the frequent-pattern tree: baskets as paths of frequent items that share prefixes.

    Gives node, parent, item, count and depth, depth first, the more frequent item first.

    Examples:
        sqlmine fp-tree shop.duckdb --table sales --basket invoice --item product --top-k 5
    """
    lines = read_lines(run, options)
    refuse_clashing_groups(lines, ["node", "parent", "item", "count", "depth", "label"])
    threshold = Threshold(options.min_support or 0.0, options.min_count or 1)
    if not (options.min_support or options.min_count or options.top_k):
        threshold = DEFAULT
    baskets = Encoder(lines).encode(threshold)
    ranks = run.store(
        "patterns/fp_tree/ranks",
        counts=baskets.item_counts(),
        limits=group_table(run, min_count={g: threshold.of(n) for g, n in baskets.sizes.items()}),
        top_k=options.top_k,
    )
    paths = run.store(
        "patterns/fp_tree/paths", baskets=baskets.relation, words=baskets.words, ranks=ranks
    )
    paths = run.store("patterns/fp_tree/forks", paths=paths)
    _report(run, paths, sum(baskets.sizes.values()), threshold, options.max_results)
    dictionary = run.query("patterns/kernel/dictionary", items=baskets.items)
    result = run.store(
        "patterns/fp_tree/nodes",
        paths=paths,
        ranks=ranks,
        dictionary=with_labels(lines, options, dictionary),
        labelled=options.item_label is not None,
        sizes=group_table(run, baskets=baskets.sizes),
        by=lines.by,
        groups=lines.groups,
    )
    return grouped_result(lines, result, [SortKey("node")])


def _report(run: Run, paths: Relation, baskets: int, threshold: Threshold, most: int) -> None:
    size = run.row("patterns/fp_tree/size", paths=paths)
    nodes = size["nodes"]
    if nodes > most:
        raise LimitError(
            f"The tree has {nodes:,} nodes, more than max_results={most:,}. Raise min_support or "
            "min_count, set top_k, or raise max_results."
        )
    ratio = size["occurrences"] / nodes if nodes else None
    run.info.update(baskets=baskets, **size, compression_ratio=ratio)
    if not baskets:
        run.note("The data holds no baskets.")
    elif not nodes:
        run.note(
            f"No item reaches min_support={threshold.support:g} and min_count={threshold.count}. "
            "min_count=1 alone takes every item."
        )
