"""The last step of a pattern operation: codes become the user's items and groups again."""

from collections.abc import Sequence

from sqlmine.core.columns import SortKey
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.patterns.layout import with_labels
from sqlmine.patterns.lines import Lines, group_table
from sqlmine.patterns.mining import Found
from sqlmine.patterns.options import LayoutOptions


def refuse_clashing_groups(lines: Lines, result_columns: Sequence[str]) -> None:
    for column in lines.by:
        if column.name.lower() in (*result_columns, "baskets"):
            raise InputError(
                f"The result has its own column {column.name.lower()!r}, so rename "
                f"{column.name!r} to use it in by."
            )


def decoded(
    template: str,
    lines: Lines,
    options: LayoutOptions,
    found: Found,
    order: Sequence[SortKey],
    **parameters: object,
) -> Table:
    relation = lines.run.store(
        template,
        dictionary=with_labels(lines, options, found.dictionary),
        labelled=options.item_label is not None,
        sizes=group_table(lines.run, baskets=found.sizes),
        by=lines.by,
        groups=lines.groups,
        **parameters,
    )
    return lines.run.result(relation, [*(SortKey(column.name) for column in lines.by), *order])
