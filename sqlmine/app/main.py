"""The `sqlmine` command: finds the subcommand, and turns every ending into an exit code."""

import os
import signal
import sys
import traceback
from collections.abc import Sequence

from sqlmine.app import commands
from sqlmine.app.signals import stop_signals
from sqlmine.errors import InputError, SqlmineError, unknown

SIGNALLED = 128
"""Shells report a stopped program as this plus the signal's number."""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    with stop_signals() as received:
        try:
            _dispatch(words)
            sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()  # the reader, such as `head`, has all that it wants
        except (Exception, KeyboardInterrupt) as error:
            # On its way up through a library, an interrupt can turn into any other error.
            if received or isinstance(error, KeyboardInterrupt):
                print("sqlmine: stopped.", file=sys.stderr)
                return SIGNALLED + (received[0] if received else signal.SIGINT)
            _report(error, debug="--debug" in words)
            return error.exit_code if isinstance(error, SqlmineError) else 1
    return 0


def _dispatch(words: list[str]) -> None:
    match words:
        case [] | ["-h" | "--help" | "help"] | ["-h" | "--help", *_]:
            print(commands.overview())
        case ["--version", *_]:
            from importlib.metadata import version

            print(f"sqlmine {version('sqlmine')}")
        case ["help", name, *_]:
            _dispatch([name, "--help"])
        case [name, *_] if name.startswith("-"):
            raise InputError(f"The command comes first, before {name}. See sqlmine --help.")
        case [name, *rest]:
            if name.replace("_", "-") not in commands.homes():
                raise unknown("command", name, commands.homes())
            commands.load(name.replace("_", "-")).main(rest)


def _report(error: BaseException, debug: bool) -> None:
    from sqlmine.core.display import inert

    lines = []
    if debug:
        lines += "".join(traceback.format_exception(error)).splitlines()
        if isinstance(error, SqlmineError) and error.sql:
            lines += [f"-- failed in {error.step}", *error.sql.splitlines()]
    if isinstance(error, SqlmineError | OSError):
        lines.append(f"sqlmine: error: {error}")
    else:
        lines.append(f"sqlmine: unexpected {error!r}. Run again with --debug for a traceback.")
    print(*map(inert, lines), sep="\n", file=sys.stderr)
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()


def _discard_output() -> None:
    """Python flushes once more on exit, which would fail again, with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
