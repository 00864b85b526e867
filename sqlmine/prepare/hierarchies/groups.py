"""Hierarchies from explicit groups of values: a mapping or a taxonomy table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.table import Table
from sqlmine.errors import InputError, LimitError
from sqlmine.prepare.hierarchies.levels import GroupLevel, in_two_groups
from sqlmine.prepare.hierarchies.model import Hierarchy, hierarchy_of

MOST_VALUES = 50_000
"""The groups are written into the SQL, so that applying them needs no join."""

Path = tuple[str, Sequence[str | None]]
"""A value and its ancestors, lowest first."""


def from_mapping(run: Run, column: Column, mapping: Mapping[Any, Any]) -> Hierarchy:
    """Takes value to group, or group to a list of values, or group to a mapping of either kind."""
    paths = list(_paths(mapping, ()))
    if not paths:
        raise InputError(f"The groups of {column.name!r} hold no values.")
    height = max(len(ancestors) for _, ancestors in paths)
    names = ["group", *(f"group_{number}" for number in range(2, height + 1))]
    padded = [(value, (None,) * (height - len(above)) + tuple(above)) for value, above in paths]
    return _from_paths(run, column, names, padded)


def from_taxonomy(run: Run, column: Column, taxonomy: Table) -> Hierarchy:
    """The table's first column is the value, and its further columns are the ancestors."""
    if len(taxonomy.columns) < 2:
        raise InputError(f"The taxonomy of {column.name!r} needs a column of groups after it.")
    rows = run.fetch(
        "prepare/hierarchies/taxonomy",
        relation=taxonomy.relation,
        columns=taxonomy.columns,
        most=MOST_VALUES + 1,
    )
    columns = (values.to_pylist() for values in rows.columns)
    paths = [(value, ancestors) for value, *ancestors in zip(*columns, strict=True)]
    return _from_paths(run, column, [higher.name for higher in taxonomy.columns[1:]], paths)


def _paths(mapping: Mapping[Any, Any], above: tuple[str, ...]) -> Iterator[Path]:
    for key, held in mapping.items():
        if isinstance(held, Mapping):
            yield from _paths(held, (_text(key), *above))
        elif isinstance(held, Iterable) and not isinstance(held, str):
            yield from ((_text(value), (_text(key), *above)) for value in held)
        else:
            yield _text(key), (_text(held), *above)


def _text(value: object) -> str:
    if value is None or value != value or isinstance(value, list | tuple | set | Mapping):
        raise InputError(f"A group or its value cannot be {value!r}. Missing values stay missing.")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _from_paths(run: Run, column: Column, names: list[str], paths: Sequence[Path]) -> Hierarchy:
    if len(paths) > MOST_VALUES:
        raise LimitError(
            f"The groups of {column.name!r} hold more than {MOST_VALUES:,} values. "
            "Join them to the data, and name the higher columns instead."
        )
    parents: list[dict[str, str]] = [{} for _ in names]
    for value, ancestors in paths:
        for known, ancestor in zip(parents, ancestors, strict=True):
            if ancestor is not None and known.setdefault(value, ancestor) != ancestor:
                raise in_two_groups(column, value, known[value], ancestor)
    levels = []
    reached: dict[str, str] = {}
    for name, known in zip(names, parents, strict=True):
        reached |= known  # where a level is missing, the one below stands in
        groups: dict[str, list[str]] = {}
        for label, value in sorted((label, value) for value, label in reached.items()):
            groups.setdefault(label, []).append(value)
        levels.append(GroupLevel(name=name, groups=groups))
    return hierarchy_of(run, column, levels)
