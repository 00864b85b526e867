"""Something saved as a folder: its rows in Parquet, and a JSON manifest that says what they are.

The manifest names the file of rows. So the whole is replaced in one step, with the manifest.
"""

import hashlib
import json
import os
import secrets
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from pydantic import Field, ValidationError

from sqlmine.core.model import Part
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements, Step
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse, default_warehouse
from sqlmine.core.writing import write_stream
from sqlmine.core.writing.destination import explained, staging_name
from sqlmine.core.writing.folders import move_file
from sqlmine.engines.base import FileWriter
from sqlmine.errors import InputError

PathLike = str | os.PathLike[str]


class FolderManifest(Part):
    """A subclass adds `format`, and the definition under the name of its kind."""

    version: int
    cells: str = Field(pattern=r"^cells-[0-9a-f]{16}\.parquet$")
    sha256: str
    """Of the definition and the rows together, since neither means anything without the other."""

    def check_stored_sql(self) -> None:
        """Refuse SQL in the definition that is not safe to run. By default there is none."""


_Manifest = TypeVar("_Manifest", bound=FolderManifest)


@dataclass(frozen=True)
class FolderFormat:
    kind: str
    version: int
    noun: str
    """What messages call it."""

    @property
    def marker(self) -> str:
        return f"sqlmine-{self.kind}.json"

    def is_saved(self, path: object) -> bool:
        return isinstance(path, str | os.PathLike) and os.path.isfile(  # noqa: PTH113 - never raises
            Path(path).expanduser() / self.marker
        )

    def is_other(self, target: Path) -> bool:
        """Whether something is there that must not be replaced."""
        is_taken = target.exists() and (not target.is_dir() or any(target.iterdir()))
        return is_taken and not self.is_saved(target)

    def check_path(self, path: PathLike) -> Path:
        """Where it would go. It replaces only another of its kind."""
        with explained(path):
            target = Path(path).expanduser().resolve()
            if self.is_other(target):
                raise InputError(
                    f"{str(path)!r} exists and is not a saved {self.noun}. Save to another name."
                )
            if self.is_saved(target) and not os.access(target / self.marker, os.W_OK):
                raise InputError(f"Cannot write {str(path)!r}: the {self.noun} is read-only.")
            trial = staging_name(target / self.marker if target.exists() else target)
            trial.touch(exist_ok=False)
            trial.unlink()
        return target

    def save(self, path: PathLike, rows: Table, definition: object) -> None:
        """Save whole or not at all."""
        target = self.check_path(path)
        with explained(path):
            if target.exists():
                self._fill(target, rows, definition)
                return
            staging = staging_name(target)
            try:
                staging.mkdir()
                self._fill(staging, rows, definition)
                staging.rename(target)
            finally:
                shutil.rmtree(staging, ignore_errors=True)

    def move(self, staging: Path, target: Path) -> None:
        """Put what was saved under a staging name in its place, whole or not at all."""
        if not self.is_saved(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                shutil.copymode(target, staging)
                target.rmdir()
            staging.rename(target)
            return
        earlier, [cells] = _cell_files(target), _cell_files(staging)
        shutil.copymode(earlier[0] if earlier else target / self.marker, cells)
        move_file(cells, target / cells.name)
        move_file(staging / self.marker, target / self.marker)
        for file in earlier:
            file.unlink()

    def manifest(self, folder: Path, shape: type[_Manifest]) -> _Manifest:
        """The manifest, if the folder is whole and of a version that this release reads."""
        try:
            text = (folder / self.marker).read_bytes()
            record = json.loads(text)
            version = record.get("version") if isinstance(record, dict) else None
            if type(version) is not int or version < 1:
                raise InputError("It is damaged: it has no version number.")
            if version > self.version:
                raise InputError(
                    f"It has format version {version}, and this release reads up to "
                    f"{self.version}. Upgrade sqlmine."
                )
            manifest = shape.model_validate_json(text)
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            raise InputError(f"It is damaged at {place!r}: {problem['msg']}.") from error
        except (ValueError, RecursionError) as error:
            raise InputError(f"It is damaged: {error}.") from error
        manifest.check_stored_sql()
        advice = f"Build the {self.noun} again."
        if not (folder / manifest.cells).is_file():
            raise InputError(f"It is damaged: {manifest.cells} is missing. {advice}")
        if _digest(record[self.kind], folder / manifest.cells) != manifest.sha256:
            raise InputError(f"It is damaged: it has changed since it was saved. {advice}")
        return manifest

    def _fill(self, folder: Path, rows: Table, definition: object) -> None:
        manifest, staging = folder / self.marker, staging_name(folder / self.marker)
        cells = folder / f"cells-{secrets.token_hex(8)}.parquet"
        earlier = _cell_files(folder)
        is_written = False
        try:
            for file in (cells, staging):
                file.touch(exist_ok=False)
                if manifest.exists():  # so that what is private stays private
                    shutil.copymode(earlier[0] if earlier and file == cells else manifest, file)
            with cells.open("wb") as stream:
                write_stream(rows, stream, "parquet")
            record: dict[str, object] = {"format": f"sqlmine-{self.kind}", "version": self.version}
            record |= {"cells": cells.name, "sha256": _digest(definition, cells)}
            record[self.kind] = definition
            staging.write_text(json.dumps(record, indent=2, ensure_ascii=False) + "\n", "utf-8")
            is_written = True
            staging.replace(manifest)
        finally:
            is_published = is_written and not staging.exists()
            for file in earlier if is_published else [cells, staging]:
                file.unlink(missing_ok=True)


def copy_in(
    folder: Path, manifest: FolderManifest, warehouse: Warehouse
) -> tuple[Relation, list[Step]]:
    """The rows are copied into the warehouse, so the folder may then change or go."""
    statements = Statements(warehouse.engine)
    if isinstance(warehouse.engine, FileWriter):
        rows = warehouse.read(folder / manifest.cells).relation
    else:  # a cluster need not see this machine's folders
        rows = statements.upload(default_warehouse().read(folder / manifest.cells).to_batches())
    copied = replace(statements.materialize(rows, "load"), inputs=frozenset([folder.resolve()]))
    return copied, statements.steps


def _cell_files(folder: Path) -> list[Path]:
    return list(folder.glob(f"cells-{'[0-9a-f]' * 16}.parquet"))


def _digest(definition: object, cells: Path) -> str:
    start = hashlib.sha256(json.dumps(definition, sort_keys=True).encode())
    with cells.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: start).hexdigest()
