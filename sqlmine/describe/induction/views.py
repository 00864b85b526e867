"""A generalized relation as a table, a crosstab or rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.core.columns import HIDDEN, Name, SortKey, match_name, refuse_repeats
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.core.templates import Sql
from sqlmine.errors import InputError, LimitError

POSITION = SortKey(f"{HIDDEN}position")
MOST_HEADINGS = 1000


@dataclass(frozen=True)
class Shown:
    """A column of the ranked tuples, and the name that users know it by."""

    key: Name
    name: Name
    members: tuple[str, ...] = ()
    wording: str | None = None


@dataclass(frozen=True)
class Views:
    ranked: Relation
    attributes: Sequence[Shown]
    label: Shown | None
    values: Mapping[str, Name]
    """The count, the weights and the measures."""

    @property
    def sides(self) -> list[Shown]:
        return [*([self.label] if self.label else []), *self.attributes]

    def relation(self, run: Run) -> Table:
        outputs = [(side.key, side.name) for side in self.sides]
        outputs += [(key, Name(name)) for name, key in self.values.items()]
        refuse_repeats(
            [name.name for _, name in outputs], "Rename it, or leave it out of columns or measures."
        )
        outputs.append((Name("position"), POSITION))
        relation = run.query("core/project", relation=self.ranked, outputs=outputs)
        return run.result(relation, [POSITION], members=_members(self.sides))

    def crosstab(self, run: Run, across: str | None, cells: str) -> Table:
        named = {side.name.name: side for side in self.sides}
        if not named:
            raise InputError("No attribute is left for a crosstab. Raise the thresholds.")
        default = self.label or self.attributes[-1]
        top = named[match_name("attribute", across, [*named])] if across is not None else default
        cells = match_name("measure", cells, [*self.values])
        [typed] = self._typed(run, [top])
        rows = run.rows(
            "describe/induction/headings", ranked=self.ranked, across=typed, most=MOST_HEADINGS + 1
        )
        if len(rows) > MOST_HEADINGS:
            raise LimitError(
                f"The crosstab has over {MOST_HEADINGS:,} columns. Roll up {top.name.name!r}."
            )
        headings = [
            top.name.name + (" is missing" if row["heading"] is None else f"={row['heading']}")
            for row in rows
        ]
        sides = [side for side in self.sides if side != top]
        names = [side.name.name for side in sides]
        total = "count" if "total" in map(str.lower, names) else "total"
        refuse_repeats([*names, *headings], "Put another attribute across.")
        relation = run.store(
            "describe/induction/crosstab",
            ranked=self.ranked,
            sides=sides,
            across=top,
            value=self.values[cells],
            is_count=cells == "count",
            headings=[Name(heading) for heading in headings],
            total=Name(total),
        )
        order = [SortKey(side.name.name, False, side.members) for side in sides]
        return run.result(relation, order, members=_members(sides))

    def rules(self, run: Run) -> Table:
        sides = self._typed(run, self.sides)
        relation = run.query(
            "describe/induction/rules",
            ranked=self.ranked,
            label=sides.pop(0) if self.label else None,
            attributes=sides,
            position=POSITION,
        )
        return run.result(relation, [POSITION])

    def _typed(self, run: Run, sides: Sequence[Shown]) -> list[dict[str, object]]:
        """Engines spell a float alike only if told that it is one."""
        types = dict(run.engine.describe(self.ranked.query))
        return [vars(side) | {"kind": Sql(types[side.key.name].kind)} for side in sides]


def _members(sides: Sequence[Shown]) -> dict[str, tuple[str, ...]]:
    return {side.name.name: side.members for side in sides if side.members}
