"""One run of a job at a time, and patience with a database that another process holds."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sqlmine.core.writing.destination import explained
from sqlmine.errors import LockedError, RunError

T = TypeVar("T")

FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0


def job_key(job: Path) -> str:
    """Tells a job file from every other on this machine."""
    return hashlib.sha256(os.fsencode(job.resolve())).hexdigest()[:12]


def state_folder(job: Path) -> Path:
    """Holds a job's lock, and the list of what its current run has staged."""
    job = job.resolve()
    if elsewhere := os.environ.get("SQLMINE_STATE_DIR"):
        return Path(elsewhere, f"{job.name}-{job_key(job)}").absolute()
    return job.parent / ".sqlmine" / job.name


@contextmanager
def job_lock(job: Path) -> Iterator[None]:
    """Raises `RunError` if the job is running. The system frees the lock when a process dies."""
    from filelock import FileLock, Timeout

    folder = state_folder(job)
    lock = FileLock(folder / "lock")
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise RunError(
                f"The job {job.name!r} is already running. Wait for that run to end."
            ) from None
    try:
        yield
    finally:
        lock.release()


def retrying(
    action: Callable[[], T], seconds: float, on_wait: Callable[[str], object] | None = None
) -> T:
    """Call `action` until it raises no `LockedError`, for at most `seconds`.

    `on_wait` is given one line for the log, when the waiting starts.
    """
    deadline, pause = time.monotonic() + seconds, FIRST_PAUSE
    while True:
        try:
            return action()
        except LockedError as error:
            left = deadline - time.monotonic()
            if left <= 0:
                raise LockedError(f"Gave up after {seconds:g} s. {error}") from error
            if on_wait and pause == FIRST_PAUSE:
                on_wait(f"The database is locked. Waiting for up to {seconds:g} s.")
        time.sleep(min(pause, left))
        pause = min(pause * 2, LONGEST_PAUSE)
