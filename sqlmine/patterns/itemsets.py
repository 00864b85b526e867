"""`sqlmine.itemsets`"""

from sqlmine.core.columns import SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.patterns.decoding import decoded, refuse_clashing_groups
from sqlmine.patterns.empty import note_no_sets
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.mining import Found, Miner
from sqlmine.patterns.options import MiningOptions

ORDER = [SortKey("count", descending=True), SortKey("length"), SortKey("items")]


@operation
def itemsets(run: Run, options: MiningOptions) -> Table:
    """Find the sets of items that occur together in many baskets.

    Gives items, length, count and support, the highest count first, then by length and items.

    Examples:
        sqlmine itemsets shop.duckdb --table sales --basket invoice --item product
        sqlmine itemsets shop.duckdb --table sales --basket invoice --item product --kind closed
        sqlmine itemsets shop.duckdb --table customers --columns plan --columns country --top-k 5
    """
    lines = read_lines(run, options)
    refuse_clashing_groups(lines, ["items", "length", "count", "support", "labels"])
    miner = Miner(lines, options)

    def attempt(best: int | None) -> tuple[Found, Relation]:
        found = miner.search(miner.threshold, options.min_length, best=best, only_best=True)
        return found, found.sets

    if options.top_k:
        found, sets = miner.top(options.top_k, miner.threshold, attempt, ["items"])
    else:
        found, sets = attempt(None)
    if options.kind != "all":
        sets = run.materialize(sets, "patterns/kernel/unsubsumed")
    if sets.rows:
        miner.check_size([sets], "itemsets")
    miner.report(found)
    result = decoded("patterns/itemsets", lines, options, found, ORDER, sets=sets)
    if not len(result):
        note_no_sets(miner, found, options.min_length, "itemsets")
    return result
