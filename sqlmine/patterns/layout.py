"""Reads any of the basket layouts as `Lines`."""

import os
from functools import partial
from typing import TYPE_CHECKING

from sqlmine.core.columns import HIDDEN, Column, Name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.engines.base import SqlType
from sqlmine.errors import InputError
from sqlmine.patterns.attributes import coded, find_coding, per_basket
from sqlmine.patterns.derived_items import joined, with_absences, with_ranges
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.options import LayoutOptions

if TYPE_CHECKING:
    from sqlmine.patterns.coding import ItemCoding

ROW = Column(f"{HIDDEN}row", SqlType("bigint", "integer"))
CASES = Column(f"{HIDDEN}cases", SqlType("bigint", "integer"))


def read_lines(run: Run, options: LayoutOptions, *, coding: "ItemCoding | None" = None) -> Lines:
    """With the `coding` of an earlier run, nothing is fitted and the items are the same."""
    source = run.data.relation
    basket, items, by = map(run.columns, (options.basket, options.item, options.by))
    weight = run.data.column(options.weight) if options.weight else None
    columns = run.columns(options.columns)
    if options.one_hot and not columns and not items:
        columns = _flag_columns(run, taken=[*basket, *by, weight])
    _check_layout(basket, items, columns, options.one_hot)
    if weight:
        _check_weight(run, weight)
    if basket and (
        unkeyed := run.row("patterns/layout/unkeyed", source=source, basket=basket)["row_count"]
    ):
        run.note(f"{unkeyed:,} rows with no basket id were left out.")

    if items and columns and not basket:
        source, basket = run.store("core/numbered", relation=source, name=ROW), [ROW]
    cases = source
    if items and columns and basket != [ROW]:
        cases = per_basket(run, source, basket, [*by, *([weight] if weight else [])], columns)
    coding = find_coding(run, options, cases, columns, weight, coding)
    cases, values = coded(run, coding, cases, columns)
    if columns and not basket:
        merged = list(dict.fromkeys([*by, *values]))
        source = cases = run.store(
            "patterns/layout/merged_cases", source=cases, columns=merged, weight=weight, total=CASES
        )
        weight = CASES

    groups = run.store("patterns/layout/groups", source=source, by=by) if by else None
    spell = partial(
        run.query,
        "patterns/layout/lines",
        basket=basket,
        as_text=len({column.kind for column in items}) > 1,
        one_hot=options.one_hot,
        weight=weight,
        by=by,
        groups=groups,
    )
    described = spell(source=cases, items=[], columns=values, names=columns) if columns else None
    relation = (
        spell(source=source, items=items, columns=[]) if items or not described else described
    )
    key = [Name(f"k{i}") for i in range(len(basket) or 1)]
    lines = Lines(run, relation, key, bool(basket), bool(weight), by, groups, coding=coding)
    if items and described:
        lines = joined(lines, described, "a value of columns")
    if weight and basket:
        for mixed in run.rows("patterns/layout/mixed_weights", **lines.parameters):
            raise InputError(
                f"The rows of basket {', '.join(map(repr, mixed.values()))} differ in "
                f"{weight.name!r}. A weight belongs to the whole basket."
            )
    return with_absences(with_ranges(lines))


def with_labels(lines: Lines, options: LayoutOptions, dictionary: Relation) -> Relation:
    """The dictionary (code, item), with the column `label` if labels were asked for."""
    run, given = lines.run, options.item_label
    if given is None:
        return dictionary
    if isinstance(given, str) and not os.path.exists(given):  # noqa: PTH110  any text may come
        source, label = run.data, run.data.column(given)
        items = run.columns(options.item)
        if len(items) != 1 or (item := items[0]).kind == "list":
            raise InputError("With this layout, item_label must be a table of item and label.")
    else:
        source = run.table(given)
        if len(source.columns) < 2:
            raise InputError("The item_label table needs two columns: the item, then its label.")
        item, label = source.columns[:2]
    return run.query(
        "patterns/layout/labels",
        dictionary=dictionary,
        source=source.relation,
        item=item,
        label=label,
        type=lines.item_type,
    )


def _flag_columns(run: Run, taken: list[Column | None]) -> list[Column]:
    """Beside true-or-false columns, a number is an index or a measure rather than an item."""
    free = [column for column in run.data.columns if column not in taken]
    flags = [column for column in free if column.kind == "boolean"]
    flags = flags or [column for column in free if column.is_number]
    if flags and (skipped := [repr(column.name) for column in free if column not in flags]):
        run.note(f"Not read as items: {', '.join(skipped)}. Name the items with columns.")
    return flags


def _check_layout(
    basket: list[Column], items: list[Column], columns: list[Column], one_hot: bool
) -> None:
    if not items and not columns:
        raise InputError(
            "Give one layout: basket and item (a row for each item of a basket), item alone "
            "(a list column, or several columns), or columns (a row for each case)."
        )
    if one_hot and not columns:
        raise InputError("one_hot goes with columns, not with item.")
    lists = [column for column in items if column.kind == "list"]
    if lists and len(items) > 1:
        raise InputError(f"The list column {lists[0].name!r} must be the only item column.")
    if len(items) == 1 and not lists and not basket:
        raise InputError(
            f"{items[0].name!r} holds one item to a row, so name the basket column with basket."
        )
    for column in columns:
        if one_hot and not (column.is_number or column.kind == "boolean"):
            raise InputError(
                f"one_hot needs true-or-false or numeric columns, but {column.name!r} is "
                f"{column.type.sql}."
            )


def _check_weight(run: Run, weight: Column) -> None:
    if not weight.is_number:
        raise InputError(f"The weight {weight.name!r} is {weight.type.sql}, not a number.")
    for bad in run.rows("patterns/layout/bad_weight", source=run.data.relation, weight=weight):
        found = "a missing value" if bad["weight"] is None else bad["weight"]
        raise InputError(
            f"The weight {weight.name!r} holds {found}. Weights are whole numbers from 0 up."
        )
