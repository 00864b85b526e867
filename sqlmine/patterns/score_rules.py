"""`sqlmine.score_rules`"""

from typing import Annotated

from sqlmine.core.columns import Name
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import OneOrMore, option
from sqlmine.core.table import Table
from sqlmine.patterns.applying import ApplyingOptions, lines_and_rules, note_unseen
from sqlmine.patterns.decoding import grouped_result, refuse_clashing_groups
from sqlmine.patterns.given_rules import SIDES
from sqlmine.patterns.kernel.counting import SetCounter
from sqlmine.patterns.layout import with_labels
from sqlmine.patterns.lines import group_table
from sqlmine.patterns.metrics import Metric, add_metrics
from sqlmine.patterns.rules import COLUMNS, ORDER


class ScoreOptions(ApplyingOptions):
    metrics: Annotated[list[Metric], OneOrMore] = option([], "Further measures to add as columns.")


@operation
def score_rules(run: Run, options: ScoreOptions) -> Table:
    """Count given rules on other data, such as a month that they were not mined from.

    Gives every rule once, with the columns and in the order of rules. What a count of 0 leaves
    undefined is NULL.

    Examples:
        sqlmine rules shop.duckdb --table sales --basket invoice --item product -o found.parquet
        sqlmine score-rules shop.duckdb --table sales --basket invoice --item product \
--rules found.parquet --where "day >= '2026-12-01'"
    """
    lines, given = lines_and_rules(run, options, with_confidence=False)
    metrics = list(dict.fromkeys(options.metrics))
    refuse_clashing_groups(lines, [*COLUMNS, *metrics, "antecedent_labels", "consequent_labels"])
    rules = run.store("patterns/given/in_groups", rules=given.relation, groups=given.groups)
    counter = SetCounter(lines, given.dictionary)
    sets = [
        run.query("patterns/rules/side", rules=rules, side=Name(side)) for side in (*SIDES, "items")
    ]
    sizes = counter.baskets.sizes
    scored = run.store(
        "patterns/given/scored",
        rules=rules,
        counts=counter.count(run.union(sets)),
        sizes=group_table(run, baskets=sizes),
    )
    run.info["baskets"] = sum(sizes.values())
    note_unseen(lines, given, counter.baskets.items)
    if not len(given.relation):
        run.note("There are no rules to score.")
    result = run.store(
        "patterns/rules/result",
        rules=add_metrics(run, scored, metrics),
        metrics=[Name(name) for name in metrics],
        dictionary=with_labels(lines, options, given.dictionary),
        labelled=options.item_label is not None,
        by=lines.by,
        groups=given.groups,
    )
    return grouped_result(lines, result, ORDER)
