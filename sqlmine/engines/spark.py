"""The Spark engine, for a classic or a Spark Connect session."""

import gc
import re
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pyarrow as pa

from sqlmine.engines import spark_sql
from sqlmine.engines.base import NO_HINTS, Engine, Hints, SqlType
from sqlmine.engines.duckdb_syntax import one_query, references
from sqlmine.engines.spark_arrow import chunks, sql_type, to_batches, to_frame
from sqlmine.engines.spark_errors import translated
from sqlmine.engines.spark_interrupts import cancel_tagged, cancelling, tagged
from sqlmine.engines.spark_storage import inputs_of

SETTINGS = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.caseSensitive": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.timeType.enabled": "true",
    "spark.sql.variable.substitute": "false",
}
"""What the templates assume."""

SMALL_SETTINGS = {
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.maxSinglePartitionBytes": str(2**62),
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.optimizer.disableHints": "true",
    "spark.sql.codegen.wholeStage": "false",
}
"""For a statement over small tables only: one task, with no shuffle and little to compile."""

SMALL_ROWS = 50_000
MOST_GENERATIONS = 4

_PLAIN_ARROW = {"spark.sql.execution.arrow.useLargeVarTypes": "false"}


@dataclass
class _Held:
    """What stands behind a scratch name."""

    rows: int | None = None
    checkpoint: Any = None
    table: str | None = None
    generation: int = 0
    """How many checkpoints, one upon another, its estimated size rests on."""

    @property
    def is_small(self) -> bool:
        return self.rows is not None and self.rows <= SMALL_ROWS


class _Collection(threading.local):
    """Whether this thread is inside Python's garbage collector."""

    is_running = False

    def note(self, phase: str, _: object) -> None:
        self.is_running = phase == "start"


_collection = _Collection()
gc.callbacks.append(_collection.note)


class SparkEngine(Engine):
    """Scratch names are temporary views. Settings are changed only while a statement runs."""

    dialect = "spark"

    def __init__(self, session: Any, *, scratch: str | None = None) -> None:
        """`scratch` is a schema for intermediate tables, which executors otherwise hold."""
        self.session = session
        self._schema = scratch
        self._prefix = f"sqlmine_{secrets.token_hex(6)}_"
        self._serial = count()
        self._held: dict[str, _Held] = {}
        self._released: list[str] = []
        self._lock = threading.RLock()

    def quote_name(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def quote_text(self, text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def expression(self, text: str, over: str | None = None) -> str:
        return spark_sql.expression(text, self.describe(over) if over else [], self.describe)

    def user_query(self, text: str, tables: dict[str, str]) -> str:
        return spark_sql.query(text, tables, self.describe)

    def names_in(self, text: str) -> set[str]:
        tables, _ = references(one_query(text))
        return {parts[0] for parts in tables if len(parts) == 1}

    def inputs_of(self, text: str) -> frozenset[Path]:
        """`text` is in Spark's dialect."""
        return self.call(lambda session: inputs_of(session, text))

    def table_names(self) -> list[tuple[str, ...]]:
        listed = self.fetch("show tables")["tableName"].to_pylist()
        return [(name,) for name in listed if not re.match(r"sqlmine_[0-9a-f]{12}_", name)]

    def describe(self, query: str) -> list[tuple[str, SqlType]]:
        with self._running():
            return [(f.name, sql_type(f.dataType)) for f in self.session.sql(query).schema.fields]

    def fetch(self, query: str, hints: Hints = NO_HINTS) -> pa.Table:
        with self._running(self._tuning(query)):
            return self.session.sql(query).toArrow()

    def stream(self, query: str) -> pa.RecordBatchReader:
        with self._running({**self._tuning(query), **_PLAIN_ARROW}):
            schema, started = to_batches(self.session.sql(query))

        def batches() -> Iterator[pa.RecordBatch]:
            while True:
                self.require_open()
                with cancelling(self._cancel), translated():
                    batch = next(started, None)
                if batch is None:
                    return
                yield batch

        return pa.RecordBatchReader.from_batches(schema, batches())

    def store(self, query: str, hints: Hints = NO_HINTS) -> tuple[str, int]:
        with self._creating(self._tuning(query)) as (name, held):
            held.generation = 1 + max((read.generation for read in self._read_by(query)), default=0)
            return name, self._keep(self.session.sql(query), name, held)

    def view(self, query: str) -> str:
        return self.view_of(lambda: self.session.sql(query))

    def upload(self, rows: pa.Table | pa.RecordBatchReader) -> str:
        parts: list[str] = []
        try:
            for chunk in chunks(rows):
                with self._creating() as (name, held):
                    parts.append(name)
                    self._keep(to_frame(self.session, chunk), name, held)
            if len(parts) == 1:
                return parts.pop()
            return self.store(" union all ".join(f"select * from {part}" for part in parts))[0]
        finally:
            for part in parts:
                self.drop(part)

    def view_of(self, make: Callable[[], Any], settings: Mapping[str, str] | None = None) -> str:
        """Give a DataFrame a scratch name, without running it."""
        with self._creating(settings) as (name, _):
            # Dropping a view uncaches any equal plan. The filter tells ours from the caller's.
            make().where("true").createTempView(name)
        return name

    def running(self) -> AbstractContextManager[None]:
        """For work on the session itself: with our settings, our errors, and stopped by Ctrl-C."""
        return self._running()

    def call(self, action: Callable[[Any], Any]) -> Any:
        with self._running():
            return action(self.session)

    def drop(self, name: str) -> None:
        if _collection.is_running:  # it may have cut into a request to Spark, which must end first
            self._released.append(name)
            return
        held = self._held.pop(name, None)
        if held is None:
            return
        with suppress(Exception):  # the session may have stopped, and its data with it
            self.session.catalog.dropTempView(name)
            if held.table:
                self.session.sql(f"drop table if exists {held.table} purge")
            if held.checkpoint is not None:
                _free(held.checkpoint)

    def scratch_names(self) -> list[str]:
        listed = self.fetch(f"show tables {'in ' + self._schema if self._schema else ''}")
        return [name for name in listed["tableName"].to_pylist() if name.startswith(self._prefix)]

    def memory_limit(self) -> int | None:
        return None

    def progress(self) -> float | None:
        return None

    def close(self) -> None:
        self.closed = True
        for name in list(self._held):
            self.drop(name)

    def _keep(self, frame: Any, name: str, held: _Held) -> int:
        """Materialize a frame with its lineage cut, under a scratch name."""
        if self._schema:
            held.table = f"{self._schema}.{name}"
            frame.write.format("parquet").saveAsTable(held.table)
            frame = self.session.table(held.table)
        else:
            frame = held.checkpoint = frame.localCheckpoint(eager=False)
        held.rows = rows = frame.count()
        # A checkpoint inherits its query's estimated size, which joins multiply. In a loop the
        # number grows to millions of digits, unless a limit or a cache puts the true size back.
        if held.is_small:
            frame, held.generation = frame.coalesce(1).limit(rows), 0
        elif held.checkpoint is not None and held.generation >= MOST_GENERATIONS:
            frame, held.generation = self._measured(held), 0
        frame.createTempView(name)
        return rows

    def _measured(self, held: _Held) -> Any:
        cached = held.checkpoint.persist()
        try:
            cached.count()
            held.checkpoint = cached.select("*").localCheckpoint()
        finally:
            cached.unpersist()
            _free(cached)
        return held.checkpoint

    def _read_by(self, query: str) -> list[_Held]:
        return [self._held.get(name, _Held()) for name in re.findall(rf"{self._prefix}\d+", query)]

    def _tuning(self, query: str) -> Mapping[str, str]:
        """Users' tables are always behind a view, whose size is unknown."""
        inputs = self._read_by(query)
        return SMALL_SETTINGS if inputs and all(held.is_small for held in inputs) else {}

    def _cancel(self) -> None:
        cancel_tagged(self.session, self._prefix)

    @contextmanager
    def _creating(self, tuning: Mapping[str, str] | None = None) -> Iterator[tuple[str, _Held]]:
        name = f"{self._prefix}{next(self._serial)}"
        held = self._held[name] = _Held()
        try:
            with self._running(tuning):
                yield name, held
        except BaseException:
            self.drop(name)
            raise

    @contextmanager
    def _running(self, tuning: Mapping[str, str] | None = None) -> Iterator[None]:
        self.require_open()
        while self._released:
            self.drop(self._released.pop())
        conf = self.session.conf
        with self._lock, cancelling(self._cancel), translated():
            before = {}
            try:
                for key, value in {**SETTINGS, **(tuning or {})}.items():
                    if conf.get(key) != value:
                        before[key] = conf.get(key, None)
                        conf.set(key, value)
                with tagged(self.session, self._prefix):
                    yield
            finally:
                for key, value in before.items():
                    conf.unset(key) if value is None else conf.set(key, value)


def _free(checkpoint: Any) -> None:
    """Spark Connect frees one with its DataFrame, but a classic session waits for the JVM to."""
    if (classic := vars(checkpoint).get("_jdf")) is not None:
        classic.logicalPlan().rdd().unpersist(False)
