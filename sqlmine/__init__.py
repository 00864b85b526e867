"""Data mining inside the database."""

from importlib import import_module
from typing import Any

from sqlmine.errors import InputError, LimitError, LockedError, RunError, SqlmineError
from sqlmine.registry import FRAME, OPERATIONS

_HOMES = FRAME | OPERATIONS

__all__ = ["InputError", "LimitError", "LockedError", "RunError", "SqlmineError"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sqlmine' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
