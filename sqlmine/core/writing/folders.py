"""Puts a staged file or folder in its place."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

from sqlmine.errors import InputError

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def move_file(staging: Path, target: Path) -> None:
    """The target keeps its permissions. Missing folders are made."""
    with staging.open("r+b") as file:
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, staging)
    target.parent.mkdir(parents=True, exist_ok=True)
    staging.replace(target)


def swap_folder(staging: Path, target: Path, aside: Path) -> None:
    """Where the system cannot swap in one step, the old folder stands `aside` for a moment."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        if target.exists():
            mode = target.stat().st_mode & 0o777
            staging.chmod(mode | (mode & 0o444) >> 2)  # whoever could read may enter
            if _exchange(staging, target):
                return
            target.rename(aside)
        staging.rename(target)
    finally:
        restore(target, aside)
        remove(staging)
        remove(aside)


def restore(target: Path, aside: Path) -> None:
    """Undo a swap that was cut short."""
    if aside.exists() and not target.exists():
        aside.rename(target)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def check_parquet_folder(target: Path, shown: str) -> None:
    """Fail unless this is a file, or a folder that holds only what Spark writes."""
    if target.is_file():
        return
    written = ("part-*.parquet", ".part-*.crc", "_SUCCESS", "._SUCCESS.crc")
    for entry in target.iterdir():
        if not (entry.is_file() and any(map(entry.match, written))):
            raise InputError(
                f"Cannot replace the folder {shown!r}: it holds {entry.name!r}, "
                "which is no part of a Parquet output. Write elsewhere."
            )


def _exchange(one: Path, other: Path) -> bool:
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return bool(
        rename and rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE) == 0
    )
