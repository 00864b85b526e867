"""A star or snowflake schema as one flat table of facts.

`join(run, options.joins)` replaces `run.data` with that table. Measures, dimensions and
hierarchies then find `table.column` and bare names through `run.data.column`.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from sqlmine.core.columns import Column, Name, match_name, refuse_repeats
from sqlmine.core.model import Part
from sqlmine.core.operation import Run
from sqlmine.core.options import Names, Options, TableOption, option
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError


class JoinOptions(Options):
    """The longer form of one join."""

    on: dict[str, str] | Names = option(..., "The keys, or each key and its name in this table.")
    table: TableOption = option(None, "A table's name, a path or a frame. By default, the alias.")


Joins = Annotated[
    dict[str, str | list[str] | dict[str, Any]],
    BeforeValidator(lambda value: {} if value is None else value),
]
"""The option: each table's name or alias, and its key, its keys, or a `JoinOptions`."""


class Join(Part):
    """A join as it is saved."""

    alias: str
    table: str | None
    """The table's name or path. A frame has none."""
    on: dict[str, str]
    """Each key among the facts so far, and its name in the table."""


class Facts(Table):
    """The facts, left-joined. A joined column is `table.column` only where its name is shared."""

    joins: tuple[Join, ...] = ()
    tables: Mapping[str, Table] = {}
    """The joined tables, by alias."""
    qualified: Mapping[str, str] = {}
    """Each `table.column`, and its name here."""

    def column(self, name: str) -> Column:
        """A bare name that the fact table has means the fact table's column."""
        own = [column.name for column in self.columns]
        return super().column(_meant(name, own, self.qualified))


@dataclass(frozen=True)
class _Joined:
    """A table with positional column names, which no other table of the star has."""

    table: Table
    names: dict[str, Name]
    keys: list[tuple[Name, Name]]


def join(run: Run, given: Mapping[str, Any], *, check: bool = True) -> Table:
    """Make the flat facts the run's data, and give them. With no joins, that is the data itself.

    Unless `check` is off, this refuses duplicate keys and counts the facts that find no row.
    """
    if not given:
        return run.data
    refuse_repeats(list(given), "Give each joined table its own alias.")
    star = {"": _positional(run.data, 0)}
    joins = []
    for alias, form in given.items():
        try:
            joins.append(_add(run, star, alias, form, check))
        except InputError as error:
            raise InputError(f"In the join to {alias!r}: {error}") from error
    if check:
        _note_unmatched(run, star)
    names = _flat_names(star)
    outputs = [(star[alias].names[c.name], Name(name)) for (alias, c), name in names.items()]
    facts = Facts(
        run.data.warehouse,
        _flat(run, star, outputs),
        info=run.data.info,
        members={name: column.members for (_, column), name in names.items()},
    )
    facts.joins = tuple(joins)
    facts.tables = {alias: star[alias].table for alias in given}
    facts.qualified = {f"{alias}.{c.name}": name for (alias, c), name in names.items() if alias}
    run.data = facts
    return facts


def as_option(joins: Sequence[Join]) -> dict[str, Any]:
    """Saved joins in the form that `join` takes. A frame's alias must now name a table."""
    return {one.alias: {"table": one.table, "on": one.on} for one in joins}


def _add(run: Run, star: dict[str, _Joined], alias: str, form: object, check: bool) -> Join:
    if not alias:
        raise InputError("A joined table needs a name.")
    options = JoinOptions.parse(form if isinstance(form, Mapping) else {"on": form})
    if not options.on:
        raise InputError("Name at least one key.")
    source = alias if options.table is None else options.table
    table, saved_as = _table(run, source)
    names = _flat_names(star)
    places = {name: place for place, name in names.items()}
    qualified = {f"{owner}.{c.name}": name for (owner, c), name in names.items() if owner}
    joined = _positional(table, len(star))
    on, columns = {}, []
    for key in options.on:
        owner, left = places[match_name("column", _meant(key, list(places), qualified), [*places])]
        right = table.column(options.on[key] if isinstance(options.on, dict) else left.name)
        if left.kind != right.kind and not (left.is_number and right.is_number):
            raise InputError(
                f"The key {key!r} holds {left.kind} values, but {right.name!r} there holds "
                f"{right.kind} values. Cast one of them."
            )
        joined.keys.append((star[owner].names[left.name], joined.names[right.name]))
        on[f"{owner}.{left.name}" if owner else left.name] = right.name
        columns.append(right)
    if check:
        _refuse_duplicates(run, star, joined, columns)
    star[alias] = joined
    return Join(alias=alias, table=saved_as, on=on)


def _table(run: Run, source: Any) -> tuple[Table, str | None]:
    warehouse = run.data.warehouse
    if isinstance(source, str):
        is_path = bool(Path(source).suffix) or "/" in source
        if warehouse.has_table(source) or not is_path:
            return run.table(warehouse.table(source)), source
    named = str(Path(source).expanduser().absolute()) if _is_local(source) else None
    return run.table(source), source if named is None and isinstance(source, str) else named


def _is_local(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and "://" not in str(source)


def _positional(table: Table, number: int) -> _Joined:
    names = {column.name: Name(f"t{number}_{i}") for i, column in enumerate(table.columns)}
    return _Joined(table, names, [])


def _flat_names(star: Mapping[str, _Joined]) -> dict[tuple[str, Column], str]:
    places = [(alias, column) for alias, one in star.items() for column in one.table.columns]
    bare = [column.name.lower() for _, column in places]
    names = {
        (alias, c): f"{alias}.{c.name}" if alias and bare.count(c.name.lower()) > 1 else c.name
        for alias, c in places
    }
    refuse_repeats(list(names.values()), "Give the joined table another alias.")
    return names


def _meant(name: str, own: Sequence[str], qualified: Mapping[str, str]) -> str:
    folded = name.strip().casefold()
    if folded in map(str.casefold, own):
        return name
    exact = [flat for full, flat in qualified.items() if full.casefold() == folded]
    found = exact or [flat for flat in qualified.values() if flat.casefold().endswith(f".{folded}")]
    if len(found) > 1:
        raise InputError(f"The column {name!r} could be {' or '.join(map(repr, found))}.")
    return found[0] if found else name


def _flat(run: Run, star: Mapping[str, _Joined], outputs: Sequence[tuple[Name, Name]]) -> Relation:
    tables = [
        {
            "relation": one.table.relation,
            "columns": [(column, one.names[column.name]) for column in one.table.columns],
            "on": one.keys,
        }
        for one in star.values()
    ]
    return run.query("describe/inputs/star", tables=tables, outputs=outputs)


def _refuse_duplicates(
    run: Run, star: Mapping[str, _Joined], joined: _Joined, keys: Sequence[Column]
) -> None:
    """A duplicate that no fact refers to is harmless, so only then are the facts read."""
    given = {"relation": joined.table.relation, "columns": keys}
    if not run.rows("describe/inputs/duplicate", facts=None, **given):
        return
    facts = _flat(run, star, [(left, Name(f"k{i}")) for i, (left, _) in enumerate(joined.keys)])
    for row in run.rows("describe/inputs/duplicate", facts=facts, **given):
        key = ", ".join(f"{column.name} = {row[f'k{i}']}" for i, column in enumerate(keys))
        raise InputError(
            f"The key {key!r} has {row['copies']:,} rows, which would multiply the facts. "
            "Remove the duplicates, or join on more columns."
        )


def _note_unmatched(run: Run, star: Mapping[str, _Joined]) -> None:
    keys = {alias: one.keys[0][1] for alias, one in star.items() if alias}
    facts = _flat(run, star, [(key, key) for key in keys.values()])
    row = run.row("describe/inputs/unmatched", facts=facts, columns=list(keys.values()))
    run.info["unmatched"] = {alias: row[key.name] for alias, key in keys.items()}
    for alias, count in run.info["unmatched"].items():
        if count:
            facts_have = "1 fact has" if count == 1 else f"{count:,} facts have"
            run.note(f"{facts_have} no row in {alias!r}, and went under a missing member.")
