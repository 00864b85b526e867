"""Reads rules that a user brings, in the terms of the data's baskets."""

from dataclasses import dataclass

from sqlmine.core.columns import Column, match_name
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.errors import InputError
from sqlmine.patterns.lines import Lines

SIDES = ("antecedent", "consequent")


@dataclass(frozen=True)
class GivenRules:
    relation: Relation
    """See `given/coded.sql`."""
    dictionary: Relation
    """code, item"""
    groups: Relation | None
    """See `given/groups.sql`."""
    without_confidence: int

    def unseen(self, lines: Lines, seen: Relation) -> str | None:
        """Words for the items that are not among `seen`, if there are any."""
        found = lines.run.row("patterns/given/unseen", dictionary=self.dictionary, seen=seen)
        if not found["items"]:
            return None
        return f"{found['items']:,} of {len(self.dictionary):,}, such as {found['example']!r}"


def column_named(table: Table, name: str) -> Column | None:
    """A header in CSV may have gained an apostrophe."""
    names = [column.name for column in table.columns]
    for spelling in (name, f"'{name}"):
        if spelling.casefold() in map(str.casefold, names):
            return table.column(match_name("column", spelling, names))
    return None


def read_rules(lines: Lines, table: Table, option: str, *, with_confidence: bool) -> GivenRules:
    """A rule is for the groups that agree with it in those columns of `by` that it has."""
    run = lines.run
    for name in (*SIDES, "confidence") if with_confidence else SIDES:
        if not column_named(table, name):
            raise InputError(f"{option} needs a column {name!r}, as in a result of rules.")
    shared = [
        {"place": place, "own": own, "given": given}
        for place, own in enumerate(lines.by)
        if (given := column_named(table, own.name))
    ]
    rules = run.store(
        "patterns/given/rows",
        source=table.relation,
        sides=[table.column(side) for side in SIDES],
        confidence=column_named(table, "confidence") if with_confidence else None,
        lift=column_named(table, "lift") if with_confidence else None,
        shared=shared,
    )
    faults = run.row("patterns/given/faults", rules=rules)
    for side in SIDES:
        if faults[side]:
            raise InputError(
                f"{option}: the {side} is empty, unreadable or has a missing item in "
                f'{faults[side]:,} rows. Give a list, one item, or a JSON array such as ["a","b"].'
            )
    if faults["bad_confidence"] is not None:
        raise InputError(
            f"{option}: a confidence is a fraction from 0 to 1, not {faults['bad_confidence']:g}."
        )

    members = run.query("patterns/given/members", rules=rules)
    spellings = _spellings(lines, members, option)
    groups = None
    if lines.groups:
        grouping = {"groups": lines.groups, "shared": shared}
        rules = run.query("patterns/given/unescaped", rules=rules, **grouping)
        groups = run.store("patterns/given/groups", rules=rules, width=len(lines.by), **grouping)
    coded = run.store(
        "patterns/given/coded",
        rules=rules,
        members=members,
        spellings=spellings,
        groups=groups,
        shared=shared,
    )
    dictionary = run.store("patterns/kernel/dictionary", items=spellings)
    twice = run.row("patterns/given/on_both_sides", rules=coded, dictionary=dictionary)["item"]
    if twice is not None:
        raise InputError(f"{option}: {twice!r} is on both sides of one rule. Take it off one.")
    return GivenRules(coded, dictionary, groups, faults["no_confidence"])


def _spellings(lines: Lines, members: Relation, option: str) -> Relation:
    run = lines.run
    items = run.query("patterns/layout/cast_items", source=members, type=lines.item_type)
    spellings = run.store("patterns/given/spellings", items=items)
    if (uncast := run.row("patterns/given/uncast", spellings=spellings)["given"]) is not None:
        raise InputError(
            f"{option}: {uncast!r} cannot be an item, as the items are of type "
            f"{lines.item_type.sql}. Use the item column that the rules are about."
        )
    return spellings
