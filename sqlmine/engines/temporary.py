"""Names for temporary files. A job marks its own, so that it finds them again after a kill."""

from contextvars import ContextVar

RUN_MARK: ContextVar[str] = ContextVar("run_mark", default="")


def temporary_prefix() -> str:
    mark = RUN_MARK.get()
    return f"sqlmine-{mark}-" if mark else "sqlmine-"
