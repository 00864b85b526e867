"""Writes a page whole or not at all, and never over an input."""

import os
from pathlib import Path

from sqlmine.core.table import Table
from sqlmine.core.writing.destination import (
    writable,
    write_whole,
)
from sqlmine.errors import InputError


def check_page_path(path: str | os.PathLike[str], data: Table) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page, so end its name in .html, unlike {str(path)!r}.")
    writable(path, data.relation.inputs)


def write_page(path: str | os.PathLike[str], html: str) -> None:
    write_whole(writable(path), html.encode())
