"""Writes a page whole or not at all, and never over an input."""

import os
import shutil
from pathlib import Path

from sqlmine.core.table import Table
from sqlmine.core.writing.destination import explained, input_files, staging_name
from sqlmine.errors import InputError


def check_page_path(path: str | os.PathLike[str], data: Table) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page, so end its name in .html, unlike {str(path)!r}.")
    with explained(path):
        target = _real(path)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {str(path)!r}: it is a folder, a device or read-only.")
        trial = staging_name(target)
        trial.touch(exist_ok=False)
        trial.unlink()
    if target.exists() and any(map(target.samefile, input_files(data.relation.inputs))):
        raise InputError(f"{str(path)!r} is an input, which is never replaced. Write elsewhere.")


def write_page(path: str | os.PathLike[str], html: str) -> None:
    target = _real(path)
    staging = staging_name(target)
    try:
        with explained(path):
            staging.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, staging)
            staging.write_text(html, encoding="utf-8")
            staging.replace(target)
    finally:
        staging.unlink(missing_ok=True)


def _real(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))
