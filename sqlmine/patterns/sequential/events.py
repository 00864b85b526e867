"""Reads the user's rows as sequences of coded items."""

from dataclasses import dataclass

from sqlmine.core.columns import Name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.errors import InputError
from sqlmine.patterns.kernel.threshold import Threshold
from sqlmine.patterns.sequential.limits import Limits, read_limits
from sqlmine.patterns.sequential.options import SequenceOptions

SQL = "patterns/sequences/"


@dataclass(frozen=True)
class Events:
    """A pattern is a list of steps. A step is an item's code if the item opens an event, and its
    code plus `shift` if it joins the event before, where codes rise.
    """

    run: Run
    lines: Relation
    """seq, moment, item"""
    sequences: int
    least: int
    """The count that the threshold asks for."""
    limits: Limits
    dictionary: Relation
    """code, item"""
    items: Relation
    """The occurrences of one-item patterns: seq, parent, node, step, moment"""
    shared: bool
    """Whether an event may hold several items."""

    @property
    def shift(self) -> int:
        return len(self.dictionary) + 1


def read_events(run: Run, options: SequenceOptions, threshold: Threshold) -> Events:
    source, columns = run.data.relation, run.columns(options.sequence)
    order, item = run.data.column(options.order), run.data.column(options.item)
    if not (order.is_number or order.is_time):
        raise InputError(
            f"The order {order.name!r} is {order.type.sql}. Cast it to a number, date or timestamp."
        )
    limits = read_limits(options, order)
    unplaced = run.row("patterns/layout/unkeyed", source=source, basket=[*columns, order])
    if unplaced["row_count"]:
        run.note(f"{unplaced['row_count']:,} rows with no sequence id or no order were left out.")

    lines = run.query(
        SQL + "lines", source=source, key=columns, order=order, item=item, measured=bool(limits)
    )
    key = [Name(f"k{i}") for i in range(len(columns))]
    is_numbered = len(columns) == 1 and columns[0].kind == "integer"
    numbers = None if is_numbered else run.store(SQL + "numbers", lines=lines, key=key)
    item_kind = (item.type.element or item.type).kind
    lines = run.query(SQL + "placed", lines=lines, key=key, numbers=numbers, item_kind=item_kind)

    sequences = run.row(SQL + "size", lines=lines)["sequences"]
    least = threshold.of(sequences)
    dictionary = run.store(SQL + "dictionary", lines=lines, least=least)
    items = run.store(SQL + "items", lines=lines, dictionary=dictionary)
    if shared := run.row(SQL + "events", items=items)["events"] < len(items):
        items = run.store(SQL + "distinct", relation=items)
    return Events(run, lines, sequences, least, limits, dictionary, items, shared)
