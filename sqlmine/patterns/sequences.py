"""`sqlmine.sequences`"""

from sqlmine.core.columns import SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.patterns.kernel.threshold import DEFAULT, Threshold
from sqlmine.patterns.mining import TOP_K_GROWTH
from sqlmine.patterns.sequential.empty import why_empty
from sqlmine.patterns.sequential.events import SQL, Events, read_events
from sqlmine.patterns.sequential.options import SequenceOptions
from sqlmine.patterns.sequential.search import Frequent, held_patterns, refuse_runaway, search

BY_COUNT = SortKey("count", descending=True)
PATTERN_ORDER = [BY_COUNT, SortKey("length"), SortKey("pattern")]
RULE_ORDER = [SortKey("lift", True), BY_COUNT, SortKey("antecedent"), SortKey("consequent")]


@operation
def sequences(run: Run, options: SequenceOptions) -> Table:
    """Find the items that follow one another in many sequences.

    Gives pattern (a list of events, each a sorted list of items), length, count and support, the
    highest count first. With rules: antecedent, consequent, count, support, confidence and lift.

    Examples:
        sqlmine sequences shop.duckdb --table sales --sequence customer_id --order day \
--item product --top-k 20 --min-length 2
        sqlmine sequences shop.duckdb --table sales --sequence customer_id --order day \
--item product --min-support 0.05 --max-gap "90 days" --max-length 2 --rules
    """
    events = read_events(run, options, _threshold(options))
    k = options.top_k
    is_filtered = options.kind != "all" or options.min_length > 1 or options.rules
    best = None if options.kind == "maximal" else k
    while True:
        frequent = search(events, options, best, all_ties=is_filtered)
        found = _rows(events, options, frequent, options.min_confidence, options.min_lift)
        found = run.materialize(found, SQL + "chosen")
        if not (k and best) or len(found) >= k or frequent.least == events.least:
            break
        best *= TOP_K_GROWTH
    if k:
        found = run.store(SQL + "best", relation=found, k=k, rules=options.rules)
    refuse_runaway(len(found), options, "rules")

    run.info.update(sequences=events.sequences, min_count=frequent.least)
    if not len(found):
        any_rules = _rows(events, options, frequent, 0.0, 0.0) if options.rules else None
        run.note(why_empty(events, options, any_rules))
    result = run.store(
        SQL + "result",
        found=found,
        dictionary=events.dictionary,
        shift=events.shift,
        sequences=events.sequences,
        rules=options.rules,
    )
    return run.result(result, RULE_ORDER if options.rules else PATTERN_ORDER)


def _threshold(options: SequenceOptions) -> Threshold:
    if options.min_support or options.min_count:
        return Threshold(options.min_support or 0.0, options.min_count or 1)
    return Threshold() if options.top_k and options.kind != "maximal" else DEFAULT


def _rows(
    events: Events, options: SequenceOptions, frequent: Frequent, confidence: float, lift: float
) -> Relation:
    """The patterns or rules asked for, still in codes."""
    run = events.run
    patterns = run.union(frequent.levels)
    chosen = run.query(
        SQL + "chosen",
        patterns=patterns,
        held=None if options.kind == "all" else held_patterns(events, frequent.levels),
        closed=options.kind == "closed",
        min_length=options.min_length,
        least=frequent.least,
    )
    if not options.rules:
        return chosen
    return run.query(
        SQL + "rules",
        chosen=chosen,
        patterns=patterns,
        shift=events.shift,
        sequences=events.sequences,
        min_confidence=confidence,
        min_lift=lift,
    )
