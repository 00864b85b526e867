"""`sqlmine.numeric_rules`"""

import math
from dataclasses import replace

from pydantic import field_validator

from sqlmine.core.columns import HIDDEN, Column, Name, SortKey
from sqlmine.core.numeric import numeric_columns
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import option
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.patterns.decoding import decoding, grouped_result, refuse_clashing_groups
from sqlmine.patterns.empty import note_no_sets, rounded
from sqlmine.patterns.holders import Holders, Level
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.lines import Lines, group_table
from sqlmine.patterns.mining import Found, Miner
from sqlmine.patterns.options import MiningOptions
from sqlmine.patterns.values import highest_code, read_values

COLUMNS = ["antecedent", "count", "mean", "median", "std", "rest_mean", "z", "p_value"]
STRENGTH = SortKey(f"{HIDDEN}strength", descending=True)
ORDER = [STRENGTH, SortKey("count", descending=True), SortKey("antecedent")]
ROW = Name("sqlmine row number")
LARGEST_TARGET = 1e100


class NumericRuleOptions(MiningOptions):
    target: str = option(..., "The numeric column to describe. It has one value to a basket.")
    delta: float = option(0.0, "Test that the two means are more than this far apart.", ge=0)
    alpha: float | None = option(
        None, "Keep rules significant at this level, by the z-test and Bonferroni.", gt=0, le=1
    )
    prune_ranges: bool = option(False, "Not offered here: every frequent range is tested.")

    @field_validator("prune_ranges")
    @classmethod
    def _keeps_every_range(cls, prune: bool) -> bool:
        if prune:
            raise ValueError("Ranges are pruned by count, which ignores the target. Leave it out")
        return prune


@operation
def numeric_rules(run: Run, options: NumericRuleOptions) -> Table:
    """Find the sets of items whose baskets differ from the rest in a number.

    Gives antecedent, count, mean, median, std, rest_mean, z and p_value, the largest z in size
    first, then by count and items.

    Examples:
        sqlmine numeric-rules shop.duckdb --table customers --columns segment --target income
    """
    [target] = numeric_columns(run, [options.target])
    source, options = _set_target_aside(run, options, target)
    lines = read_lines(run, options)
    refuse_clashing_groups(lines, [*COLUMNS, "antecedent_labels"])
    valued = read_values(lines, options, target, source=source, of_items=False)
    known, lines = _with_targets(lines, valued, target)
    miner = Miner(lines, options)

    def attempt(best: int | None) -> tuple[Found, Relation]:
        found = miner.search(miner.threshold, options.min_length, best=best, only_best=True)
        return found, run.materialize(found.sets, "patterns/kernel/expand")

    if options.top_k:
        found, sets = miner.top(options.top_k, miner.threshold, attempt, ["items"])
    else:
        found, sets = attempt(None)
    miner.check_size([sets], "itemsets")
    miner.report(found)
    if not len(sets):
        note_no_sets(miner, found, options.min_length, "rules")

    coded = {"dictionary": found.dictionary, "known": known}
    held = run.store("patterns/numeric/held", **coded, **lines.parameters)
    whole = _summary(run, known)
    levels = Holders(lines, held, highest_code(run, found.dictionary)).of(sets)
    compared = run.union([_against_rest(lines, level, known, whole) for level in levels])
    rules = run.store(
        "patterns/numeric/tests", compared=compared, delta=options.delta, infinity=math.inf
    )
    result = run.store(
        "patterns/numeric/result",
        rules=_significant(run, rules, options.alpha) if options.alpha else rules,
        sizes=group_table(run, baskets=found.sizes),
        strength=STRENGTH,
        **decoding(lines, options, found),
    )
    return grouped_result(lines, result, ORDER)


def _set_target_aside(
    run: Run, options: NumericRuleOptions, target: Column
) -> tuple[Relation, NumericRuleOptions]:
    """Takes the target out of the run's data, and gives the rows a lasting key if they have none.

    Gives the same rows with the target, and the options that now read the data.
    """
    weight = [options.weight] if options.weight else []
    if target in run.columns([*options.basket, *options.item, *options.by, *weight]):
        raise InputError(f"The target {target.name!r} cannot also be basket, item, by or weight.")
    columns = [column.name for column in run.columns(options.columns) if column != target]
    if target in run.columns(options.columns):
        if not columns:
            raise InputError(f"columns needs a column other than the target {target.name!r}.")
        run.note(f"The target {target.name!r} was left out of the items.")
    items = run.columns(options.item)
    if not options.basket and len(items) == 1 and items[0].kind != "list":
        raise InputError(
            f"{items[0].name!r} holds one item to a row, so name the basket column with basket."
        )

    kept = [column for column in run.data.columns if column != target]
    if not options.basket and (columns or items):
        named = _texts(options)
        kept = [column for column in kept if column.name.strip().casefold() in named]
    members = {column.name: column.members for column in kept if column.members}
    source, shown = run.data.relation, list[Name](kept)
    if not options.basket:
        needed = run.query("patterns/numeric/cases", source=source, columns=[*kept, target])
        source = run.store("core/numbered", relation=needed, name=ROW)
        shown.append(ROW)
    cases = run.query("patterns/numeric/cases", source=source, columns=shown)
    run.data = run.result(cases, [], members=members)
    basket = options.basket or [ROW.name]
    return source, options.model_copy(update={"columns": columns, "basket": basket})


def _texts(options: NumericRuleOptions) -> set[str]:
    """Everything in the options that could name a column."""
    listed = (value if isinstance(value, list | dict) else [value] for _, value in options)
    return {text.strip().casefold() for each in listed for text in each if isinstance(text, str)}


def _with_targets(lines: Lines, valued: Relation, target: Column) -> tuple[Relation, Lines]:
    """The baskets that have a target (see `known.sql`), and their lines."""
    run = lines.run
    targets = run.store("patterns/numeric/targets", valued=valued, key=lines.key)
    facts = run.row("patterns/numeric/target_facts", targets=targets)
    if facts["mixed"]:
        raise InputError(
            f"The rows of {facts['mixed']:,} baskets differ in {target.name!r}. A target belongs "
            "to the whole basket: derive one, such as a sum over the basket."
        )
    if facts["largest"] > LARGEST_TARGET:
        raise InputError(
            f"The target {target.name!r} passes {LARGEST_TARGET:g} in size. Scale it down."
        )
    known = run.query("patterns/numeric/known", targets=targets, key=lines.key)
    if facts["missing"]:
        run.note(
            f"{facts['missing']:,} baskets with a missing or infinite {target.name!r} were "
            "left out."
        )
        kept = run.store("patterns/numeric/known_lines", known=known, **lines.parameters)
        lines = replace(lines, relation=kept)
    return known, lines


def _summary(run: Run, holders: Relation, nodes: Relation | None = None) -> Relation:
    """See `summary.sql`. With `nodes`, only of those."""
    bands = run.store("patterns/numeric/middle_bands", holders=holders, nodes=nodes)
    medians = run.store("patterns/numeric/medians", holders=holders, bands=bands)
    return run.store("patterns/numeric/summary", holders=holders, medians=medians)


def _against_rest(lines: Lines, level: Level, known: Relation, whole: Relation) -> Relation:
    run = lines.run
    inside = _summary(run, level.holders, level.nodes)
    compared = run.store(
        "patterns/numeric/against_rest", nodes=level.nodes, inside=inside, whole=whole
    )
    unsure = run.store("patterns/numeric/unsure", compared=compared)
    if not len(unsure):
        return compared
    rest = run.store(
        "patterns/numeric/outside", nodes=unsure, known=known, holders=level.holders, key=lines.key
    )
    outside = _summary(run, rest)
    return run.store("patterns/numeric/mended", compared=compared, inside=inside, outside=outside)


def _significant(run: Run, rules: Relation, alpha: float) -> Relation:
    run.info["tested"] = len(rules)
    adjusted = {"rules": rules, "measure": Name("adjusted_p")}
    kept = run.store("patterns/rules/bounded", bound=alpha, upper=True, **adjusted)
    if len(rules) and not len(kept):
        nearest = run.row("patterns/rules/extreme", lowest=True, **adjusted)["value"]
        advice = f"Leave it out to see the {len(rules):,} that are not significant."
        if nearest is not None and nearest <= 1:
            advice = f"alpha={rounded(nearest, up=True)} would give some."
        run.note(f"No rules at alpha={alpha:g}. {advice}")
    return kept
