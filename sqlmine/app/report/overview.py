"""`sqlmine.report`: a page about one table, with no job file."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from importlib.metadata import version
from typing import Any, Self

from pydantic import model_validator

from sqlmine.app.report.files import check_page_path, write_page
from sqlmine.app.report.render import page
from sqlmine.app.report.survey import COMMONEST, Role, Surveyed, commonest, survey
from sqlmine.core.options import Names, Options, option
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Data, as_table
from sqlmine.describe.characterize import characterize
from sqlmine.describe.induction.options import DEFAULT_ATTRIBUTE_THRESHOLD
from sqlmine.errors import InputError, LimitError
from sqlmine.patterns.rules import rules
from sqlmine.prepare.correlate import correlate
from sqlmine.prepare.histogram import histogram

MOST_COLUMNS = 30
BUCKETS = 20
REDUNDANT = 0.95
MOST_ATTRIBUTES = 3
"""With more, the few tuples of a characterization would say next to nothing about each."""

Section = tuple[str, Table | str]


class ReportOptions(Options):
    title: str | None = option(None, "The page's heading.")
    columns: Names = option([], "The columns to describe. Default: all but identifiers.")
    basket: Names = option([], "For rules: the column, or columns, that identify a basket.")
    item: Names = option([], "For rules: the item column. Without basket: a list, or several.")
    min_support: float | None = option(
        None, "For rules: the least share of baskets. Default: 0.01.", gt=0, le=1
    )
    min_confidence: float | None = option(
        None, "For rules: the least confidence. Default: 0.5.", ge=0, le=1
    )

    @property
    def for_rules(self) -> dict[str, Any]:
        return self.model_dump(exclude={"title", "columns"}, exclude_defaults=True)

    @model_validator(mode="after")
    def _rules_have_items(self) -> Self:
        if self.for_rules and not self.item:
            raise ValueError("Rules need item, the column that holds the items")
        return self


def report(data: Data, path: str | os.PathLike[str] = "report.html", **options: Any) -> None:
    """Write a page with a table's distributions, correlations, characterization and rules.

    The options are title, columns and, for rules, basket, item, min_support and min_confidence.
    """
    write_report(as_table(data), path, ReportOptions.parse(options), "Report", {})


def write_report(
    data: Table,
    path: str | os.PathLike[str],
    options: ReportOptions,
    default_title: str,
    origin: Mapping[str, str],
) -> None:
    check_page_path(path, data)
    described = data.select(options.columns) if options.columns else data
    # Rules come first: they were asked for by name, so a mistake in them is an error.
    sections: list[Section] = [("Rules", rules(data, **options.for_rules))] if options.item else []
    baskets = [] if options.columns else [data.column(name) for name in options.basket]
    surveyed, listing = survey(described, baskets, keep_all=bool(options.columns))
    row_count = len(data)
    if row_count:
        sections += _descriptions(described, surveyed, listing)
    else:
        listing.info["notes"].append("The table has no rows, so there is nothing more to describe.")
    facts = {
        **origin,
        "Rows": f"{row_count:,}",
        "Columns": f"{len(data.columns):,}",
        "Made": f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}",
        "sqlmine": version("sqlmine"),
    }
    write_page(path, page(options.title or default_title, [*sections, ("Columns", listing)], facts))


def _descriptions(data: Table, surveyed: Sequence[Surveyed], listing: Table) -> Iterator[Section]:
    usable = _having(surveyed, "number", "time", "category")
    if len(usable) < len(surveyed):
        listing.info["notes"].append(
            "Only the roles number, time and category are described on this page."
        )
    times = _having(usable, "time")
    numbers = [each for each in _having(usable, "number") if (each.distinct or 0) > COMMONEST]
    countable = [each for each in usable if each not in numbers + times]
    yield _part("Distributions", numbers, _histograms, data, "No number has many different values.")
    for sql_type in dict.fromkeys(each.column.type.sql for each in times):
        alike = [each for each in times if each.column.type.sql == sql_type]
        yield _part(f"Over time: {', '.join(_names(alike))}", alike, _histograms, data, "")
    yield _part("Common values", countable, commonest, data, "No column has a few common values.")
    pairable = usable if len(usable) > 1 else []
    heading, pairs = _part(
        "Correlations", pairable, _correlations, data, "These need two columns that vary."
    )
    yield heading, pairs
    induce = partial(_characterization, pairs=pairs)
    yield _part("Characterization", usable, induce, data, "This needs a column that varies.")


def _part(
    heading: str,
    columns: Sequence[Surveyed],
    mine: Callable[[Table, Sequence[Surveyed]], Table],
    data: Table,
    otherwise: str,
) -> Section:
    """A part that does not apply to this table becomes a note."""
    if not columns:
        return heading, otherwise
    try:
        result = mine(data, columns[:MOST_COLUMNS])
    except (InputError, LimitError) as error:
        return heading, f"Left out. {error}"
    if len(columns) > MOST_COLUMNS:
        result.info["notes"].append(
            f"This covers the first {MOST_COLUMNS} of {len(columns):,} columns. "
            "Choose others with the option columns."
        )
    return heading, result


def _histograms(data: Table, columns: Sequence[Surveyed]) -> Table:
    return histogram(data, bins={each.column.name: _buckets(each) for each in columns})


def _buckets(each: Surveyed) -> int:
    """Buckets that hold unequal numbers of whole values would show peaks that are not there."""
    span = each.span
    if span is None or span > BUCKETS**2:
        return min(each.distinct or BUCKETS, BUCKETS)
    counts = range(BUCKETS // 2, BUCKETS * 3 // 2)
    return min(counts, key=lambda count: ((span + 1) % count, abs(count - BUCKETS)))


def _correlations(data: Table, columns: Sequence[Surveyed]) -> Table:
    return correlate(data, columns=_names(columns))


def _characterization(data: Table, columns: Sequence[Surveyed], pairs: Table | str) -> Table:
    """On the columns most related to the rest, leaving out any that repeats another."""
    strengths: dict[str, dict[str, float]] = {name: {} for name in _names(columns)}
    for pair in [] if isinstance(pairs, str) else pairs.to_arrow().to_pylist():
        x, y = pair["x"], pair["y"]
        strengths[x][y] = strengths[y][x] = round(abs(pair["value"] or 0), 6)
    # Induction would drop a category with many values, for want of a hierarchy.
    unfit = _names(
        [
            each
            for each in _having(columns, "category")
            if (each.distinct or 0) > DEFAULT_ATTRIBUTE_THRESHOLD
        ]
    )
    chosen: list[str] = []
    for name in sorted(strengths, key=lambda name: -sum(strengths[name].values())):
        if name not in unfit and all(strengths[name].get(other, 0) < REDUNDANT for other in chosen):
            chosen.append(name)
    if not chosen:
        raise InputError("Every column has too many values, and would need a hierarchy.")
    result = characterize(data, columns=chosen[:MOST_ATTRIBUTES])
    kept = [column.name for column in result.columns if column.name in chosen]
    if len(kept) < len(columns):
        result.info["notes"].append(
            f"Described by {', '.join(kept) or 'no column'}. For other columns, use characterize."
        )
    return result


def _having(surveyed: Sequence[Surveyed], *roles: Role) -> list[Surveyed]:
    return [each for each in surveyed if each.role in roles]


def _names(columns: Sequence[Surveyed]) -> list[str]:
    return [each.column.name for each in columns]
