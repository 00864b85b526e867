"""A cube as a folder: its cells in Parquet, and a JSON manifest that says what they are."""

import json
from pathlib import Path
from typing import Literal

from sqlmine.core.saved_folders import FolderFormat, FolderManifest, PathLike, copy_in
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse, default_warehouse
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.model import Cube
from sqlmine.errors import InputError

FOLDER = FolderFormat("cube", version=1, noun="cube")
MANIFEST, is_saved, check_path = FOLDER.marker, FOLDER.is_saved, FOLDER.check_path


class Manifest(FolderManifest):
    format: Literal["sqlmine-cube"]
    cube: Definition

    def check_stored_sql(self) -> None:
        self.cube.check_stored_sql()


def save(cube: Cube, path: PathLike) -> None:
    """Save whole or not at all."""
    cube.warehouse.engine.require_open()
    try:
        cube.definition.check_stored_sql()
    except InputError as error:
        raise InputError(f"Cannot save this cube. {error}") from error
    definition = json.loads(cube.definition.model_dump_json())
    FOLDER.save(path, Table(cube.warehouse, cube.cells), definition)


def load(folder: Path, warehouse: Warehouse | None = None) -> Cube:
    manifest = FOLDER.manifest(folder, Manifest)
    warehouse = warehouse or default_warehouse()
    cells, steps = copy_in(folder, manifest, warehouse)
    return Cube(warehouse, manifest.cube, cells, steps=steps)
