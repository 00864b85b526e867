"""The errors that sqlmine raises. Each names its cause and, where there is one, the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class SqlmineError(Exception):
    """Base of every error. `step` and `sql` are set when a statement failed."""

    exit_code = 1
    step: str | None = None
    sql: str | None = None


class InputError(SqlmineError):
    """The data or an option is wrong, and the same call will fail again."""

    exit_code = 2


class RunError(SqlmineError):
    """The work could not be finished: out of memory, a full disk, a lost connection."""


class LockedError(RunError):
    """Another process holds the database. The same call may succeed later."""


class LimitError(RunError):
    """The work would pass a stated limit, such as `max_results`."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    by_folded = {choice.casefold(): choice for choice in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    if nearest:
        return InputError(f"No {what} {name!r}. Did you mean {by_folded[nearest[0]]!r}?")
    choices = [repr(choice) for choice in by_folded.values()]
    shown = ", ".join(choices[:12]) + (", ..." if len(choices) > 12 else "")
    return InputError(f"No {what} {name!r}. Choose from: {shown or 'none exist'}.")
