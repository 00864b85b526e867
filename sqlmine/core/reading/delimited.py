"""CSV and its kin. Python looks at the two ends of a file, and the engine parses it."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from sqlmine.core.reading.files import uncompressed
from sqlmine.core.reading.layout import HEAD_ROWS, TAIL_ROWS, find_layout, footer_rows
from sqlmine.core.reading.options import ReadOptions
from sqlmine.core.reading.text import chunks, last_lines, skip_lines
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.errors import InputError

DELIMITERS = "\t;|,"
"""The likelier one first, should two split a file equally well: commas also occur in values."""

_ONLY_SPACES = re.compile(r"\n([ \t]+)(?=\n)")


@dataclass(frozen=True)
class Delimited:
    """One file's trimmed cells, as a lazy scan of its copy."""

    cells: Relation
    delimiter: str
    file: Path
    copy: Path
    lines_above: int

    def explain(self, error: InputError) -> InputError | None:
        """The engine's complaint about this file, in the user's terms."""
        cause = str(error.__cause__)
        line = re.search(r"CSV Error on Line: (\d+)", cause)
        if not line or f"file = {self.copy}\n" not in cause:
            return None
        where = f"Line {int(line[1]) + self.lines_above} of {self.file.name}"
        if widths := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", cause):
            amount = "more" if int(widths[2]) > int(widths[1]) else "fewer"
            return InputError(
                f"{where} has {amount} values than the {widths[1]} of the first row. If each line "
                "is a basket, set lines. Otherwise mend the line, or set delimiter, skip or footer."
            )
        if "unterminated quote" in cause:
            return InputError(
                f'{where} has a quote that does not close its value. Inside quotes, write "" for ".'
            )
        return InputError(f"{where} cannot be read: a row may be at most 2 MB long.")


def open_text(file: Path, options: ReadOptions) -> tuple[str, Iterator[str], str | None, int]:
    """The first piece of text, the rest, any stated delimiter, and the lines that were skipped."""
    pieces = skip_lines(chunks(file, options.encoding), options.skip or 0)
    head = next(pieces, "")
    if stated := re.match(r'"?sep=(.)"?[,;\t]*\n', head, re.I):
        head = head[stated.end() :]
    delimiter = options.delimiter or (stated[1] if stated else None)
    return head, pieces, delimiter, (options.skip or 0) + bool(stated)


def read_delimited(
    statements: Statements, file: Path, copy: Path, options: ReadOptions, notes: list[str]
) -> Delimited:
    head, rest, delimiter, skipped = open_text(file, options)
    delimiter = delimiter or _delimiter(head, file, options)
    records = list(islice(_records(head, delimiter), HEAD_ROWS))
    rows = [row for row, _ in records]
    layout = find_layout(rows, options, file.name, notes)
    above = records[layout.start - 1][1] if layout.start else 0
    with copy.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(_without_space_lines(skip_lines(chain([head], rest), above)))

    tail = last_lines(copy, TAIL_ROWS + (options.footer or 0))
    tail = tail[-(TAIL_ROWS + (options.footer or 0)) :]
    # A line is a row only where no quoted value spans lines.
    if options.footer is not None or not any(line.count('"') % 2 for line in tail):
        ends = [next(_records(line, delimiter), ([""], 0))[0] for line in tail]
        footer = tail[len(tail) - footer_rows(ends, layout, options, file.name, notes) :]
        os.truncate(copy, copy.stat().st_size - len("".join(footer).encode()))

    width = len(layout.names)
    raw = statements.query(
        "core/reading/delimited", file=str(copy), delimiter=delimiter, width=width
    )
    # An unnamed column, as after a delimiter that ends each line, goes if all of it is empty.
    body = rows[layout.start :]
    empty = [
        i for i in range(width) if not (layout.names[i] or any(any(r[i : i + 1]) for r in body))
    ]
    scan = Delimited(raw, delimiter, file, copy, skipped + above)
    if empty:
        with explained([scan]):
            [empty] = statements.row("core/reading/empty", rows=raw, positions=empty).values()
    names = layout.columns(empty)
    return replace(
        scan, cells=statements.query("core/reading/cells", rows=raw, width=width, names=names)
    )


@contextmanager
def explained(scans: list[Delimited]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        for scan in scans:
            if clearer := scan.explain(error):
                raise clearer from error
        raise


def _without_space_lines(pieces: Iterator[str]) -> Iterator[str]:
    """Empty each line of nothing but spaces, unless it is inside a quoted value."""
    quotes = 0
    for piece in pieces:
        start = 0
        for match in _ONLY_SPACES.finditer("\n" + piece):
            quotes += piece.count('"', start, match.start())
            yield piece[start : match.start()] + (match[1] if quotes % 2 else "")
            start = match.end() - 1
        quotes += piece.count('"', start)
        yield piece[start:]


def _records(text: str, delimiter: str) -> Iterator[tuple[list[str], int]]:
    """Rows of trimmed cells, each with the number of its last line."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ")
    try:
        for row in reader:
            yield [cell.strip() for cell in row], reader.line_num
    except csv.Error:  # a very long value: the rows so far must do, and the engine judges the rest
        return


def _delimiter(head: str, file: Path, options: ReadOptions) -> str:
    """The one that splits the most rows into the same number of cells."""

    def agreement(delimiter: str) -> int:
        if delimiter not in head:
            return 0
        rows = [row for row, _ in islice(_records(head, delimiter), HEAD_ROWS) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # A rare character that most rows lack is part of a value.
        if (
            delimiter != ","
            and widths.total() * 2 < len(rows)
            and (len(rows) > TAIL_ROWS or widths.total() < 2)
        ):
            return 0
        return max(widths.values(), default=0)

    top = head.partition("\n")[0]
    scores = {
        mark: agreement(mark) for mark in DELIMITERS if mark != options.decimal or mark in top
    }
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    suffix = uncompressed(file).suffix.lower()
    if suffix != ".csv" and re.match(r"\d+ +\d[\d ]*\n", head):
        raise InputError(
            f"{file.name} holds numbers with spaces between them. "
            "If each line is a basket, set lines. Otherwise set delimiter to 'space'."
        )
    return "\t" if suffix == ".tsv" or options.decimal == "," else ","
