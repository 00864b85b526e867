"""`sqlmine.itemsets`"""

import math
from dataclasses import replace

from sqlmine.core.columns import HIDDEN, SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.patterns.amounts import Amounts
from sqlmine.patterns.decoding import decoding, grouped_result, refuse_clashing_groups
from sqlmine.patterns.derived_items import telling
from sqlmine.patterns.empty import note_no_sets
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.lines import group_table
from sqlmine.patterns.min_apriori import min_apriori
from sqlmine.patterns.mining import Found, Miner
from sqlmine.patterns.taxonomy.levels import at_lowest_support, with_taxonomy
from sqlmine.patterns.taxonomy.options import TaxonomyOptions
from sqlmine.patterns.updates.choice import counted_miner
from sqlmine.patterns.updates.options import UpdateOptions
from sqlmine.patterns.values import AmountOptions, FrequencyOptions

ORDER = [SortKey("count", descending=True), SortKey("length"), SortKey("items")]
MASK_KEY = SortKey(f"{HIDDEN}mask", descending=True)
MOST_STRETCH_BITS = 12


class ItemsetOptions(UpdateOptions, FrequencyOptions, AmountOptions, TaxonomyOptions):
    pass


@operation
def itemsets(run: Run, options: ItemsetOptions) -> Table:
    """Find the sets of items that occur together in many baskets.

    Gives items, length, count and support, the highest count first, then by length and items.

    Examples:
        sqlmine itemsets shop.duckdb --table sales --basket invoice --item product
        sqlmine itemsets shop.duckdb --table sales --basket invoice --item product --kind closed
        sqlmine itemsets shop.duckdb --table customers --columns plan --columns country --top-k 5
    """
    if options.frequency is not None:
        return min_apriori(run, options, options.frequency)
    amounts = None if options.amount is None else Amounts(run, options, options.amount)
    lines, taxonomy = with_taxonomy(read_lines(run, options), options)
    refuse_clashing_groups(lines, ["items", "length", "count", "support", "labels"])
    miner = counted_miner(lines, options) or Miner(lines, at_lowest_support(options))

    def attempt(best: int | None) -> tuple[Found, Relation]:
        prunes = bool(lines.nested and options.prune_ranges)
        masks = not (best or amounts or prunes or options.level_support)
        found = miner.search(
            miner.threshold, options.min_length, best=best, only_best=not prunes, allow_masks=masks
        )
        if taxonomy:
            found = taxonomy.frequent(found)
        if prunes:
            return found, telling(lines, found.sets, found.dictionary, ["items"])
        return found, found.sets

    if options.top_k:
        found, sets = miner.top(options.top_k, miner.threshold, attempt, ["items"])
    else:
        found, sets = attempt(None)
    if options.kind != "all":
        sets = run.materialize(sets, "patterns/kernel/condensed")
    if sets.rows:
        miner.check_size([sets], "itemsets")
    miner.report(found)
    decoder = decoding(lines, options, found) | {"sizes": group_table(run, baskets=found.sizes)}
    if found.mask_bits:
        return grouped_result(lines, _from_masks(run, found, decoder), [*ORDER[:2], MASK_KEY])
    if amounts:
        sets = amounts.of_sets(lines, found.dictionary, sets)
    result = run.store("patterns/itemsets", sets=sets, masks=None, amount=bool(amounts), **decoder)
    if not len(result) and not (taxonomy and taxonomy.explains_empty(found)):
        note_no_sets(miner, found, options.min_length, "itemsets")
    return grouped_result(lines, result, ORDER)


def _from_masks(run: Run, found: Found, decoder: dict[str, object]) -> Relation:
    """Stores the masks, which are a tenth the size of lists, and decodes them on output."""
    stretches = math.ceil(found.mask_bits / MOST_STRETCH_BITS)
    layout = {"stretches": stretches, "width": math.ceil(found.mask_bits / stretches)}
    sets = run.materialize(found.sets, "patterns/kernel/expand")
    masks = run.store("patterns/mask_lookup", codes=found.mask_bits, **layout, **decoder)
    result = run.query(
        "patterns/itemsets", sets=sets, masks=masks, mask_key=MASK_KEY, **layout, **decoder
    )
    return replace(result, rows=len(sets))
