"""`itemsets(frequency=)`: support is the sum over baskets of the least of the items' shares."""

from itertools import count

from sqlmine.core.columns import SortKey
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError, LimitError
from sqlmine.patterns.decoding import decoding, grouped_result, refuse_clashing_groups
from sqlmine.patterns.holders import Holders
from sqlmine.patterns.kernel.threshold import DEFAULT, Threshold
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.lines import group_table
from sqlmine.patterns.mining import Found
from sqlmine.patterns.options import MiningOptions
from sqlmine.patterns.values import held_values, highest_code, read_values, require_plain_lines

GOES_WITH = ["min_support", "min_count", "min_length", "max_length", "require", "exclude"]
ORDER = [SortKey("support", descending=True), SortKey("length"), SortKey("items")]
WHOLE = 10**18
"""The units in a share of 1."""
TICKS = 10**12
"""The same for a support, which is coarser so that the shares' own rounding drops out."""


def min_apriori(run: Run, options: MiningOptions, frequency: str) -> Table:
    require_plain_lines(run, options, "frequency", GOES_WITH)
    [column] = numeric_columns(run, [frequency])
    lines = read_lines(run, options)
    refuse_clashing_groups(lines, ["items", "length", "count", "support", "labels"])
    valued = read_values(lines, options, column)
    facts = run.row("patterns/values/facts", valued=valued)
    if (facts["lowest"] or 0) < 0:
        raise InputError(
            f"The frequency {column.name!r} holds {facts['lowest']:g}. Frequencies are 0 or more."
        )
    if facts["missing"]:
        run.note(f"{facts['missing']:,} lines with a missing or infinite frequency were left out.")

    excluded, required = (
        lines.named_items(name, items) if items else None
        for name, items in (("exclude", options.exclude), ("require", options.require))
    )
    dictionary = run.store("patterns/values/dictionary", valued=valued, excluded=excluded)
    shares = run.store(
        "patterns/values/shares",
        held=held_values(lines, valued, dictionary),
        key=lines.key,
        whole=float(WHOLE),
    )
    threshold = DEFAULT
    if options.min_support or options.min_count:
        threshold = Threshold(options.min_support or 0.0, options.min_count or 1)
    levels = _levels(Holders(lines, shares, highest_code(run, dictionary)), options, threshold)
    sets = run.query(
        "patterns/values/share_sets",
        levels=run.union(levels),
        ticks=TICKS,
        min_length=options.min_length,
        required=required,
        dictionary=dictionary,
    )
    found = Found(sets, dictionary, lines.sizes(), {}, [], 0)
    run.info["baskets"] = sum(found.sizes.values())
    result = run.store(
        "patterns/values/share_result",
        sets=sets,
        sizes=group_table(run, baskets=found.sizes),
        **decoding(lines, options, found),
    )
    if not len(result):
        run.note(
            f"No itemsets at min_support={threshold.support:g} and min_count={threshold.count}. "
            "min_count=1 alone gives every set whose items are above 0 in one basket."
        )
    return grouped_result(lines, result, ORDER)


def _levels(holders: Holders, options: MiningOptions, threshold: Threshold) -> list[Relation]:
    """An added item can only lower a minimum, so only frequent sets are extended."""
    run = holders.lines.run
    levels: list[Relation] = []
    holding = None
    for length in count(1):
        # A frequent set without its last item but one is frequent too, and ends in the same item.
        parents = levels[-1] if levels else None
        levels.append(
            run.store(
                "patterns/values/frequent_shares",
                extended=holders.extended(holding, length, items=parents),
                parents=parents,
                codes=holders.codes,
                tick=WHOLE // TICKS,
                least_ticks=round(threshold.support * TICKS),
                least_count=threshold.count,
            )
        )
        if sum(map(len, levels)) > options.max_results:
            raise LimitError(
                f"There are more than max_results={options.max_results:,} itemsets. Raise "
                "min_support or min_count, set max_length, or raise max_results."
            )
        if length == options.max_length or len(levels[-1]) < 2:
            break
        holding = holders.step(holding, levels[-1], length)
    return levels
