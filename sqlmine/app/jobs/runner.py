"""Runs a job from its file to its record."""

import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import Any

from sqlmine.app.jobs import outputs
from sqlmine.app.jobs.locks import retrying
from sqlmine.app.jobs.plan import check_names, plan
from sqlmine.app.jobs.publishing import Publication
from sqlmine.app.jobs.record import as_json, log, new_record, plain
from sqlmine.app.jobs.spec import Job, Step, located, read_job
from sqlmine.app.jobs.steps import Steps, require_checks
from sqlmine.app.source import EngineOptions, RowOptions, open_source
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse
from sqlmine.core.writing.destination import explained
from sqlmine.errors import RunError, SqlmineError

Record = dict[str, Any]

_WORKING_FOLDER = threading.RLock()


def run(path: str | os.PathLike[str], /, **parameters: Any) -> Record:
    """Run a job file, and give its record. A failure is recorded too, and then raised.

    The job file's folder is the process's working folder for as long as the job runs.
    """
    with _loaded(path, parameters) as job:
        record_file, clock = outputs.record_path(job), time.perf_counter()
        record = new_record(job.path, job.parameters.values, job.started.isoformat("T", "seconds"))

        def finish(outcome: str) -> None:
            seconds = round(time.perf_counter() - clock, 3)
            record.update(outcome=outcome, published=publication.is_published, seconds=seconds)
            log.info("%s: %s after %.1f s", job.path.name, outcome, seconds)
            publication.write_last(record_file, as_json(record))

        with Publication(
            job.path,
            wait=job.keys.lock_timeout,
            on_wait=log.info,
            memory_limit=job.keys.memory_limit,
        ) as publication:
            log.info("%s", ", ".join([f"{job.path.name}: started", *_settings(job)]))
            try:
                _execute(job, publication, record["steps"])
            except BaseException as error:
                record["error"] = str(error) or type(error).__name__
                try:
                    finish("failed" if isinstance(error, Exception) else "stopped")
                except SqlmineError as second:  # the first error is the one to raise
                    log.warning("No record was written. %s", second)
                raise
            finish("succeeded")
    return record


def dry_run(path: str | os.PathLike[str], parameters: Mapping[str, Any]) -> list[str]:
    """The plan, as lines. Nothing is written."""
    with _loaded(path, parameters) as job, _checked_source(job) as warehouse:
        report = [f"report -> {job.keys.report}"] if job.keys.report else []
        return [*_settings(job), *plan(job, warehouse), *report]


@contextmanager
def _loaded(path: str | os.PathLike[str], parameters: Mapping[str, Any]) -> Iterator[Job]:
    """Changing folder makes every path relative to the job, even one inside SQL."""
    with _WORKING_FOLDER:
        file = Path(path).expanduser().resolve()
        job = read_job(file, parameters)
        with chdir(file.parent):
            yield job


@contextmanager
def _checked_source(job: Job) -> Iterator[Warehouse]:
    keys = job.keys
    engine = EngineOptions.parse(keys.model_dump(include=set(EngineOptions.model_fields)))
    source = ":memory:" if keys.source is None else keys.source
    with ExitStack() as stack:

        def opened() -> Warehouse:
            outputs.check_outputs(job)
            with located(key="source"):
                return stack.enter_context(open_source(source, RowOptions(), {}, engine))

        warehouse = retrying(opened, keys.lock_timeout, log.info)
        check_names(job, warehouse)
        yield warehouse


def _execute(job: Job, publication: Publication, entries: list[Record]) -> None:
    with _checked_source(job) as warehouse:
        steps = Steps(warehouse)
        sections: list[tuple[str, Table | str]] = []
        for step in job.steps:
            entry: Record = {"name": step.name, "op": step.keys.op, "outcome": "failed"}
            entry |= {"rows": None, "seconds": None, "notes": [], "info": {}, "outputs": []}
            entries.append(entry)
            clock = time.perf_counter()
            try:
                result = _computed(step, steps, publication, entry)
                if result is not None:
                    require_checks(step, result)
                    outputs.stage(step, result, publication)
                    entry["outputs"] = step.outputs
                    entry["notes"] = list(result.info["notes"])  # writing may add one
            finally:
                entry["seconds"] = round(time.perf_counter() - clock, 3)
            entry["outcome"] = "skipped" if result is None else "succeeded"
            steps.keep(step, result)
            sections.append((step.name, " ".join(entry["notes"]) if result is None else result))
            _log_step(entry, entries[:-1])
        if job.keys.report is not None:
            with located(key="report"):
                _stage_report(job, sections, publication.stage_file(Path(job.keys.report)))
        publication.publish()


def _computed(step: Step, steps: Steps, publication: Publication, entry: Record) -> Table | None:
    """The step's result, or None if it is skipped."""
    if (skipped := steps.lacking(step)) is not None:
        entry["notes"] = [f"Skipped, since {skipped!r} was."]
        return None
    result = steps.rows(step)
    publication.protect(result.relation.inputs)
    on_empty = step.keys.on_empty
    with located(step.name):
        has_input = on_empty == "write" or len(result) > 0
    if has_input:
        result = steps.result(step, result)
        publication.protect(result.relation.inputs)
    with located(step.name):
        info = dict(result.info)
        entry.update(rows=len(result), notes=list(info.pop("notes")), info=plain(info))
    if entry["rows"] or on_empty == "write" or info.get("failed"):
        return result
    empty = f"its {'result' if has_input else 'input'} has no rows"
    if on_empty == "fail":
        with located(step.name, "on_empty"):
            raise RunError(f"The step failed, since {empty}.")
    entry["notes"].append(f"Skipped, since {empty}.")
    return None


def _stage_report(job: Job, sections: list[tuple[str, Table | str]], file: Path) -> None:
    from sqlmine.app.report import page

    facts = {"Job": job.path.name, "Started": job.started.isoformat(" ", "seconds")}
    facts |= {name: str(value) for name, value in job.parameters.values.items()}
    text = page(job.keys.title or job.path.stem, sections, facts)
    with explained(str(job.keys.report)):
        file.write_text(text, encoding="utf-8")


def _settings(job: Job) -> list[str]:
    return [f"{name} = {value}" for name, value in job.parameters.values.items()]


def _log_step(entry: Record, earlier: list[Record]) -> None:
    name, rows = entry["name"], entry["rows"]
    if entry["outcome"] == "succeeded":
        log.info("%s: %s row%s in %.1f s", name, f"{rows:,}", "s" * (rows != 1), entry["seconds"])
    told = {note for step in earlier if step["outcome"] == "succeeded" for note in step["notes"]}
    for note in entry["notes"]:
        if note not in told:  # a result carries on the notes of its data
            log.info("%s: %s", name, note)
