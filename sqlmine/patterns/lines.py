"""Baskets in the one shape that the kernel takes: a row for each basket and item."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from sqlmine.core.columns import Column, Name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.engines.base import SqlType
from sqlmine.errors import InputError

if TYPE_CHECKING:
    from sqlmine.patterns.coding import ItemCoding

PerGroup = dict[int, int]
"""A number for each group. Without `by`, there is only group 0."""


@dataclass(frozen=True)
class Lines:
    run: Run
    relation: Relation
    """grp, the key columns, item, weight. An item may be NULL or repeated."""
    key: list[Name]
    keyed: bool
    """False if the key is a row number, which holds only within one scan."""
    weighted: bool
    by: list[Column]
    groups: Relation | None
    """g0, g1, ..., grp"""
    conflicts: Relation | None = None
    """item, other: pairs that no itemset may hold. Either direction is enough."""
    coding: "ItemCoding | None" = None
    """The bins, ranges, pools and absences that made the items, if there are any."""
    nested: Relation | None = None
    """item, other: a bin or range, and a wider range that takes it in."""

    @property
    def parameters(self) -> dict[str, object]:
        grouped = bool(self.by)
        return {
            "lines": self.relation,
            "key": self.key,
            "weighted": self.weighted,
            "grouped": grouped,
        }

    @cached_property
    def _types(self) -> dict[str, SqlType]:
        return dict(self.run.engine.describe(self.relation.query))

    @property
    def item_type(self) -> SqlType:
        return self._types["item"]

    @property
    def has_integer_key(self) -> bool:
        return len(self.key) == 1 and self._types["k0"].kind == "integer"

    def sizes(self, parts: int = 1) -> PerGroup:
        """The baskets in each group, or in one of that many random parts of it."""
        found = self.run.rows("patterns/layout/sizes", parts=parts, **self.parameters)
        return {row["grp"]: row["baskets"] for row in found}

    def named_items(self, option: str, values: Iterable[object]) -> Relation:
        """The items that an option names, as a table with the column `item`."""
        given = [item_text(value) for value in values]
        items = self.run.store("patterns/layout/cast_items", given=given, type=self.item_type)
        for row in self.run.collect(items, option).to_pylist():
            if row["item"] is None:
                raise InputError(
                    f"{option}: {row['given']!r} cannot be an item, as the items are of type "
                    f"{self.item_type.sql}."
                )
        return items

    def with_conflicts(self, pairs: Relation) -> Self:
        """Adds to the conflicts that there already are."""
        known = [self.conflicts] if self.conflicts is not None else []
        return replace(self, conflicts=self.run.union([*known, pairs]))

    def without(self, items: Relation, *, per_group: bool = False) -> Self:
        return self._then("blank_items", listed=items, per_group=per_group, keep=False)

    def only(self, items: Relation) -> Self:
        return self._then("blank_items", listed=items, per_group=False, keep=True)

    def holding(self, items: Relation, needed: int) -> Self:
        """Only the baskets that hold at least `needed` of the items."""
        lines = self
        if not self.keyed:
            lines = replace(self, relation=self.run.materialize(self.relation, "lines"), keyed=True)
        held = lines._then("holding", listed=items, needed=needed)
        return replace(
            held, relation=self.run.materialize(held.relation, "patterns/layout/holding")
        )

    def in_group(self, grp: int) -> str:
        """Words that name a group in a message, or nothing if there are no groups."""
        if not self.groups:
            return ""
        found = self.run.row("patterns/group_values", groups=self.groups, grp=grp)
        values = (f"{column.name}={found[f'g{i}']!r}" for i, column in enumerate(self.by))
        return f" in the group {', '.join(values)}"

    def _then(self, template: str, **parameters: object) -> Self:
        changed = self.run.query(f"patterns/layout/{template}", **self.parameters, **parameters)
        return replace(self, relation=changed)


def item_text(value: object) -> str:
    """An item from Python, spelt as the engine spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def group_table(run: Run, **columns: Mapping[int, int]) -> Relation:
    """Numbers for each group, as a relation with the column `grp` and these."""
    groups = list(next(iter(columns.values())))
    return run.integers(
        grp=groups, **{name: [of[g] for g in groups] for name, of in columns.items()}
    )
