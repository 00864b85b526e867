"""Makes Ctrl-C stop a statement at once.

DuckDB does not look for signals while the calling thread waits for its workers, which can be a
whole scan. Python does write each signal to a socket, so a thread listens there and cancels.
"""

import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache


class StopHandler:
    """A handler that makes any signal act as Ctrl-C does."""

    def __init__(self) -> None:
        self.received: list[int] = []

    def __call__(self, number: int, _frame: object) -> None:
        self.received.append(number)
        raise KeyboardInterrupt


def _stops_work(number: int) -> bool:
    handler = signal.getsignal(number)
    return handler is signal.default_int_handler or isinstance(handler, StopHandler)


class _Listener:
    def __init__(self) -> None:
        self.cancel: Callable[[], None] | None = None
        self.displaced = -1
        self.lock = threading.Lock()
        self._incoming, self.outgoing = socket.socketpair()
        self.outgoing.setblocking(False)
        threading.Thread(target=self._listen, name="sqlmine-interrupts", daemon=True).start()

    def _listen(self) -> None:
        while signals := self._incoming.recv(64):
            with self.lock, suppress(Exception):  # the cursor or the event loop may have closed
                if self.cancel and any(map(_stops_work, signals)):
                    self.cancel()
                if self.displaced >= 0:  # an event loop was listening, and must still hear
                    os.write(self.displaced, signals)


@cache
def _listener(_process: int) -> _Listener:
    """One to a process, since a thread does not survive a fork."""
    return _Listener()


@contextmanager
def interruptible(cancel: Callable[[], None]) -> Iterator[None]:
    """Call `cancel` on Ctrl-C, unless the program handles that signal in its own way."""
    if (
        threading.current_thread() is not threading.main_thread()
        or not (_stops_work(signal.SIGINT) or _stops_work(signal.SIGTERM))
        or (listener := _listener(os.getpid())).cancel
    ):
        yield
        return
    displaced = signal.set_wakeup_fd(listener.outgoing.fileno())
    try:
        listener.cancel, listener.displaced = cancel, displaced
        yield
    finally:
        signal.set_wakeup_fd(displaced)
        with listener.lock:
            listener.cancel = None
