"""`sqlmine.rules`"""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import model_validator

from sqlmine.core.columns import Name, SortKey
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import OneOrMore, Values, option
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.patterns.amounts import RULE_COLUMNS, Amounts
from sqlmine.patterns.beliefs import BELIEF_COLUMNS, MOST_UNEXPECTED_FIRST, BeliefOptions, Beliefs
from sqlmine.patterns.decoding import decoding, grouped_result, refuse_clashing_groups
from sqlmine.patterns.derived_items import telling
from sqlmine.patterns.empty import note_no_sets, rounded
from sqlmine.patterns.improvement import with_improvement
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.lines import Lines, group_table
from sqlmine.patterns.metrics import Metric, add_metrics
from sqlmine.patterns.mining import Found, Miner
from sqlmine.patterns.splits import Counts, Sides, Splitter
from sqlmine.patterns.taxonomy.interest import interesting
from sqlmine.patterns.taxonomy.levels import Taxonomy, at_lowest_support, with_taxonomy
from sqlmine.patterns.taxonomy.options import InterestOptions
from sqlmine.patterns.updates.choice import counted_miner
from sqlmine.patterns.updates.options import UpdateOptions
from sqlmine.patterns.values import AmountOptions

COLUMNS = ["antecedent", "consequent", "count", "support", "confidence", "lift"]
ORDER = [
    SortKey("lift", descending=True),
    SortKey("count", descending=True),
    SortKey("antecedent"),
    SortKey("consequent"),
]
MOST_TESTED = 2**62


class RuleOptions(BeliefOptions, UpdateOptions, AmountOptions, InterestOptions):
    min_confidence: float = option(0.5, "The least confidence.", ge=0, le=1)
    min_lift: float | None = option(None, "The least lift.", ge=0)
    max_lift: float | None = option(None, "The most lift: under 1 for negative correlations.", gt=0)
    max_antecedent: int | None = option(None, "The most items in the antecedent.", ge=1)
    max_consequent: int | None = option(None, "The most items in the consequent.", ge=1)
    antecedent: Values = option([], "The items allowed in the antecedent.")
    consequent: Values = option([], "The items allowed in the consequent.")
    metrics: Annotated[list[Literal[Metric, "improvement"]], OneOrMore] = option(
        [], "Further measures to add as columns."
    )
    non_redundant: bool = option(
        False, "Drop a rule if one with part of its antecedent is at least as confident."
    )
    alpha: float | None = option(
        None, "Keep rules significant at this level, by Fisher's test and Bonferroni.", gt=0, le=1
    )

    @model_validator(mode="after")
    def _leave_room_for_a_rule(self) -> Self:
        if self.max_length == 1:
            raise ValueError("A rule has at least two items, so max_length must be 2 or more")
        if self.max_lift and (self.min_lift or 0) > self.max_lift:
            raise ValueError(f"min_lift={self.min_lift} is above max_lift={self.max_lift}")
        return self


@operation
def rules(run: Run, options: RuleOptions) -> Table:
    """Find association rules: baskets that hold the antecedent tend to hold the consequent.

    Gives antecedent, consequent, count, support, confidence and lift, the highest lift first,
    then by count and items.

    Examples:
        sqlmine rules shop.duckdb --table sales --basket invoice --item product --min-support 0.005
        sqlmine rules shop.duckdb --table sales --basket invoice --item product -o rules.parquet
        sqlmine rules shop.duckdb --table customers --columns plan --columns churned --top-k 5
    """
    amounts = None if options.amount is None else Amounts(run, options, options.amount)
    lines, taxonomy = with_taxonomy(read_lines(run, options), options)
    metrics = list(dict.fromkeys(options.metrics))
    judged = BELIEF_COLUMNS if options.beliefs is not None else []
    refuse_clashing_groups(lines, judged)
    refuse_clashing_groups(lines, [*COLUMNS, *metrics, "antecedent_labels", "consequent_labels"])
    finder = _Finder(lines, at_lowest_support(options), taxonomy)
    miner = finder.miner
    if options.top_k:
        found, kept = miner.top(options.top_k, miner.threshold, finder.attempt, COLUMNS[:2])
    else:
        found, kept = finder.attempt(None)
    miner.report(found)
    if finder.beliefs:
        finder.beliefs.note_unseen(found.dictionary)
    if not len(kept):
        finder.note_why_empty(found)
    if measured := [name for name in metrics if name != "improvement"]:
        kept = add_metrics(run, kept, measured)
    names = [Name(name) for name in metrics]
    if amounts:
        kept = amounts.of_rules(lines, found.dictionary, kept)
        names += map(Name, RULE_COLUMNS)
    names += map(Name, judged)
    decoder = decoding(lines, options, found)
    result = run.store("patterns/rules/result", rules=kept, metrics=names, **decoder)
    return grouped_result(lines, result, [MOST_UNEXPECTED_FIRST, *ORDER] if judged else ORDER)


class _Finder:
    def __init__(self, lines: Lines, options: RuleOptions, taxonomy: Taxonomy | None) -> None:
        self._run, self._lines, self._options = lines.run, lines, options
        self._taxonomy = taxonomy
        antecedent, consequent = (
            lines.named_items(side, items) if items else None
            for side, items in (
                ("antecedent", options.antecedent),
                ("consequent", options.consequent),
            )
        )
        self._sides = Sides(antecedent, consequent, options.max_antecedent, options.max_consequent)
        self._reason: str | None = None
        self.beliefs = None if options.beliefs is None else Beliefs(lines, options)

        # Leaving out items or long sets would change which sets are closed or maximal.
        allowed, searched = None, options
        if options.kind == "all" and antecedent and consequent:
            allowed = self._run.union([antecedent, consequent])
        if options.kind == "all" and options.max_antecedent and options.max_consequent:
            longest = options.max_antecedent + options.max_consequent
            searched = options.model_copy(
                update={"max_length": min(longest, options.max_length or longest)}
            )
        self.miner = counted_miner(lines, options) or Miner(
            lines, searched, allowed=allowed, any_of=consequent
        )

    def attempt(self, best: int | None) -> tuple[Found, Relation]:
        options, miner = self._options, self.miner
        finds_every_side = options.kind == "all" and not options.require and not options.consequent
        shortest = 1 if finds_every_side else max(2, options.min_length)
        found = miner.search(miner.threshold, shortest, best=best)
        counts: Counts
        if finds_every_side:
            sets = self._run.materialize(found.sets, "patterns/kernel/expand")
            found, counts = replace(found, sets=sets), lambda _: sets
        else:
            counts = miner.counter(found)
        if self._taxonomy:
            found = self._taxonomy.frequent(found)

        self._splitter = Splitter(miner, found, self._sides, counts)
        self._reason = None
        # The strongest contradictions of a belief lie under the default confidence.
        unbounded = self.beliefs and "min_confidence" not in options.model_fields_set
        rules = self._splitter.rules(0.0 if unbounded else options.min_confidence)
        if self.beliefs:
            rules = self._judged(self.beliefs, rules, found)
        rules = self._bounded(rules, "lift", "min_lift", upper=False)
        rules = self._bounded(rules, "lift", "max_lift", upper=True)
        if options.alpha:
            rules = self._bounded(self._adjusted(rules), "adjusted_p", "alpha", upper=True)
        if options.non_redundant or "improvement" in options.metrics:
            before, rules = rules, with_improvement(miner, rules, counts, options.non_redundant)
            if len(before) and not len(rules):
                self._reason = "No rules: non_redundant dropped all that the other options left."
        if self._lines.nested and options.prune_ranges:
            rules = telling(self._lines, rules, found.dictionary, COLUMNS[:2])
        if self._taxonomy and options.min_interest:
            rules = interesting(
                self._taxonomy, rules, found.dictionary, counts, options.min_interest
            )
        return found, rules

    def note_why_empty(self, found: Found) -> None:
        options = self._options
        if self._reason:
            self._run.note(self._reason)
        elif self._splitter.tested.total():
            self._run.note(
                self._too_strict(
                    self._splitter.least_demanding(), "confidence", "min_confidence", False
                )
            )
        elif not (self._taxonomy and self._taxonomy.explains_empty(found)):
            note_no_sets(self.miner, found, max(2, options.min_length), "rules")

    def _judged(self, beliefs: Beliefs, rules: Relation, found: Found) -> Relation:
        options = self._options
        kept = beliefs.judge(rules, found.dictionary, options.min_confidence)
        if len(rules) and not len(kept):
            self._reason = (
                f"No rules: each is within belief_tolerance={options.belief_tolerance:g} of a "
                f"belief, or under min_confidence={options.min_confidence:g}. Lower either."
            )
        return kept

    def _adjusted(self, rules: Relation) -> Relation:
        negative = self._options.max_lift is not None and self._options.max_lift <= 1
        p_value = "fisher_p_negative" if negative else "fisher_p"
        tested = self._splitter.tested
        self._run.info["tested"] = tested.total()
        return self._run.store(
            "patterns/rules/adjusted",
            rules=rules,
            tests=add_metrics(self._run, rules, [p_value]),
            p_value=Name(p_value),
            tested=group_table(
                self._run, tested={g: min(n, MOST_TESTED) for g, n in tested.items()}
            ),
        )

    def _bounded(self, rules: Relation, measure: str, name: str, *, upper: bool) -> Relation:
        bound = getattr(self._options, name)
        if bound is None:
            return rules
        kept = self._run.store(
            "patterns/rules/bounded", rules=rules, measure=Name(measure), bound=bound, upper=upper
        )
        if len(rules) and not len(kept):
            self._reason = self._too_strict(rules, measure, name, upper)
        return kept

    def _too_strict(self, rules: Relation, measure: str, name: str, upper: bool) -> str:
        nearest = self._run.row(
            "patterns/rules/extreme", rules=rules, measure=Name(measure), lowest=upper
        )["value"]
        advice = f"{name}={rounded(nearest, up=upper)} would give some."
        if name == "alpha" and nearest > 1:
            advice = f"Leave it out to see the {len(rules):,} that are not significant."
        return f"No rules at {name}={getattr(self._options, name):g}. {advice}"
