"""Text with one basket to a line: ragged CSV, or the space-separated numbers of FIMI files."""

import os
import re
from itertools import chain
from pathlib import Path

from sqlmine.core.reading.conversion import convert
from sqlmine.core.reading.delimited import DELIMITERS, open_text
from sqlmine.core.reading.files import uncompressed
from sqlmine.core.reading.options import ReadOptions
from sqlmine.core.reading.spellings import INTEGER
from sqlmine.core.reading.text import last_lines, skip_lines
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.errors import InputError


def read_lines(
    statements: Statements, files: list[Path], copy: Path, options: ReadOptions, notes: list[str]
) -> Relation:
    delimiters = set()
    for file in files:
        head, rest, delimiter, _ = open_text(file, options)
        delimiters.add(delimiter or _delimiter(head, file))
        with copy.open("a", encoding="utf-8", newline="") as stream:
            start = stream.tell()
            stream.writelines(skip_lines(chain([head], rest), int(bool(options.header))))
        if options.footer:
            footer = "".join(last_lines(copy, options.footer)[-options.footer :])
            os.truncate(copy, max(copy.stat().st_size - len(footer.encode()), start))
    delimiter, *others = sorted(filter(None, delimiters)) or [","]
    if others:
        raise InputError("The files separate their items in different ways. Set delimiter.")

    mark = rf"\x{{{ord(delimiter):x}}}"
    item = rf'(?: *("(?:[^"]|"")*"|[^" {mark}][^{mark}]*|) *)'
    rows = statements.query(
        "core/reading/lines",
        file=str(copy),
        delimiter=delimiter,
        spaced=delimiter == " ",
        item_pattern=item + mark,
        line_pattern=f"{item}({mark}{item})*",
        missing=["", *options.null_values],
    )
    return convert(statements, rows, {"basket": None, "item": [INTEGER]}, options, notes)


def _delimiter(head: str, file: Path) -> str | None:
    """The one that most lines hold, or None if each line is a single item."""
    lines = re.sub(r'"[^"\n]*"', "", head).split("\n")[:1000]
    if re.fullmatch(r"[\d \t\n]*", head) and re.search(r"\d +\d", head):
        return " "
    uses = {mark: sum(mark in line for line in lines) for mark in DELIMITERS}
    if any(uses.values()):
        return max(uses, key=uses.__getitem__)
    suffix = uncompressed(file).suffix.lower()
    if suffix in (".csv", ".tsv") or not any(" " in line.strip() for line in lines):
        return " " if suffix == ".dat" else None
    if suffix != ".dat":
        raise InputError(
            f"Spaces in {file.name} may separate items or be part of their names. "
            "Set delimiter to 'space' or to ','."
        )
    return " "
