"""Reads a job file, and checks all that can be checked without opening any data."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, tzinfo
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import model_validator

from sqlmine.app.jobs.parameters import Parameters
from sqlmine.app.source import EngineOptions
from sqlmine.core.options import Options, option
from sqlmine.core.reading import ReadOptions
from sqlmine.engines.duckdb_syntax import one_expression, one_query
from sqlmine.errors import InputError, SqlmineError, unknown
from sqlmine.registry import OPERATIONS

VERSION = 1
_SQL_CHECKS = {"sql": one_query, "where": one_expression, "expect": one_expression}


class JobKeys(EngineOptions):
    version: int = option(VERSION, "The version of the job format.", ge=1, strict=True)
    title: str | None = option(None, "The report's title.")
    source: str | None = option(None, "A DuckDB file, a data file, a folder or a Spark URL.")
    timezone: str | None = option(None, "The zone that `today` is in. By default, the machine's.")
    lock_timeout: float = option(60, "Seconds to wait for a locked database.", ge=0)
    report: str | None = option(None, "Write an HTML report of every step to this file.")
    record: str | None = option(None, "Where the run's JSON record goes.")
    parameters: dict[str, Any] = option({}, "Each parameter and its default.")
    step: list[dict[str, Any]] = option([], "The steps, in order.")


class StepKeys(Options):
    """A step's own keys. The rest are read options, and the options of its operation."""

    name: str = option(..., "What later steps call the result.", min_length=1)
    data: str | None = option(None, "An earlier step, a table of the source or a path.")
    sql: str | None = option(None, "A SELECT over tables and earlier steps, in place of data.")
    where: str | None = option(None, "Use only the input rows for which this is true.")
    op: str | None = option(None, "The operation to run on the rows.")
    model: str | None = option(None, "A model to apply: an earlier step's, or a saved file.")
    expect: str | None = option(None, "A SQL condition that every row of the result must meet.")
    on_empty: Literal["write", "skip", "fail"] = option("write", "What to do given no rows.")
    output: str | None = option(None, "The file to write.", min_length=1)
    output_table: str | None = option(None, "The table to write.", min_length=1)
    partition: dict[str, Any] = option({}, "Replace only the rows with these column values.")
    escape_formulas: bool = option(True, "In CSV, guard text that a spreadsheet would run.")
    save_model: str | None = option(None, "Save the model, or the cube, here.", min_length=1)
    plot: str | None = option(None, "Draw the result's chart in this file.", min_length=1)

    @property
    def is_stored(self) -> bool:
        return self.output is not None or self.output_table is not None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.data is None) == (self.sql is None):
            raise ValueError("Give either data or sql")
        if self.op is not None and self.model is not None:
            raise ValueError("Give op or model, not both")
        if self.partition and not self.is_stored:
            raise ValueError("partition needs an output")
        if self.save_model and self.op is None and self.model is None:
            raise ValueError("save_model needs an op that fits a model")
        return self


@dataclass(frozen=True)
class Step:
    """A checked step, with the parameters filled in."""

    keys: StepKeys
    reading: dict[str, Any]
    operation: Any
    options: dict[str, Any]

    @property
    def name(self) -> str:
        return self.keys.name

    @property
    def outputs(self) -> list[str]:
        """What it writes, in words."""
        keys = self.keys
        parts = [keys.output, keys.output_table and f"table {keys.output_table}"]
        parts += [f"{name}={value}" for name, value in keys.partition.items()]
        return list(filter(None, [" ".join(filter(None, parts)), keys.save_model, keys.plot]))


@dataclass(frozen=True)
class Job:
    path: Path
    keys: JobKeys
    started: datetime
    parameters: Parameters
    steps: list[Step]


@contextmanager
def located(step: str | int | None = None, key: str | None = None) -> Iterator[None]:
    """Start an error's message with the step and the key that it is about."""
    try:
        yield
    except SqlmineError as error:
        parts = (("step", step), ("key", key))
        place = ", ".join(f"{what} {name!r}" for what, name in parts if name is not None)
        error.args = (f"In {place}: {error}",)
        raise


def read_job(path: Path, given: Mapping[str, Any]) -> Job:
    document = _document(path)
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"The job has format version {version}, and this release reads up to {VERSION}. "
            "Upgrade sqlmine."
        )
    _refuse_unknown(document, list(JobKeys.model_fields))
    keys = JobKeys.parse(document)
    if not keys.step:
        raise InputError("The job has no steps. Start each with a [[step]] line.")
    started = datetime.now().astimezone(_zone(keys.timezone))
    parameters = Parameters.of(keys.parameters, given, started.date())
    for key in ("source", "report", "record"):
        if key in document:
            with located(key=key):
                document[key] = parameters.in_path(document[key])
    steps: list[Step] = []
    for number, entries in enumerate(keys.step, 1):
        step = _step(entries, number, parameters)
        if any(step.name.casefold() == earlier.name.casefold() for earlier in steps):
            raise InputError(f"Two steps are named {step.name!r}. Rename one.")
        steps.append(step)
    return Job(path, JobKeys.parse(document), started, parameters, steps)


def _document(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read the job {str(path)!r}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"The job {path.name!r} is not valid TOML: {error}.") from error


def _zone(name: str | None) -> tzinfo | None:
    try:
        return None if name is None else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InputError(f"timezone={name!r}: give a zone such as 'Europe/Paris'.") from None


def _step(entries: dict[str, Any], number: int, parameters: Parameters) -> Step:
    label = entries["name"] if isinstance(entries.get("name"), str) else number
    with located(label, "op"):
        operation = _operation(entries["op"]) if "op" in entries else None
    fields = operation.options.model_fields if operation else {}
    with located(label):
        _refuse_unknown(entries, [*StepKeys.model_fields, *ReadOptions.model_fields, *fields])
    bound = {}
    for key, value in entries.items():
        is_sql = key in _SQL_CHECKS or (key in fields and "SQL" in fields[key].description)
        with located(label, key):
            bound[key] = parameters.in_option(value, is_sql=is_sql)
            if key in _SQL_CHECKS and isinstance(value, str):
                _SQL_CHECKS[key](bound[key])
            if key in ("output", "save_model", "plot", "state") and isinstance(value, str):
                bound[key] = parameters.in_path(value)  # a parameter is never the whole path
    own, reading, options = (
        {key: value for key, value in bound.items() if key in group}
        for group in (StepKeys.model_fields, ReadOptions.model_fields, fields)
    )
    if "state" in options:
        own.setdefault("save_model", options["state"])
    with located(label):
        keys = StepKeys.parse(own)
        ReadOptions.parse(reading)
        if reading and keys.sql is not None:
            raise InputError(f"{next(iter(reading))} goes with data. Read the file in a step.")
        if operation:
            operation.options.parse(options)
    return Step(keys, reading, operation, options)


def _operation(name: object) -> Any:
    if not isinstance(name, str) or name not in OPERATIONS:
        raise unknown("operation", str(name), OPERATIONS)
    return getattr(import_module(OPERATIONS[name]), name)


def _refuse_unknown(entries: Mapping[str, Any], known: list[str]) -> None:
    for key in entries:
        if key not in known:
            raise unknown("key", key, known)
