"""Drops the rules that their ancestor rules explain: Srikant and Agrawal's R-interest (1995)."""

import math

from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.patterns.splits import Counts
from sqlmine.patterns.taxonomy.levels import Taxonomy

MOST_GENERALIZATIONS = 1_000_000_000
ROUNDING = 1e-10
"""Lets a rule at exactly the limit pass, although the comparison is of sums of logarithms."""


def interesting(
    taxonomy: Taxonomy, rules: Relation, dictionary: Relation, counts: Counts, factor: float
) -> Relation:
    """Decides the most general rules first, since only kept rules can explain others."""
    if not len(rules):
        return rules
    run = taxonomy.lines.run
    run.progress("comparing rules with their ancestors")
    choices = run.store(
        "patterns/taxonomy/choices", dictionary=dictionary, ancestry=taxonomy.ancestry
    )
    scores = run.store(
        "patterns/taxonomy/scores",
        rules=rules,
        counts=counts(run.query("patterns/taxonomy/rule_items", rules=rules)),
        choices=choices,
        dictionary=dictionary,
        concepts=taxonomy.concepts,
    )
    heights = run.rows("patterns/taxonomy/heights", scores=scores)
    if sum(row["generalizations"] for row in heights) > MOST_GENERALIZATIONS:
        raise LimitError(
            f"min_interest would have to try over {MOST_GENERALIZATIONS:,} ancestor rules. "
            "Set max_length, or raise the thresholds."
        )
    pairs = run.store(
        "patterns/taxonomy/ancestor_rules",
        rules=rules,
        choices=choices,
        longest=max(row["longest"] for row in heights),
    )
    kept: list[Relation] = []
    for row in heights:
        kept.append(
            run.store(
                "patterns/taxonomy/unexplained",
                scores=scores,
                pairs=pairs,
                kept=run.union(kept) if kept else None,
                height=row["height"],
                margin=math.log(factor) - ROUNDING,
            )
        )
    return run.store("patterns/taxonomy/kept_rules", rules=rules, kept=run.union(kept))
