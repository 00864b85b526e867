"""Columns of cases as items: which are binned, and one value for each basket."""

from __future__ import annotations

import os
from copy import copy
from typing import TYPE_CHECKING

from sqlmine.core.columns import HIDDEN, Column, Name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.engines.base import SqlType
from sqlmine.errors import InputError
from sqlmine.patterns.options import LayoutOptions

if TYPE_CHECKING:
    from sqlmine.patterns.coding import ItemCoding

MOST_CODES = 12
"""A number or time with more distinct values than this is continuous."""

FIRST_ROWS = 10_000
MIXED = Name(f"{HIDDEN}mixed")
TEXT = SqlType("varchar", "text")


def per_basket(
    run: Run, source: Relation, basket: list[Column], beside: list[Column], columns: list[Column]
) -> Relation:
    """One row for each basket, with the columns `beside` its id. Its rows must agree."""
    keys = list(dict.fromkeys([*basket, *beside]))
    own = [column for column in columns if column not in keys]
    cases = run.store(
        "patterns/attributes/per_basket",
        source=source,
        basket=basket,
        keys=keys,
        columns=own,
        mixed=MIXED,
    )
    for row in run.rows("patterns/attributes/mixed", cases=cases, basket=basket, mixed=MIXED):
        column = own[row.pop(MIXED.name)]
        raise InputError(
            f"The rows of basket {', '.join(map(repr, row.values()))} differ in {column.name!r}. "
            "Beside item, columns describe the whole basket: leave this one out, or aggregate it."
        )
    return cases


def find_coding(
    run: Run,
    options: LayoutOptions,
    cases: Relation,
    columns: list[Column],
    weight: Column | None,
    earlier: ItemCoding | None,
) -> ItemCoding | None:
    """The coding that was given, or one fitted on the cases, or None if none is needed."""
    if options.coding is not None:
        earlier = _given(options.coding)
    if earlier:
        return _for_columns(run, earlier, options, columns)
    columns = [] if options.one_hot else columns
    sizes = _to_bin(run, options, cases, columns)
    for name, needed, what in (
        ("max_range_support", sizes, "a column that is binned"),
        ("pool_under", [c for c in columns if c not in sizes], "a column that is not binned"),
    ):
        if getattr(options, name) and not needed:
            run.note(f"{name} changed nothing: it needs {what} among columns.")
    if not (sizes or options.absent or (columns and options.pool_under)):
        return None

    from sqlmine.patterns.coding_fit import fit_coding

    kept = list(dict.fromkeys([*columns, *([weight] if weight else [])])) or run.data.columns
    fitting = copy(run)
    if columns:
        outputs = [(column, column) for column in kept]
        relation = run.query("core/project", relation=cases, outputs=outputs)
        fitting.data = Table(run.data.warehouse, relation)
    weight = fitting.data.column(weight.name) if weight else None
    coding = fit_coding(
        fitting,
        options,
        {fitting.data.column(column.name): size for column, size in sizes.items()},
        [fitting.data.column(column.name) for column in columns if column not in sizes],
        weight,
    )
    schema = {column.name: column.kind for column in run.data.columns}
    return coding.model_copy(update={"fitted_on": schema, "absent": _texts(options.absent)})


def coding_of(rules: object) -> ItemCoding | None:
    """The coding that made the items of a result, if it has one."""
    if not isinstance(rules, Table) or rules.model is None:
        return None
    from sqlmine.patterns.coding import ItemCoding

    return rules.model if isinstance(rules.model, ItemCoding) else None


def coded(
    run: Run, coding: ItemCoding | None, cases: Relation, columns: list[Column]
) -> tuple[Relation, list[Column]]:
    """The cases, and for each column the one that holds its label."""
    values = coding.values(run) if coding else {}
    if not values:
        return cases, columns
    labels = {column: Column(f"{HIDDEN}label{i}", TEXT) for i, column in enumerate(values)}
    added = [(value, labels[column]) for column, value in values.items()]
    extended = run.query("patterns/attributes/extended", source=cases, added=added)
    return extended, [labels.get(column, column) for column in columns]


def _texts(values: list[object]) -> list[str]:
    return [str(value).lower() if isinstance(value, bool) else str(value) for value in values]


def _given(model: object) -> ItemCoding:
    from sqlmine.core.model_files import load
    from sqlmine.patterns.coding import ItemCoding
    from sqlmine.prepare.bins import Bins

    if isinstance(model, str | os.PathLike):
        model = load(model)
    if isinstance(model, ItemCoding):
        return model
    if isinstance(model, Bins):
        return ItemCoding(fitted_on=model.fitted_on, bins=model.bins)
    raise InputError("coding takes the model of a pattern operation or of discretize, or its file.")


def _for_columns(
    run: Run, coding: ItemCoding, options: LayoutOptions, columns: list[Column]
) -> ItemCoding:
    """The part of an earlier coding that concerns these columns."""
    for name in "bins", "max_range_support", "pool_under":
        if getattr(options, name):
            raise InputError(f"An earlier coding already settles {name}, so leave {name} out.")
    names = set() if options.one_hot else {column.name.casefold() for column in columns}
    return coding.model_copy(
        update={
            "bins": [bins for bins in coding.bins if bins.column.casefold() in names],
            "ranges": {n: spans for n, spans in coding.ranges.items() if n.casefold() in names},
            "pools": {n: pool for n, pool in coding.pools.items() if n.casefold() in names},
            "absent": list(dict.fromkeys([*coding.absent, *_texts(options.absent)])),
        }
    )


def _to_bin(
    run: Run, options: LayoutOptions, cases: Relation, columns: list[Column]
) -> dict[Column, int | None]:
    """The columns to bin, each with its number of bins if that was given."""
    given = options.bins
    named = {run.data.column(n): k for n, k in given.items()} if isinstance(given, dict) else {}
    for column in named:
        if column not in columns:
            raise InputError(f"bins names {column.name!r}, which gives no column=value items.")
    undecided = [c for c in columns if (c.is_number or c.is_time) and c not in named and given != 0]
    sizes: dict[Column, int | None] = {column: size for column, size in named.items() if size}
    # Counting distinct values is cheap only where they are few, and the first rows rule most out.
    for first in FIRST_ROWS, None:
        if undecided := [column for column in undecided if column not in sizes]:
            seen = run.row(
                "patterns/attributes/distinct_values", source=cases, columns=undecided, first=first
            )
            for column, distinct in zip(undecided, seen.values(), strict=True):
                if distinct > MOST_CODES:
                    sizes[column] = given if isinstance(given, int) else None
    return {column: sizes[column] for column in columns if column in sizes}
