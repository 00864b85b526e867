"""A mining state, and its folder."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from sqlmine.core.model import Part
from sqlmine.core.saved_folders import FolderFormat, FolderManifest, PathLike, copy_in
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse, default_warehouse
from sqlmine.errors import InputError

FOLDER = FolderFormat("state", version=1, noun="mining state")


class Settings(Part):
    """What decides the counts, and so must be the same for every batch."""

    basket_types: list[str]
    item_type: str
    weighted: bool
    max_length: int | None
    exclude: list[str]


class Summary(Part):
    settings: Settings
    baskets: int = Field(ge=0)
    batches: int = Field(ge=0)
    bound: int = Field(ge=0)
    """No set that the state does not keep is in more baskets than this."""
    fingerprint: str = Field(pattern=r"^[0-9]+$")
    """Of all lines so far. See `fingerprint.sql`."""


class Manifest(FolderManifest):
    format: Literal["sqlmine-state"]
    state: Summary


@dataclass(frozen=True, repr=False)
class MiningState:
    """Counts from all batches so far. Pass it, or the folder it is saved in, as `state`."""

    summary: Summary
    packed: Table
    """See `pack.sql`."""

    def save(self, path: PathLike) -> None:
        """Save whole or not at all. It replaces only another mining state."""
        self.packed.warehouse.engine.require_open()
        FOLDER.save(path, self.packed, json.loads(self.summary.model_dump_json()))

    def __repr__(self) -> str:
        return f"<MiningState: {self.summary.baskets:,} baskets, {self.summary.batches:,} batches>"


def load(folder: Path, as_data_of: Warehouse | None = None) -> MiningState:
    if as_data_of is not None:
        raise InputError(f"{folder.name!r} is a mining state, not data. Pass it as state.")
    return open_state(folder, default_warehouse())


def open_state(folder: Path, warehouse: Warehouse) -> MiningState:
    manifest = FOLDER.manifest(folder, Manifest)
    packed, _ = copy_in(folder, manifest, warehouse)
    # The next state takes this one's place, so the folder is not protected as an input.
    return MiningState(manifest.state, Table(warehouse, replace(packed, inputs=frozenset())))
