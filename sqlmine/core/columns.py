"""Columns, and how a name that a user typed finds one."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.engines.base import Kind, SqlType
from sqlmine.errors import InputError, unknown

HIDDEN = "__sqlmine_"
"""Starts the name of a working column that travels beside a user's columns, unseen."""


@dataclass(frozen=True)
class Name:
    """An identifier. A template sees it quoted."""

    name: str


@dataclass(frozen=True)
class Column(Name):
    """A column that is known to exist. A template also sees its attributes, and `.text`."""

    type: SqlType
    members: tuple[str, ...] = ()
    """For labels with an order of their own, such as bins: all of them, in that order."""

    @property
    def kind(self) -> Kind:
        return self.type.kind

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "decimal", "float")

    @property
    def is_time(self) -> bool:
        return self.kind in ("date", "timestamp")

    def sort_key(self, descending: bool = False) -> "SortKey":
        return SortKey(self.name, descending, self.members)


@dataclass(frozen=True)
class SortKey(Name):
    """One key of a table's order. Missing values come last."""

    descending: bool = False
    members: tuple[str, ...] = ()


def match_name(what: str, name: str, known: Sequence[str]) -> str:
    """The known name that is meant: the same, or else the only one alike but for case."""
    if name in known:
        return name
    alike = [other for other in known if other.strip().casefold() == name.strip().casefold()]
    if len(alike) > 1:
        raise InputError(f"The {what} {name!r} could be {' or '.join(map(repr, alike))}.")
    if not alike:
        raise unknown(what, name, known)
    return alike[0]


def refuse_repeats(names: Sequence[str], fix: str) -> None:
    """Engines rename or confuse result columns that differ only in case."""
    seen: set[str] = set()
    for name in names:
        if name.lower() in seen:
            raise InputError(f"The result would have two columns named {name!r}. {fix}")
        seen.add(name.lower())
