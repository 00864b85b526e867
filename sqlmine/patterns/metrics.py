"""Measures of a rule's interest, from the four cells of its contingency table."""

from collections.abc import Sequence
from typing import Literal, get_args

from sqlmine.core.columns import Name
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.errors import unknown

Metric = Literal[
    "leverage",
    "conviction",
    "certainty",
    "added_value",
    "coverage",
    "jaccard",
    "cosine",
    "kulczynski",
    "imbalance",
    "all_confidence",
    "max_confidence",
    "phi",
    "kappa",
    "odds_ratio",
    "relative_risk",
    "yules_q",
    "yules_y",
    "laplace",
    "gini",
    "j_measure",
    "mutual_information",
    "lambda",
    "collective_strength",
    "klosgen",
    "zhang",
    "chi_square",
    "fisher_p",
    "fisher_p_negative",
]

METRICS: tuple[Metric, ...] = get_args(Metric)


def add_metrics(run: Statements, rules: Relation, names: Sequence[str]) -> Relation:
    """The rules, materialized, with one more double column for each name.

    `rules` is materialized, and has a unique `rule_id` and the whole numbers `count`,
    `antecedent_count`, `consequent_count` and `baskets`.
    """
    for name in names:
        if name not in METRICS:
            raise unknown("metric", name, METRICS)
    if not names:
        return rules
    fisher = None
    if {"fisher_p", "fisher_p_negative"}.intersection(names):
        tails = run.store("patterns/metrics/fisher_tails", rules=rules)
        fisher = run.store("patterns/metrics/fisher", tails=tails)
    metrics = {name: Name(name) for name in names}
    return run.store("patterns/metrics/measure", rules=rules, metrics=metrics, fisher=fisher)
