"""A cube as a folder: its cells in Parquet, and a JSON manifest that says what they are.

The manifest names the file of cells. So a cube is replaced in one step, by replacing the manifest.
"""

import hashlib
import json
import os
import secrets
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from sqlmine.core.model import Part
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse, default_warehouse
from sqlmine.core.writing import write_stream
from sqlmine.core.writing.destination import explained, staging_name
from sqlmine.core.writing.folders import move_file
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.model import Cube
from sqlmine.engines.base import FileWriter
from sqlmine.errors import InputError

MANIFEST = "sqlmine-cube.json"
FORMAT, VERSION = "sqlmine-cube", 1

PathLike = str | os.PathLike[str]


class Manifest(Part):
    format: Literal["sqlmine-cube"]
    version: int
    cells: str = Field(pattern=r"^cells-[0-9a-f]{16}\.parquet$")
    sha256: str
    """Of the definition and the cells together, since neither means anything without the other."""
    cube: Definition


def is_saved(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and os.path.isfile(  # noqa: PTH113 - never raises
        Path(path).expanduser() / MANIFEST
    )


def check_path(path: PathLike) -> Path:
    """Where a cube would go. It replaces only another cube."""
    with explained(path):
        target = Path(path).expanduser().resolve()
        is_taken = target.exists() and (not target.is_dir() or any(target.iterdir()))
        if is_taken and not is_saved(target):
            raise InputError(f"{str(path)!r} exists and is not a saved cube. Save to another name.")
        if is_taken and not os.access(target / MANIFEST, os.W_OK):
            raise InputError(f"Cannot write {str(path)!r}: the cube is read-only.")
        trial = staging_name(target / MANIFEST if target.exists() else target)
        trial.touch(exist_ok=False)
        trial.unlink()
    return target


def save(cube: Cube, path: PathLike) -> None:
    """Save whole or not at all."""
    cube.warehouse.engine.require_open()
    target = check_path(path)
    try:
        cube.definition.check_stored_sql()
    except InputError as error:
        raise InputError(f"Cannot save this cube. {error}") from error
    with explained(path):
        if target.exists():
            _fill(target, cube)
            return
        staging = staging_name(target)
        try:
            staging.mkdir()
            _fill(staging, cube)
            staging.rename(target)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def move(staging: Path, target: Path) -> None:
    """Put a cube that was saved under a staging name in its place, whole or not at all."""
    if not is_saved(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            shutil.copymode(target, staging)
            target.rmdir()
        staging.rename(target)
        return
    earlier, [cells] = _cell_files(target), _cell_files(staging)
    shutil.copymode(earlier[0] if earlier else target / MANIFEST, cells)
    move_file(cells, target / cells.name)
    move_file(staging / MANIFEST, target / MANIFEST)
    for file in earlier:
        file.unlink()


def load(folder: Path, warehouse: Warehouse | None = None) -> Cube:
    """The cells are copied into the warehouse, so the folder may then change or go."""
    manifest = _manifest(folder)
    warehouse = warehouse or default_warehouse()
    statements = Statements(warehouse.engine)
    if isinstance(warehouse.engine, FileWriter):
        rows = warehouse.read(folder / manifest.cells).relation
    else:  # a cluster need not see this machine's folders
        rows = statements.upload(default_warehouse().read(folder / manifest.cells).to_batches())
    cells = replace(statements.materialize(rows, "load"), inputs=frozenset([folder.resolve()]))
    return Cube(warehouse, manifest.cube, cells, steps=statements.steps)


def _fill(folder: Path, cube: Cube) -> None:
    manifest, staging = folder / MANIFEST, staging_name(folder / MANIFEST)
    cells = folder / f"cells-{secrets.token_hex(8)}.parquet"
    earlier = _cell_files(folder)
    definition = json.loads(cube.definition.model_dump_json())
    is_written = False
    try:
        for file in (cells, staging):
            file.touch(exist_ok=False)
            if manifest.exists():  # so that a private cube stays private
                shutil.copymode(earlier[0] if earlier and file == cells else manifest, file)
        with cells.open("wb") as stream:
            write_stream(Table(cube.warehouse, cube.cells), stream, "parquet")
        record = {"format": FORMAT, "version": VERSION, "cells": cells.name}
        record |= {"sha256": _digest(definition, cells), "cube": definition}
        staging.write_text(json.dumps(record, indent=2, ensure_ascii=False) + "\n", "utf-8")
        is_written = True
        staging.replace(manifest)
    finally:
        is_published = is_written and not staging.exists()
        for file in earlier if is_published else [cells, staging]:
            file.unlink(missing_ok=True)


def _cell_files(folder: Path) -> list[Path]:
    return list(folder.glob(f"cells-{'[0-9a-f]' * 16}.parquet"))


def _manifest(folder: Path) -> Manifest:
    try:
        text = (folder / MANIFEST).read_bytes()
        record = json.loads(text)
        version = record.get("version") if isinstance(record, dict) else None
        if type(version) is not int or version < 1:
            raise InputError("It is damaged: it has no version number.")
        if version > VERSION:
            raise InputError(
                f"It has format version {version}, and this release reads up to {VERSION}. "
                "Upgrade sqlmine."
            )
        manifest = Manifest.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise InputError(f"It is damaged at {place!r}: {problem['msg']}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is damaged: {error}.") from error
    manifest.cube.check_stored_sql()
    if not (folder / manifest.cells).is_file():
        raise InputError(f"It is damaged: {manifest.cells} is missing. Build the cube again.")
    if _digest(record["cube"], folder / manifest.cells) != manifest.sha256:
        raise InputError("It is damaged: it has changed since it was saved. Build the cube again.")
    return manifest


def _digest(definition: object, cells: Path) -> str:
    start = hashlib.sha256(json.dumps(definition, sort_keys=True).encode())
    with cells.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: start).hexdigest()
