"""Numbers that go with the lines of a basket: their options, and how they are read."""

from collections.abc import Collection

from sqlmine.core.columns import Name
from sqlmine.core.operation import Run
from sqlmine.core.options import Options, option
from sqlmine.core.relation import Relation
from sqlmine.core.templates import Sql
from sqlmine.errors import InputError
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.options import LayoutOptions


class AmountOptions(Options):
    amount: str | None = option(
        None, "SQL for a line's value, summed over a pattern's items in the baskets that hold it."
    )


class FrequencyOptions(Options):
    frequency: str | None = option(
        None, "A column of counts. Support is then min-Apriori's: the sum of the least shares."
    )


def require_plain_lines(
    run: Run, options: LayoutOptions, name: str, others: Collection[str]
) -> None:
    """The option `name` needs a row for each line, and goes only with the `others`."""
    items = run.columns(options.item)
    if not options.basket or len(items) != 1 or items[0].kind == "list" or options.columns:
        raise InputError(
            f"{name} needs a row for each item of a basket: give basket and one item column "
            "that is not a list, and no columns."
        )
    allowed = {name, "basket", "item", "weight", "by", "item_label", "max_results", *others}
    for other, field in type(options).model_fields.items():
        given = getattr(options, other)
        if other not in allowed and (type(given), given) != (type(field.default), field.default):
            raise InputError(f"{name} cannot be combined with {other}. Leave one of them out.")


def read_values(
    lines: Lines,
    options: LayoutOptions,
    value: Sql | Name,
    *,
    source: Relation | None = None,
    of_items: bool = True,
) -> Relation:
    """Each row's value beside its basket. See `layout/lines.sql`."""
    run = lines.run
    return run.query(
        "patterns/layout/lines",
        source=source or run.data.relation,
        basket=run.columns(options.basket),
        items=run.columns(options.item) if of_items else [],
        columns=[],
        as_text=False,
        weight=run.data.column(options.weight) if options.weight else None,
        by=lines.by,
        groups=lines.groups,
        measure=value,
    )


def held_values(lines: Lines, valued: Relation, dictionary: Relation) -> Relation:
    """See `held.sql`."""
    return lines.run.store(
        "patterns/values/held", valued=valued, dictionary=dictionary, key=lines.key
    )


def highest_code(run: Run, dictionary: Relation) -> int:
    return int(run.row("patterns/values/highest_code", dictionary=dictionary)["code"])
