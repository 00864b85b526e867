"""Finds the table among the first and last rows of a file or sheet: titles, header and footer."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.core.columns import Name, refuse_repeats
from sqlmine.core.reading.options import ReadOptions
from sqlmine.errors import InputError

Row = Sequence[str]
"""Trimmed cells, of which the empty ones are ''."""

HEAD_ROWS = 200
TAIL_ROWS = 12
_VALUE = re.compile(r"[-+]?[.,]?\d[\d.,:/ -]*")
_YEAR = re.compile(r"(19|20)\d\d(-\d\d)?")
_TOTAL = re.compile(r"(grand )?(totals?|sum)\b:?", re.I)


@dataclass(frozen=True)
class Layout:
    start: int
    """How many rows come before the data."""
    names: list[str]
    """One for each column, '' where the header has none."""
    first_is_value: bool = False
    """The first column holds numbers or dates, so words there are not data."""

    def columns(self, empty: Sequence[int] = ()) -> list[tuple[int, Name]]:
        """Positions with distinct names, without the unnamed columns among `empty`."""
        own = {name.lower() for name in self.names}
        taken: set[str] = set()
        columns = []
        for i, given in enumerate(self.names):
            if given or i not in empty:
                name = base = given or f"column{i + 1}"
                repeat = 1
                while name.lower() in taken or (name != given and name.lower() in own):
                    repeat += 1
                    name = f"{base}_{repeat}"
                taken.add(name.lower())
                columns.append((i, Name(name)))
        return columns


def extent(row: Row) -> int:
    """The number of cells up to the last one that is filled."""
    return max((i + 1 for i, cell in enumerate(row) if cell), default=0)


def find_layout(rows: Sequence[Row], options: ReadOptions, label: str, notes: list[str]) -> Layout:
    filled = [i for i, row in enumerate(rows) if any(row)]
    if not filled:
        if not options.names:
            raise InputError(f"{label} is empty: it has no header and no rows.")
        return Layout(len(rows), options.names)
    first = filled[0]
    if options.skip is None and options.header is not False:
        first = _below_titles(rows, filled)
        if first != filled[0]:
            title = next(filter(None, rows[filled[0]]))
            notes.append(
                f"{label}: left out the lines above the header, from {title!r}. Set skip to decide."
            )
    top, body = rows[first], [row for row in rows[first + 1 :] if any(row)]
    has_header = options.header
    if has_header is None:
        has_header = _heads(top, body) if options.names else True
        if has_header and _is_data(top, body):
            raise InputError(
                f"The first row of {label} looks like data ({', '.join(top[:4])}). Set header to "
                "false if it is, or to true if these are names. For a basket per line, set lines."
            )
    names = [" ".join(cell.split("\n")) if has_header else "" for cell in top]
    if options.names:
        if not extent(top) <= len(options.names) <= len(top):
            raise InputError(f"names has {len(options.names)}, but {label} has {len(top)} columns.")
        refuse_repeats(options.names, "Give each column its own name.")
        names = options.names + [""] * (len(top) - len(options.names))
    return Layout(first + has_header, names, 0 in _value_columns(body))


def footer_rows(
    rows: Sequence[Row], layout: Layout, options: ReadOptions, label: str, notes: list[str]
) -> int:
    """How many of the last rows are not data. Blank ones at the very end never are."""
    end = _filled_end(rows, len(rows))
    if options.footer is not None or len(layout.names) == 1:
        return len(rows) - max(end - (options.footer or 0), 0)
    last = end
    while end > 1 and _is_footer(rows, end - 1, layout, label):
        end = _filled_end(rows, end - 1)
    if end < last:
        text = next(cell for row in rows[end:] for cell in row if cell)
        notes.append(f"{label}: left out the footer, from {text!r}. Set footer to decide.")
    return len(rows) - end


def _filled_end(rows: Sequence[Row], end: int) -> int:
    while end and not any(rows[end - 1]):
        end -= 1
    return end


def _is_footer(rows: Sequence[Row], at: int, layout: Layout, label: str) -> bool:
    row = rows[at]
    words, *others = filter(None, row)
    if _TOTAL.fullmatch(words) and all(map(_VALUE.fullmatch, others)):
        if any(words in other for other in rows[:at]):
            return False
        if (layout.first_is_value and row[0] == words) or not any(rows[at - 1]):
            return True
        raise InputError(
            f"{label} ends with a {words!r} row. Set footer to the number of lines to leave out, "
            "or to 0 if it is data."
        )
    if extent(row) > 1 or _VALUE.fullmatch(words):
        return False
    above = next((other for other in reversed(rows[:at]) if extent(other) != 1), None)
    return (layout.first_is_value and " " in words) or (above is not None and not any(above))


def _below_titles(rows: Sequence[Row], filled: list[int]) -> int:
    """The first row as wide as the table, if it is plainly a header. Otherwise the first row."""
    usual = Counter(extent(rows[i]) for i in reversed(filled)).most_common(1)[0][0]
    at = next(i for i in filled if extent(rows[i]) >= usual)
    above = [rows[i] for i in filled if i < at]
    if not above or any(map(_VALUE.fullmatch, rows[at])):
        return filled[0]
    lone = all(extent(row) == 1 for row in above) and len(rows[at]) == usual > 2
    padded = lone and all(extent(rows[i]) == usual for i in filled if i >= at)
    return at if padded or not any(rows[at - 1]) or _heads(rows[at], rows[at + 1 :]) else filled[0]


def _value_columns(body: Sequence[Row]) -> list[int]:
    """The columns that hold mostly numbers or dates."""
    balance: Counter[int] = Counter()
    for row in body[:30]:
        for i, cell in enumerate(row):
            if cell:
                balance[i] += 1 if _VALUE.fullmatch(cell) else -1
    return [i for i in balance if balance[i] > 0]


def _over_values(top: Row, body: Sequence[Row]) -> list[str]:
    return [top[i] for i in _value_columns(body) if i < len(top) and top[i]]


def _heads(top: Row, body: Sequence[Row]) -> bool:
    cells = _over_values(top, body)
    return bool(cells) and not any(map(_VALUE.fullmatch, cells))


def _is_data(top: Row, body: Sequence[Row]) -> bool:
    cells = [cell for cell in _over_values(top, body) if re.search(r"\w", cell)]
    years = len(cells) > 1 and all(map(_YEAR.fullmatch, cells))
    return bool(cells) and all(map(_VALUE.fullmatch, cells)) and not years
