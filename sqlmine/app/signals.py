"""Ctrl-C and its kin stop the work at once, and unwind so that scratch and partial files go."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from sqlmine.engines.interrupts import StopHandler

STOP_SIGNALS = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def stop_signals() -> Iterator[list[int]]:
    """Raise `KeyboardInterrupt` for each request to stop. Gives the signals received so far."""
    stop = StopHandler()
    heeded = [n for n in STOP_SIGNALS if signal.getsignal(n) != signal.SIG_IGN]  # as under nohup
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield stop.received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
