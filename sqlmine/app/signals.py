"""Ctrl-C and its kin stop the work at once, and unwind so that scratch and partial files go."""

from __future__ import annotations

import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmine.engines.base import Engine

STOP_SIGNALS = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def stop_signals() -> Iterator[list[int]]:
    """Raise `KeyboardInterrupt` for each request to stop. Gives the signals received so far."""
    received: list[int] = []

    def stop(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    heeded = [n for n in STOP_SIGNALS if signal.getsignal(n) != signal.SIG_IGN]  # as under nohup
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def interruptible(engine: Engine) -> Iterator[None]:
    """Pass signals on to the running statement.

    Python handles a signal only on the main thread, which DuckDB can keep for a whole task.
    """
    signalled, listening = socket.socketpair()
    signalled.setblocking(False)

    def watch() -> None:
        while number := listening.recv(1):
            if number[0] in STOP_SIGNALS and (cursor := getattr(engine, "_busy", None)):
                with suppress(Exception):  # it has just been closed
                    cursor.interrupt()

    watcher = threading.Thread(target=watch, daemon=True)
    before = signal.set_wakeup_fd(signalled.fileno())
    watcher.start()
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)
        signalled.close()
        watcher.join()
        listening.close()
