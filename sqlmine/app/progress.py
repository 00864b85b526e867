"""A progress bar on standard error, for long work on a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlmine.core.display import inert
from sqlmine.core.operation import progress_listener
from sqlmine.engines.base import Engine

QUIET_SECONDS = 0.5
"""Work that ends sooner shows no bar."""


@contextmanager
def progress_bar(engine: Engine | None, title: str) -> Iterator[None]:
    """Show what the operation says it is doing, and how far the running statement has come."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console, Group, RenderableType
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table as Grid
    from rich.text import Text

    started = time.monotonic()
    label = title

    def listen(text: str) -> None:
        nonlocal label
        label = f"{title}: {inert(text)}"

    def draw() -> RenderableType:
        seconds = time.monotonic() - started
        if seconds < QUIET_SECONDS:
            return Group()
        done = engine.progress() if engine else None
        line = Grid.grid(padding=(0, 1))
        line.add_row(
            ProgressBar(total=None if done is None else 1, completed=done or 0, width=24),
            "    " if done is None else f"{done:4.0%}",
            str(timedelta(seconds=int(seconds))),
            Text(label, no_wrap=True, overflow="ellipsis"),
        )
        return line

    token = progress_listener.set(listen)
    try:
        with Live(
            console=Console(stderr=True),
            get_renderable=draw,
            refresh_per_second=8,
            transient=True,
            redirect_stdout=False,
        ):
            yield
    finally:
        progress_listener.reset(token)
