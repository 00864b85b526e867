"""What each step and the job write: checked before any work, and then handed over for staging."""

from collections.abc import Iterator
from pathlib import Path

from sqlmine.app.jobs.publishing import Publication
from sqlmine.app.jobs.record import FORMAT
from sqlmine.app.jobs.spec import Job, Step, located
from sqlmine.app.jobs.targets import FileKind, Target, check_file, check_target, resolved
from sqlmine.core.table import Table
from sqlmine.describe.cubes.model import Cube
from sqlmine.engines.spark_sessions import is_address, is_uri
from sqlmine.errors import InputError


def record_path(job: Job) -> Path:
    """A record replaces only another record."""
    with located(key="record"):
        path = check_file(job.path, job.keys.record or job.path.with_suffix(".record.json"))
        if path.exists():
            with path.open("rb") as file:
                start = file.read(100)
            if start and FORMAT.encode() not in start:
                raise InputError(f"{str(path)!r} exists and is not a run's record. Name another.")
    return path


def check_outputs(job: Job) -> None:
    taken: set[Path] = set()
    for step, key, place in _places(job):
        if place in taken:
            with located(step, key):
                raise InputError(f"Two outputs of this job go to {str(place)!r}. Name another.")
        if place is not None:
            taken.add(place)


def stage(step: Step, result: Table, publication: Publication) -> None:
    keys = step.keys
    if keys.is_stored:
        with located(step.name, "output"):
            publication.stage_table(result, _target(step))
    if keys.save_model is not None:
        with located(step.name, "save_model"):
            model = result if isinstance(result, Cube) else result.model
            if model is None:
                raise InputError("The result has no model, and is not a whole cube.")
            publication.stage_model(model, resolved(keys.save_model))
    if keys.plot is not None:
        with located(step.name, "plot"):
            result.plot().save(publication.stage_file(resolved(keys.plot)))


def _target(step: Step) -> Target:
    keys = step.keys
    path = keys.output if keys.output is None or is_uri(keys.output) else resolved(keys.output)
    return Target(path, keys.output_table, keys.partition, keys.escape_formulas)


def _places(job: Job) -> Iterator[tuple[str | None, str, Path | None]]:
    yield None, "record", record_path(job)
    if job.keys.report is not None:
        with located(key="report"):
            yield None, "report", _picture(job, job.keys.report, (".html",))
    spark = is_address(job.keys.source)
    for step in job.steps:
        name, keys = step.name, step.keys
        if keys.is_stored:
            with located(name, "output"):
                yield name, "output", check_target(job.path, _target(step), spark=spark)
        if keys.save_model is not None:
            with located(name, "save_model"):
                kind: FileKind = "cube" if keys.op == "cube" else "model"
                if step.options.get("state") or step.options.get("start_state"):
                    kind = "state"
                place = check_file(job.path, keys.save_model, kind)
            yield name, "save_model", place
        if keys.plot is not None:
            with located(name, "plot"):
                yield name, "plot", _picture(job, keys.plot, (".html", ".png", ".svg"))


def _picture(job: Job, path: str, suffixes: tuple[str, ...]) -> Path:
    if Path(path).suffix.lower() not in suffixes:
        raise InputError(f"{path!r} must end in {' or '.join(suffixes)}.")
    return check_file(job.path, path)
