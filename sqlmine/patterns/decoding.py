"""The last step of a pattern operation: codes become the user's items and groups again."""

from collections.abc import Sequence

from sqlmine.core.columns import SortKey
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.patterns.layout import with_labels
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.mining import Found
from sqlmine.patterns.options import LayoutOptions


def refuse_clashing_groups(lines: Lines, result_columns: Sequence[str]) -> None:
    for column in lines.by:
        if column.name.lower() in (*result_columns, "baskets"):
            raise InputError(
                f"The result has its own column {column.name.lower()!r}, so rename "
                f"{column.name!r} to use it in by."
            )


def decoding(lines: Lines, options: LayoutOptions, found: Found) -> dict[str, object]:
    """The parameters that the macros of `decode.sql` need."""
    return {
        "dictionary": with_labels(lines, options, found.dictionary),
        "labelled": options.item_label is not None,
        "by": lines.by,
        "groups": lines.groups,
    }


def grouped_result(lines: Lines, relation: Relation, order: Sequence[SortKey]) -> Table:
    groups = [column.sort_key() for column in lines.by]
    members = {column.name: column.members for column in lines.by if column.members}
    return lines.run.result(relation, [*groups, *order], lines.coding, members)
