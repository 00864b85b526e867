"""Reads a taxonomy from a table, from the data's own columns, or from a `Hierarchy`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmine.core.columns import Column, match_name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.patterns.taxonomy.options import TaxonomyOptions
from sqlmine.prepare.hierarchies.model import Hierarchy
from sqlmine.prepare.hierarchies.sources import resolve


@dataclass(frozen=True)
class Paths:
    relation: Relation
    """See `paths.sql`."""
    item: Column
    levels: list[str]
    """The names of the levels above the items, lowest first."""

    def number(self, level: int | str) -> int:
        names = [self.item.name, *self.levels]
        if isinstance(level, str) and (level in names or not level.isdecimal()):
            return names.index(match_name("level", level, names))
        if not 0 <= int(level) < len(names):
            raise InputError(f"The taxonomy has levels 0 to {len(self.levels)}, not {level}.")
        return int(level)


def read_paths(run: Run, options: TaxonomyOptions) -> Paths:
    given, chosen = options.taxonomy, options.taxonomy_columns
    if _is_hierarchy(given):
        return _of_hierarchy(run, _item_column(run, options), given, chosen)
    if given is None:
        table, item = run.data, _item_column(run, options)
    else:
        table = run.table(given)
        namesakes = [c for c in table.columns if chosen and [c.name] == options.item]
        item = (namesakes or table.columns)[0]
    listed = map(table.column, chosen) if chosen else table.columns
    ancestors = [column for column in dict.fromkeys(listed) if column != item]
    return _paths(
        run, table.relation, item, [(column.name, column, column.type) for column in ancestors]
    )


def _is_hierarchy(given: Any) -> bool:
    if isinstance(given, Table):
        return given.origin is not None and given.origin.operation == "hierarchy"
    is_saved = isinstance(given, str | os.PathLike) and Path(given).suffix.lower() == ".json"
    return is_saved or isinstance(given, Hierarchy)


def _of_hierarchy(run: Run, item: Column, given: Any, chosen: list[str]) -> Paths:
    [model] = resolve(run, {item.name: given}).values()
    known = {column.name.casefold() for column in run.data.columns}
    for name in model.reads:
        if name.casefold() not in known:
            raise InputError(
                f"The hierarchy reads the column {name!r}, which the data lacks. Give the table "
                "that has it as taxonomy, with taxonomy_columns."
            )
    numbers = dict.fromkeys(map(model.number, chosen) if chosen else model.ladder)
    levels = [(model.names[n], model.value(run, n), None) for n in numbers if n]
    return _paths(run, run.data.relation, item, levels)


def _item_column(run: Run, options: TaxonomyOptions) -> Column:
    items = run.columns(options.item)
    if len(items) != 1 or items[0].kind == "list":
        raise InputError("With this layout, taxonomy must be a table of items and their ancestors.")
    return items[0]


def _paths(run: Run, source: Relation, item: Column, levels: list[tuple[str, Any, Any]]) -> Paths:
    """Each level is its name, its value and, if known, the value's type."""
    if not levels:
        raise InputError(
            f"The taxonomy has no level above {item.name!r}. It needs the item, then at least "
            "one column of ancestors."
        )
    relation = run.store("patterns/taxonomy/paths", source=source, item=item, levels=levels)
    return Paths(relation, item, [name for name, _, _ in levels])
