"""A relation is a SELECT or a named table, together with what it needs to stay valid."""

import weakref
from dataclasses import dataclass
from pathlib import Path

from sqlmine.engines.base import Engine


class Scratch:
    """Owns one scratch table, which is dropped when the last relation that needs it goes."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.drop = weakref.finalize(self, engine.drop, name)
        self.drop.atexit = False


@dataclass(frozen=True)
class Relation:
    """A template sees it as text that can follow FROM."""

    query: str
    name: str | None = None
    rows: int | None = None
    """Known when the relation is materialized."""
    needs: frozenset[Scratch] = frozenset()
    inputs: frozenset[Path] = frozenset()
    """The files and folders that the rows came from, which no output may replace."""

    @property
    def source(self) -> str:
        return self.name or f"(\n{self.query}\n)"

    def __len__(self) -> int:
        assert self.rows is not None, "only a materialized relation knows its size"
        return self.rows

    def __bool__(self) -> bool:
        return True
