"""What `score_rules` and `recommend` share: reading baskets the way that the rules need."""

from sqlmine.core.operation import Run
from sqlmine.core.options import Names, TableOption, option
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.patterns.given_rules import GivenRules, column_named, read_rules
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.options import LayoutOptions


class ApplyingOptions(LayoutOptions):
    rules: TableOption = option(..., "A result of rules, or any table of rules with its columns.")
    by: Names = option([], "Treat each group of these columns separately.")


def lines_and_rules(
    run: Run, options: ApplyingOptions, *, with_confidence: bool
) -> tuple[Lines, GivenRules]:
    table = run.table(options.rules)
    by = list(dict.fromkeys([*options.by, *_group_columns(run, table)]))
    lines = read_lines(run, options.model_copy(update={"by": by}))
    return lines, read_rules(lines, table, "rules", with_confidence=with_confidence)


def note_unseen(lines: Lines, given: GivenRules, seen: Relation) -> None:
    if unseen := given.unseen(lines, seen):
        lines.run.note(f"Some of the rules' items are in no basket: {unseen}.")


def _group_columns(run: Run, rules: Table) -> list[str]:
    """Rules that were mined by group have `baskets`, and their group columns come first."""
    antecedent = column_named(rules, "antecedent")
    if not antecedent or not column_named(rules, "baskets"):
        return []
    names = []
    for column in rules.columns[: rules.columns.index(antecedent)]:
        own = column_named(run.data, column.name)
        own = own or column_named(run.data, column.name.removeprefix("'"))
        if not own:
            raise InputError(
                f"The rules are by {column.name!r}, which the data lacks. Add that column to the "
                "data, or take it out of the rules."
            )
        names.append(own.name)
    return names
