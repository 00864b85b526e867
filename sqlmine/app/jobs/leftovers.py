"""A run notes where it stages before it does so. If it is killed, the next run clears up."""

import json
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlmine.core.writing.destination import explained, staging_name
from sqlmine.core.writing.folders import remove, restore
from sqlmine.engines.temporary import RUN_MARK
from sqlmine.errors import InputError

VERSION = 1


class Journal:
    """Paths are kept relative to the journal too, since the project's folder may move."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "staged.json"
        self.mark = secrets.token_hex(6)
        self._folders: list[str] = []
        self._swaps: list[tuple[str, str]] = []

    def staging(self, target: Path) -> Path:
        """A free name on the target's file system. No missing folder is made for it."""
        folder = next(parent for parent in target.parents if parent.is_dir())
        self.note(folder)
        return staging_name(folder / target.name)

    def aside(self, target: Path) -> Path:
        """A name for a folder to stand under while it is replaced."""
        old = self.staging(target)
        self._swaps += [(spelling, old.name) for spelling in self._spellings(target)]
        self._save()
        return old

    def note(self, folder: Path) -> None:
        if str(folder) not in self._folders:
            self._folders += self._spellings(folder)
            self._save()

    def clear(self, *, killed: bool) -> None:
        """Undo what the journal on disk lists. A living process frees its own spill folders."""
        if not self._file.exists():
            return
        try:
            record = json.loads(self._file.read_bytes())
        except ValueError:
            record = None
        if not isinstance(record, dict) or record.get("version") != VERSION:
            raise InputError(f"This release cannot read {str(self._file)!r}. Delete it.")
        mark, home = re.escape(record["mark"]), self._file.parent
        ours = re.compile(rf"\.{'?' * killed}sqlmine-{mark}-")
        # If the project was copied, the original may still be using what it staged.
        original = Path(record["journal"])
        is_copy = original.exists() and not original.samefile(self._file)
        theirs = {Path(name) for name in record["folders"] if is_copy and Path(name).is_absolute()}
        for target, old in record["swaps"]:
            if (home / target).parent.resolve() not in theirs:
                restore(home / target, (home / target).with_name(old))
        for folder in {(home / name).resolve() for name in record["folders"]} - theirs:
            for entry in list(folder.glob("*sqlmine-*")):
                if ours.match(entry.name):
                    remove(entry)
        self._file.unlink()

    def _spellings(self, path: Path) -> list[str]:
        same_drive = path.drive == self._file.drive
        return [str(path), *([os.path.relpath(path, self._file.parent)] if same_drive else [])]

    def _save(self) -> None:
        record: dict[str, object] = {"version": VERSION, "mark": self.mark}
        record |= {"journal": str(self._file), "folders": self._folders, "swaps": self._swaps}
        draft = self._file.with_suffix(".new")
        with explained(self._file), draft.open("w", encoding="utf-8") as file:
            json.dump(record, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._file)


@contextmanager
def journal_in(folder: Path) -> Iterator[Journal]:
    """Only for the holder of the job's lock."""
    journal = Journal(folder.resolve())
    with explained(folder):
        journal.clear(killed=True)
    journal.note(Path(tempfile.gettempdir()).resolve())
    token = RUN_MARK.set(journal.mark)
    try:
        yield journal
    finally:
        RUN_MARK.reset(token)
        with explained(folder):
            journal.clear(killed=False)
