"""Gives text columns their types. A column gets a type only if every value in it fits.

The first rows suggest the types, and the statement that stores the table checks each value. Only
a column that they leave open, or that turns out not to fit, is surveyed in full.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmine.core.columns import Name
from sqlmine.core.reading import spellings as known
from sqlmine.core.reading.options import ReadOptions
from sqlmine.core.reading.spellings import Spelling
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.errors import InputError

SAMPLE_ROWS = 2048
_HINTS = [known.MARKER, known.LIKE_A_DATE, known.LIKE_AN_AMOUNT]


@dataclass(frozen=True)
class _Group:
    """Values of one column that fit the same spellings."""

    fits: set[Spelling]
    count: int
    example: str


@dataclass
class _Column:
    name: str
    allowed: Sequence[Spelling]
    groups: list[_Group] = field(default_factory=list)
    complete: bool = False

    def fitting(self, among: Sequence[Spelling]) -> Spelling | None:
        """The first of these spellings that all values fit, markers such as NA aside."""
        values = [group for group in self.groups if known.MARKER not in group.fits]
        fits = (s for s in among if s in self.allowed and all(s in g.fits for g in values))
        return next(fits, None) if values else None


@dataclass(frozen=True)
class _Choice:
    spelling: Spelling | None = None
    note: str | None = None
    open: bool = False
    """More rows could settle it."""
    markers: Sequence[str] = ()


def date_spellings(options: ReadOptions) -> list[Spelling]:
    if not options.date_format:
        return known.DATES
    guessed = known.DAY_FIRST + known.MONTH_FIRST
    return [known.formatted(options.date_format), *(s for s in known.DATES if s not in guessed)]


def all_spellings(options: ReadOptions) -> list[Spelling]:
    """In the order of preference. A given date format is first, as `%Y%m%d` fits integers."""
    dates = date_spellings(options)
    given = dates[:1] if options.date_format else []
    marks = [options.decimal] if options.decimal else [".", ","]
    numbers = [spelling for mark in marks for spelling in known.NUMBERS[mark]]
    plain = [known.INTEGER] if options.decimal == "," else [known.INTEGER, known.REAL]
    return list(dict.fromkeys([*given, *plain, *numbers, known.BOOLEAN, *dates, *_HINTS]))


def convert(
    statements: Statements,
    rows: Relation,
    allowed: dict[str, Sequence[Spelling] | None],
    options: ReadOptions,
    notes: list[str],
    delimiter: str | None = None,
) -> Relation:
    """Store `rows`. `allowed` has each column's possible spellings, or None if it is not text."""
    columns = [_Column(name, spellings or []) for name, spellings in allowed.items()]
    texts = [column for column in columns if column.allowed]
    _survey(statements, rows, texts, options, SAMPLE_ROWS)
    comma_expected = options.decimal == "," or delimiter != ","
    misfits = 0
    while True:
        marks = _decimal_marks(texts, delimiter)
        choices = [_choose(column, marks, comma_expected) for column in columns]
        pairs = list(zip(columns, choices, strict=True))
        doubtful = [c for c, choice in pairs if choice.open and c.allowed and not c.complete]
        if not doubtful:
            plan = [
                (
                    Name(c.name),
                    choice.spelling,
                    [*options.null_values, *choice.markers] if c.allowed else [],
                )
                for c, choice in pairs
            ]
            try:
                stored = statements.store("core/reading/convert", rows=rows, columns=plan)
            except InputError as error:
                misfit = re.fullmatch(r"misfit in column (\d+)", str(error))
                if not misfit or columns[int(misfit[1])].complete:
                    raise
                # After a second misfit, one survey of all is cheaper than a try for each.
                misfits += 1
                typed = [c for c, choice in pairs if choice.spelling and not c.complete]
                doubtful = typed if misfits > 1 else [columns[int(misfit[1])]]
            else:
                notes += [f"Column {c.name!r} {choice.note}" for c, choice in pairs if choice.note]
                return stored
        _survey(statements, rows, doubtful, options, None)


def _survey(
    statements: Statements,
    rows: Relation,
    columns: list[_Column],
    options: ReadOptions,
    limit: int | None,
) -> None:
    if not columns:
        return
    possible = (
        s
        for c in columns
        for s in c.allowed
        if c.fitting([s]) or s in _HINTS or not c.fitting(c.allowed)
    )
    spellings = list(dict.fromkeys(possible))
    found = statements.rows(
        "core/reading/survey",
        rows=rows,
        columns=[Name(column.name) for column in columns],
        spellings=spellings,
        missing=options.null_values,
        limit=limit,
    )
    seen = sum(row["count"] for row in found) // len(columns)
    for column in columns:
        column.groups, column.complete = [], limit is None or seen < limit
    for row in found:
        if row["example"] is not None:
            column = columns[row["position"]]
            fits = {s for bit, s in enumerate(spellings) if row["fits"] >> bit & 1}
            column.groups.append(_Group(fits & set(column.allowed), row["count"], row["example"]))


def _marks_of(column: _Column) -> set[str]:
    return {mark for mark, spellings in known.NUMBERS.items() if column.fitting(spellings)}


def _decimal_marks(columns: list[_Column], delimiter: str | None) -> set[str]:
    """The marks that `1.234` or `1,234` could have in this file, going by its other numbers."""
    shown = {mark for marks in map(_marks_of, columns) if len(marks) == 1 for mark in marks}
    if delimiter == ",":
        shown.discard(",")
    return shown or ({".", ","} if delimiter == ";" else set())


def _choose(column: _Column, file_marks: set[str], comma_expected: bool) -> _Choice:
    if not column.groups:
        return _Choice(open=True)
    spelling = column.fitting([s for s in column.allowed if s not in _HINTS])
    if not spelling:
        only_markers = all(known.MARKER in group.fits for group in column.groups)
        return _Choice(note=_why_text(column), open=only_markers)
    values = [group for group in column.groups if known.MARKER not in group.fits]
    if spelling in known.DAY_FIRST and column.fitting(known.MONTH_FIRST):
        return _Choice(note=_needs_date_format(values[0].example), open=True)
    marked = [group.example for group in values if re.search("[.,]", group.example)]
    if marked and len(_marks_of(column)) == 2:
        # Unless the file hints otherwise, 1.234 is what programs write: a fraction.
        marks = file_marks or ({"."} if column.fitting([known.REAL]) else {".", ","})
        if len(marks) > 1:
            note = f"stays text: {marked[0]!r} has two readings. Set decimal to '.' or ','."
            return _Choice(note=note, open=True)
        spelling = column.fitting(known.NUMBERS[min(marks)])
    elif marked and _marks_of(column) == {","} and not comma_expected:
        note = f"stays text: {marked[0]!r} may be a list. If it is a number, set decimal to ','."
        return _Choice(note=note)
    if markers := [group for group in column.groups if group not in values]:
        count = sum(group.count for group in markers)
        some = f"{count:,}" if column.complete else "some"
        note = f"has markers such as {markers[0].example!r} ({some}), read as missing values."
        return _Choice(spelling, note, markers=known.MARKERS)
    return _Choice(spelling)


def _needs_date_format(example: str) -> str:
    return (
        f"stays text: dates such as {example!r} have more than one reading. "
        "Set date_format, for example to %d/%m/%Y or %m/%d/%Y."
    )


def _why_text(column: _Column) -> str | None:
    """A note for a column that a user would expect to have another type."""
    commonest = column.groups[0]
    if column.fitting([known.LIKE_A_DATE]):
        return _needs_date_format(commonest.example)
    if known.LIKE_AN_AMOUNT in commonest.fits:
        return f"stays text: {commonest.example!r} is not a plain number."
    expected = commonest.fits - set(_HINTS)
    odd = [g for g in column.groups if not g.fits & expected and known.MARKER not in g.fits]
    if not expected or known.MARKER not in column.allowed or not odd:
        return None
    example = odd[0].example
    if example.isdigit() or (re.search(r"\d", example) and known.INTEGER in expected):  # codes
        return None
    return (
        f"stays text because of {example!r}. "
        "If that stands for a missing value, add it to null_values."
    )
