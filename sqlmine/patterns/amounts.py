"""`amount=`: what the items of an itemset or rule come to, in the baskets that support it."""

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.errors import InputError
from sqlmine.patterns.decoding import refuse_clashing_groups
from sqlmine.patterns.holders import Holders
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.options import LayoutOptions
from sqlmine.patterns.values import held_values, highest_code, read_values, require_plain_lines

RULE_COLUMNS = ["amount", "consequent_amount"]
# These choose among the patterns. An option that makes new items would leave them with no lines.
GOES_WITH = [
    *("min_support", "min_count", "top_k", "kind", "min_length", "max_length"),
    *("require", "exclude", "max_item_support"),
    *("min_confidence", "min_lift", "max_lift", "max_antecedent", "max_consequent"),
    *("antecedent", "consequent", "metrics", "non_redundant", "alpha"),
]


class Amounts:
    """Checks the expression when it is made, which is before the search."""

    def __init__(self, run: Run, options: LayoutOptions, expression: str) -> None:
        require_plain_lines(run, options, "amount", GOES_WITH)
        self._run, self._options = run, options
        source = run.data.relation
        self._value = run.expression(expression, source)
        probe = run.query("patterns/values/probe", source=source, value=self._value)
        [(_, found)] = run.engine.describe(probe.query)
        if found.kind not in ("integer", "decimal", "float"):
            raise InputError(f"amount must give a number, but {expression!r} gives {found.sql}.")

    def of_sets(self, lines: Lines, dictionary: Relation, sets: Relation) -> Relation:
        """The sets, with `amount`."""
        sets = self._run.materialize(sets, "patterns/kernel/expand")
        amounts = self._of_items(lines, dictionary, sets)
        return self._run.query("patterns/values/set_amounts", sets=sets, amounts=amounts)

    def of_rules(self, lines: Lines, dictionary: Relation, rules: Relation) -> Relation:
        """The rules, with `amount` and `consequent_amount`."""
        sets = self._run.store("patterns/values/rule_sets", rules=rules)
        amounts = self._of_items(lines, dictionary, sets)
        return self._run.query(
            "patterns/values/rule_amounts", rules=rules, sets=sets, amounts=amounts
        )

    def _of_items(self, lines: Lines, dictionary: Relation, sets: Relation) -> Relation:
        run = self._run
        refuse_clashing_groups(lines, RULE_COLUMNS)
        valued = read_values(lines, self._options, self._value)
        if missing := run.row("patterns/values/facts", valued=valued)["missing"]:
            run.note(f"{missing:,} lines have a missing or infinite amount, and add nothing.")
        held = held_values(lines, valued, dictionary)
        holders = Holders(lines, held, highest_code(run, dictionary), each=True)
        return run.union(
            [run.store("patterns/values/item_amounts", **vars(level)) for level in holders.of(sets)]
        )
