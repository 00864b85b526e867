"""Which files a path stands for, and what format they are in."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from sqlmine.errors import InputError

_FORMATS = {
    **dict.fromkeys([".parquet", ".pq"], "Parquet"),
    **dict.fromkeys([".csv", ".tsv", ".tab", ".txt", ".data", ".dat"], "text"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "JSON"),
    **dict.fromkeys([".xlsx", ".xlsm"], "Excel"),
}
_MARKERS = ("_", ".", "~$")  # _SUCCESS, .crc files, and Excel's lock files
_WILDCARD = re.compile(r"[*?[]")


@dataclass(frozen=True)
class Source:
    """The files of one table. `root` is the folder below which `key=value` names a partition."""

    root: Path
    files: list[Path]

    def partition(self, file: Path) -> dict[str, str | None]:
        pairs = (part.partition("=") for part in file.parent.relative_to(self.root).parts)
        return {
            unquote(key): None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
            for key, equals, value in pairs
            if key and equals
        }


def uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def file_format(path: Path) -> str | None:
    return _FORMATS.get(uncompressed(path).suffix.lower(), "text" if path.suffix == ".gz" else None)


def is_data_file(path: str | os.PathLike[str]) -> bool:
    """Whether the suffix is one that `read` knows."""
    return file_format(Path(path)) is not None


def folder_tables(folder: str | os.PathLike[str]) -> dict[str, Path]:
    """Each data file, and each subfolder of data files, by its table name.

    Files that share a stem keep their suffixes. A partitioned folder is itself one table.
    """
    folder = Path(folder)
    entries = [entry for entry in sorted(folder.iterdir()) if any(_data_files(entry))]
    if entries and all(entry.is_dir() and "=" in entry.name for entry in entries):
        return {folder.resolve().name: folder}
    stems = {entry: entry.name if entry.is_dir() else uncompressed(entry).stem for entry in entries}
    uses = Counter(stem.casefold() for stem in stems.values())
    uses.update(entry.name.casefold() for entry in entries if entry.is_file())
    return {stems[e] if uses[stems[e].casefold()] == 1 else e.name: e for e in entries}


def find(given: str | os.PathLike[str]) -> Source:
    """A name that exists is never taken as a glob."""
    path = Path(os.path.abspath(Path(given).expanduser()))  # noqa: PTH100 (a link keeps its suffix)
    if path.is_dir():
        root, entries = path, list(path.iterdir())
    elif path.exists():
        return Source(path.parent, [path])
    elif _WILDCARD.search(str(given)):
        root = next(parent for parent in path.parents if parent.is_dir())
        matches = glob.glob(str(path.relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207
        entries = [root / match for match in matches if not any(map(_is_marker, Path(match).parts))]
    else:
        raise InputError(f"No file or folder {str(given)!r}.")
    files = sorted({file for entry in entries for file in _data_files(entry)})
    if not files:
        raise InputError(f"No data files in {str(given)!r}. Known suffixes: {' '.join(_FORMATS)}.")
    return Source(root, files)


def _is_marker(name: str) -> bool:
    return name.startswith(_MARKERS) and (name.startswith(".") or "=" not in name)


def _data_files(entry: Path) -> Iterator[Path]:
    if _is_marker(entry.name):
        return
    if entry.is_dir():
        for child in entry.iterdir():
            yield from _data_files(child)
    elif is_data_file(entry):
        yield entry
