"""What `score_rules` and `recommend` share: reading baskets the way that the rules need."""

from sqlmine.core.operation import Run
from sqlmine.core.options import Names, TableOption, option
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.patterns.attributes import coding_of
from sqlmine.patterns.given_rules import GivenRules, column_named, read_rules
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.options import LayoutOptions
from sqlmine.patterns.taxonomy.levels import with_taxonomy
from sqlmine.patterns.taxonomy.options import TaxonomyOptions


class ApplyingOptions(LayoutOptions):
    rules: TableOption = option(..., "A result of rules, or any table of rules with its columns.")
    by: Names = option([], "Treat each group of these columns separately.")
    taxonomy: TableOption = option(None, "The taxonomy that the rules were mined with.")
    taxonomy_columns: Names = option([], "Its ancestor columns, as they were given to rules.")


def lines_and_rules(
    run: Run, options: ApplyingOptions, *, with_confidence: bool
) -> tuple[Lines, GivenRules]:
    table = run.table(options.rules)
    by = list(dict.fromkeys([*options.by, *_group_columns(run, table)]))
    lines = read_lines(run, options.model_copy(update={"by": by, **_coding(options)}))
    lines, _ = with_taxonomy(lines, _taxonomy(options))
    given = read_rules(lines, table, "rules", with_confidence=with_confidence)
    _refuse_unknown_bins(lines, options, given)
    return lines, given


def note_unseen(lines: Lines, given: GivenRules, seen: Relation) -> None:
    if unseen := given.unseen(lines, seen):
        lines.run.note(
            f"Some of the rules' items are in no basket: {unseen}. Rules from a file need the "
            "taxonomy or coding that they were mined with, if any."
        )


def _coding(options: ApplyingOptions) -> dict[str, object]:
    """Bins and pools that were fitted on this data would not be those of the rules."""
    for name in "bins", "max_range_support", "pool_under":
        if getattr(options, name):
            raise InputError(
                f"The rules already settle {name}. Leave it out, or give their model as coding."
            )
    coding = coding_of(options.rules) if options.coding is None else options.coding
    return {"coding": coding, "bins": 0 if coding is None else None}


def _taxonomy(options: ApplyingOptions) -> TaxonomyOptions:
    """The given one, or else the one that a result of `rules` remembers."""
    table, columns = options.taxonomy, options.taxonomy_columns
    origin = options.rules.origin if isinstance(options.rules, Table) else None
    if table is None and not columns and origin and "taxonomy_columns" in origin.options:
        remembered = origin.options
        if "taxonomy" not in remembered:  # a result keeps no table among its options
            raise InputError("These rules were mined with a taxonomy. Give it again as taxonomy.")
        table, columns = remembered["taxonomy"], remembered["taxonomy_columns"]
    return TaxonomyOptions.parse(
        {"item": options.item, "taxonomy": table, "taxonomy_columns": columns}
    )


def _refuse_unknown_bins(lines: Lines, options: ApplyingOptions, given: GivenRules) -> None:
    run = lines.run
    binned = run.columns([bins.column for bins in lines.coding.bins] if lines.coding else [])
    starts = [
        f"{column.name}={bracket}"
        for column in run.columns([] if options.one_hot else options.columns)
        if (column.is_number or column.is_time) and column not in binned
        for bracket in "(["
    ]
    if not starts:
        return
    found = run.row("patterns/given/starting", dictionary=given.dictionary, starts=starts)
    if found["item"] is not None:
        raise InputError(
            f"The rules hold bins, such as {found['item']!r}. Give the model of the result that "
            "they came from, or its saved file, as coding."
        )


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
