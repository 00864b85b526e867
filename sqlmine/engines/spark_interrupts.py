"""Makes Ctrl-C stop Spark's jobs.

An exception in the middle of a request breaks Py4J's connections and leaves the job running. So
the signal cancels the job from another thread, and is raised once the request has come back.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlmine.engines.interrupts import StopHandler
from sqlmine.engines.spark_arrow import is_classic

_SIGNALS = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_RETRY_SECONDS = 0.2


@contextmanager
def cancelling(cancel: Callable[[], None]) -> Iterator[None]:
    """A second Ctrl-C does not wait. A program's own handler is left as it is."""
    is_main = threading.current_thread() is threading.main_thread()
    found: dict[int, Any] = {n: signal.getsignal(n) for n in _SIGNALS if is_main}
    handlers = {number: handler for number, handler in found.items() if _stops_work(handler)}
    received: list[int] = []
    ended = threading.Event()

    def keep_cancelling() -> None:  # the job may not have started yet
        while not ended.is_set():
            with suppress(Exception):
                cancel()
            ended.wait(_RETRY_SECONDS)

    canceller = threading.Thread(target=keep_cancelling, name="sqlmine-cancel", daemon=True)

    def defer(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) > 1:
            raise KeyboardInterrupt
        canceller.start()

    try:
        for number in handlers:
            signal.signal(number, defer)
        yield
    finally:
        ended.set()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            if len(received) == 1:
                canceller.join()
            if isinstance(first := handlers[received[0]], StopHandler):
                first(received[0], None)
            raise KeyboardInterrupt from None


def _stops_work(handler: object) -> bool:
    """PySpark's own handler counts too. It would cancel the caller's other jobs as well."""
    return (
        handler is signal.default_int_handler
        or isinstance(handler, StopHandler)
        or getattr(handler, "__module__", None) == "pyspark.core.context"
    )


@contextmanager
def tagged(session: Any, tag: str) -> Iterator[None]:
    """Mark the jobs that this thread starts, for `cancel_tagged`."""
    if is_classic(session):  # its own tags can be cancelled only by the thread that added them
        session.sparkContext.addJobTag(tag)
        try:
            yield
        finally:
            session.sparkContext.removeJobTag(tag)
        return
    # The client also hands each checkpoint to the thread's active session, whichever made it.
    thread = type(session)._active_session
    active, thread.session = getattr(thread, "session", None), session
    session.addTag(tag)
    try:
        yield
    finally:
        session.removeTag(tag)
        thread.session = active


def cancel_tagged(session: Any, tag: str) -> None:
    if is_classic(session):
        session.sparkContext.cancelJobsWithTag(tag)
    else:
        session.interruptTag(tag)
