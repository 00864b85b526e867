"""A job's outputs are staged out of sight, and published once every step has succeeded."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from sqlmine.app.jobs.leftovers import journal_in
from sqlmine.app.jobs.locks import job_key, job_lock, retrying, state_folder
from sqlmine.app.jobs.ownership import Owner
from sqlmine.app.jobs.targets import (
    FOLDERS,
    FileKind,
    Target,
    check_file,
    check_target,
    refuse_input,
    resolved,
)
from sqlmine.app.signals import STOP_SIGNALS
from sqlmine.core.table import Table
from sqlmine.core.writing import prepare, write_file
from sqlmine.core.writing.destination import explained, output_format
from sqlmine.core.writing.folders import move_file, swap_folder
from sqlmine.core.writing.partitions import with_partition, without_partition
from sqlmine.describe.cubes.model import Cube
from sqlmine.engines.base import FileWriter
from sqlmine.engines.duckdb_tables import STAGED, Tables, transaction
from sqlmine.errors import InputError, LockedError, RunError
from sqlmine.patterns.updates.state import MiningState

__all__ = ["Publication", "Target", "check_file", "check_target"]


class Publication:
    """One run's outputs. Leaving the block without `publish` changes none of them.

    Entering takes the job's lock (`RunError` if it is running) and clears what a killed run left.
    Connect inside the block, so that the spill folder is cleared too::

        with Publication(job, wait=60, on_wait=log) as outputs:
            with retrying(lambda: connect(source), 60, log) as warehouse:
                outputs.protect(data.relation.inputs)  # for all that any step reads
                outputs.stage_table(result, Target(folder / "rules.parquet"))
                outputs.stage_model(result.model, folder / "model.json")
                chart.save(outputs.stage_file(folder / "rules.png"))
                outputs.publish()
            outputs.write_last(folder / "record.json", text)

    `wait` is the seconds for which a locked output database is tried again.
    """

    def __init__(
        self,
        job: Path,
        *,
        wait: float = 0,
        on_wait: Callable[[str], object] | None = None,
        memory_limit: str | None = None,
    ) -> None:
        self.is_published = False
        """True once every output is new, even if a stop that had to wait is then raised."""
        self._job = job.resolve()
        self._wait, self._on_wait, self._memory_limit = wait, on_wait, memory_limit
        self._inputs = {self._job}
        self._places: list[Path] = []
        self._tables: dict[Path, list[tuple[Target, Path]]] = {}
        self._checks: list[Callable[[], object]] = []
        self._uploads: list[Callable[[], None]] = []
        self._moves: list[tuple[Path | str, Callable[[], None]]] = []
        self._last_moves: list[tuple[Path | str, Callable[[], None]]] = []

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(job_lock(self._job))
            self._journal = stack.enter_context(journal_in(state_folder(self._job)))
            self._end = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with _stops_deferred():
            self._end.close()

    def protect(self, inputs: Iterable[Path]) -> None:
        """Name what a step reads: `Table.relation.inputs`, or a model's file. None is replaced."""
        self._inputs.update(inputs)

    def stage_table(self, rows: Table, target: Target) -> None:
        """Write the rows now, under a hidden name."""
        self.protect(rows.relation.inputs)
        spark = not isinstance(rows.warehouse.engine, FileWriter)
        check = partial(check_target, self._job, target, inputs=self._inputs, spark=spark)
        place = retrying(check, self._wait, self._on_wait)
        if place is None:
            self._stage_on_cluster(rows, target)
            return
        assert target.path is not None
        self._claim(place)
        if target.table is not None:
            file = resolved(target.path)
            staging = self._private_folder(file) / "rows"
            with explained(file):
                write_file(with_partition(rows, target.partition), staging, "duckdb", STAGED)
            self._tables.setdefault(file, []).append((target, staging))
            return
        file_format = "parquet" if target.partition else output_format(Path(target.path), None)
        if spark and file_format == "parquet" and not target.partition:
            from sqlmine.core.writing.cluster import write_folder

            staging, aside = self._journal.staging(place), self._journal.aside(place)
            with explained(place):
                write_folder(rows, staging, place)
            self._moves.append((place, partial(swap_folder, staging, place, aside)))
            return
        staging = self._private_folder(place) / "rows"
        with explained(place):
            rows = without_partition(rows, target.partition)
            write_file(rows, staging, file_format, escape_formulas=target.escape_formulas)
        self._moves.append((place, partial(move_file, staging, place)))

    def stage_model(self, model: Any, path: Path) -> None:
        """Save a model, a cube or a mining state now, under a hidden name."""
        kind: FileKind = "cube" if isinstance(model, Cube) else "model"
        if isinstance(model, MiningState):
            kind = "state"
        place = check_file(self._job, path, kind, inputs=self._inputs)
        self._claim(place)
        staging = self._private_folder(place) / "model"
        model.save(staging)
        move = FOLDERS[kind].move if kind in FOLDERS else move_file
        # A state moves last: until it has, the same batch can be run again.
        moves = self._last_moves if kind == "state" else self._moves
        moves.append((place, partial(move, staging, place)))

    def stage_file(self, path: Path) -> Path:
        """Where to write any other file, before `publish`. The name ends as `path` does."""
        place = check_file(self._job, path, inputs=self._inputs)
        self._claim(place)
        staging = self._private_folder(place) / path.name
        self._checks.append(staging.stat)
        self._moves.append((place, partial(move_file, staging, place)))
        return staging

    def publish(self) -> None:
        """Put all that was staged in place. A Spark warehouse must still be open."""
        for place in self._places:
            refuse_input(place, self._inputs)
        for check in self._checks:
            check()
        try:
            retrying(self._publish, self._wait, self._on_wait)
        except RunError as error:
            if not self.is_published:
                raise
            cause = str(error).rpartition("Original error: ")[2]
            raise RunError(
                "Every output is published, but new rows are still in a database's .wal file. "
                f"Keep that file, and free some disk space. {cause}"
            ) from error

    def write_last(self, path: Path, text: str) -> None:
        """Write the run's record at once and whole, whether or not `publish` was called."""
        place = check_file(self._job, path, inputs=self._inputs)
        self._claim(place)
        staging = self._journal.staging(place)
        with explained(path):
            staging.write_text(text, encoding="utf-8")
            move_file(staging, place)

    def _publish(self) -> None:
        """All that is slow or may well fail comes before the first change that anyone can see."""
        with ExitStack() as deferred, ExitStack() as databases:
            commits, new_files = [], []
            for file, staged in self._tables.items():
                written = file if file.exists() else self._private_folder(file) / "database"
                with ExitStack() as stack:
                    tables = stack.enter_context(transaction(written, self._memory_limit))
                    self._fill(tables, file, staged)
                    if written == file:
                        commits.append(tables.commit)
                        databases.push(stack.pop_all())
                    else:
                        tables.commit()
                        new_files.append((written, file))
            while self._uploads:
                self._uploads.pop()()
            deferred.enter_context(_stops_deferred())
            for written, file in new_files:
                _create(written, file)
            for commit in commits:
                commit()
            while moves := self._moves or self._last_moves:
                place, move = moves.pop(0)
                with explained(place):
                    move()
            self._tables.clear()
            self.is_published = True

    def _fill(self, tables: Tables, file: Path, staged: list[tuple[Target, Path]]) -> None:
        owner = Owner(self._job, file.parent)
        for target, staging in staged:
            assert target.table
            slot, comment = tables.find(target.table)
            if slot.taken:  # looked at again, now that nobody else can change it
                owner.check(target.table, comment, target.partition)
            tables.fill(slot, staging, owner.mark(target.partition), target.partition)

    def _stage_on_cluster(self, rows: Table, target: Target) -> None:
        if target.path is not None:
            self._uploads.append(prepare(rows, target.path, table=target.table))
            return
        from sqlmine.core.writing.catalog import StagedTable

        assert target.table
        owner, name, keys = Owner(self._job), target.table, target.partition
        staged = StagedTable(rows.warehouse, name, job_key(self._job))
        self._claim(Path("catalog:", staged.name.lower()))
        self._end.callback(staged.clear_quietly)
        check = partial(staged.check, self._inputs, lambda mark: owner.check(name, mark, keys))
        staged.clear()
        check()
        staged.write(with_partition(rows, keys), keys, owner.mark(keys))
        self._checks.append(check)
        self._moves.append((name, staged.publish))

    def _claim(self, place: Path) -> None:
        if any(place.is_relative_to(p) or p.is_relative_to(place) for p in self._places):
            raise InputError(f"Two outputs of this job go to {str(place)!r}. Name another.")
        self._places.append(place)

    def _private_folder(self, place: Path) -> Path:
        folder = self._journal.staging(place)
        with explained(place):
            folder.mkdir(mode=0o700)
        return folder


def _create(staging: Path, file: Path) -> None:
    """Unlike a rename, a link fails if another job has just made this database."""
    with explained(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # not every file system has links
            os.link(staging, file)
            return
        if file.exists():
            raise LockedError(f"Another process has just made {str(file)!r}.")
        staging.rename(file)


@contextmanager
def _stops_deferred() -> Iterator[None]:
    """Ctrl-C and SIGTERM take effect when the block ends."""
    received: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [
        number for number in STOP_SIGNALS if is_main and signal.getsignal(number) is not None
    ]
    before = {n: signal.signal(n, lambda number, _: received.append(number)) for n in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
