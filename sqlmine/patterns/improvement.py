"""Compares each rule with the more general ones: same consequent, part of the antecedent."""

from sqlmine.core.columns import Name
from sqlmine.core.relation import Relation
from sqlmine.patterns.mining import Miner
from sqlmine.patterns.splits import Counts


def with_improvement(
    miner: Miner, rules: Relation, counts: Counts, non_redundant: bool
) -> Relation:
    """Goes down to find the general rules, then up to carry the best confidence among them."""
    run = miner.run
    run.progress("comparing rules")
    levels: list[Relation] = []
    for length in range(run.row("patterns/rules/longest_antecedent", rules=rules)["length"], 0, -1):
        longer = levels[-1] if levels else None
        levels.append(
            run.store("patterns/rules/general_rules", rules=rules, length=length, longer=longer)
        )
        miner.check_size(levels, "rules")

    general = run.union(levels)
    sides = [
        run.query("patterns/rules/side", rules=general, side=Name(n))
        for n in ("antecedent", "items")
    ]
    counted = counts(run.union(sides))
    best: list[Relation] = []
    for level in reversed(levels):
        shorter = best[-1] if best else None
        best.append(
            run.store("patterns/rules/best_general", rules=level, counts=counted, shorter=shorter)
        )
    return run.store(
        "patterns/rules/improvement",
        rules=rules,
        general=run.union(best),
        non_redundant=non_redundant,
    )
