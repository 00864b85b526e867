"""`sqlmine.report`: a page about one table, with no job file."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from importlib.metadata import version
from typing import Any, Self

from pydantic import model_validator

from sqlmine.app.report.files import check_page_path, write_page
from sqlmine.app.report.render import page
from sqlmine.app.report.survey import FEW_VALUES, Role, Surveyed, commonest, survey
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
MOST_ATTRIBUTES = 4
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
    numbers, times, categories = (_having(usable, role) for role in ("number", "time", "category"))
    yield _part("Distributions", numbers, _histograms, data, "No column holds numbers that vary.")
    for sql_type in dict.fromkeys(each.column.type.sql for each in times):
        alike = [each for each in times if each.column.type.sql == sql_type]
        yield _part(f"Over time: {_listed(alike[:3])}", alike, _histograms, data, "")
    yield _part("Categories", categories, commonest, data, "No column holds categories that vary.")
    pairable = usable if len(usable) > 1 else []
    yield _part("Correlations", pairable, _correlations, data, "These need two columns that vary.")
    yield _part(
        "Characterization", usable, _characterization, data, "This needs a column that varies."
    )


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
    bins = {each.column.name: min(each.distinct or FEW_VALUES, FEW_VALUES) for each in columns}
    return histogram(data, bins=bins)


def _correlations(data: Table, columns: Sequence[Surveyed]) -> Table:
    return correlate(data, columns=_names(columns))


def _characterization(data: Table, columns: Sequence[Surveyed]) -> Table:
    """Categories with few values need no hierarchy, and numbers and times get one."""
    few = [
        each
        for each in _having(columns, "category")
        if (each.distinct or 0) <= DEFAULT_ATTRIBUTE_THRESHOLD
    ]
    preferred = dict.fromkeys([*few, *_having(columns, "number", "time"), *columns])
    chosen = list(preferred)[:MOST_ATTRIBUTES]
    result = characterize(data, columns=_names(chosen))
    if len(columns) > len(chosen):
        result.info["notes"].insert(
            0, f"Made from {_listed(chosen)}. `sqlmine characterize` takes any other columns."
        )
    return result


def _having(surveyed: Sequence[Surveyed], *roles: Role) -> list[Surveyed]:
    return [each for each in surveyed if each.role in roles]


def _names(columns: Sequence[Surveyed]) -> list[str]:
    return [each.column.name for each in columns]


def _listed(columns: Sequence[Surveyed]) -> str:
    return ", ".join(_names(columns))
