"""`sqlmine cube`, which also saves a cube, and takes a saved one as its SOURCE."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlmine.app.command import Command
from sqlmine.app.commands.mine import operation_command
from sqlmine.app.flags import flag, given
from sqlmine.app.output import OutputOptions, check_chart, check_destination, deliver, tell
from sqlmine.app.progress import progress_bar
from sqlmine.app.source import SOURCE, EngineOptions, RowOptions, open_source, select_rows
from sqlmine.core.options import Options, option
from sqlmine.core.reading import ReadOptions
from sqlmine.core.warehouse import Warehouse, connect
from sqlmine.describe.cube import CubeOptions, ViewOptions
from sqlmine.describe.cubes import storage
from sqlmine.describe.cubes.model import Cube
from sqlmine.errors import InputError


class SavedOptions(Options):
    save_model: str | None = option(None, "Save the cube in this folder, to use as a SOURCE.")
    batch: str | None = option(
        None, "A source of new facts for a saved cube. --table, --sql and --where pick its rows."
    )
    facts: str | None = option(
        None, "The source of a saved cube's facts. With --batch, a file or a table of that source."
    )


def cube_command(operation: Any) -> Command:
    plain = operation_command("cube", operation)

    def body(arguments: Namespace) -> None:
        saved = SavedOptions.parse(given(arguments, SavedOptions))
        is_saved = storage.is_saved(arguments.source)
        if not is_saved and (saved.batch is not None or saved.facts is not None):
            raise InputError("--batch and --facts need a saved cube as the SOURCE.")
        if not is_saved and saved.save_model is None:
            plain.body(arguments)
            return
        view = ViewOptions.parse(given(arguments, ViewOptions))
        output = OutputOptions.parse(given(arguments, OutputOptions))
        if saved.save_model is not None:
            _check_folder(saved.save_model, output)
        source = _reopened(arguments, saved) if is_saved else _built(arguments, operation, output)
        with source as cube:
            # A command that fails must leave the folder alone, or a retry adds the batch twice.
            result = view.shown(cube)
            check_destination(result, output)
            check_chart(result, output)
            if saved.save_model is not None:
                cube.save(saved.save_model)
            elif saved.batch is not None:
                tell("note: The saved cube is unchanged. Add --save-model to keep the batch.")
            deliver(result, output)

    groups = {title: group for title, group in plain.groups.items() if title != "Model"}
    positionals = {"SOURCE": f"{SOURCE['SOURCE']} Or the folder of a saved cube."}
    groups["Saved cubes"] = SavedOptions
    return replace(plain, positionals=positionals, groups=groups, body=body)


def _check_folder(path: str, output: OutputOptions) -> None:
    folder = storage.check_path(path)
    if output.output and Path(output.output).expanduser().resolve().is_relative_to(folder):
        raise InputError("-o lies in the folder of --save-model. Write it elsewhere.")


def _build_options(arguments: Namespace) -> dict[str, Any]:
    typed = given(arguments, CubeOptions)
    return {name: value for name, value in typed.items() if name not in ViewOptions.model_fields}


@contextmanager
def _opened(arguments: Namespace, source: str | None) -> Iterator[tuple[Warehouse, RowOptions]]:
    rows, reading = RowOptions.parse(given(arguments, RowOptions)), given(arguments, ReadOptions)
    engine = EngineOptions.parse(given(arguments, EngineOptions))
    if source is not None:
        opening = open_source(source, rows, reading, engine)
    elif unused := [*given(arguments, RowOptions), *reading]:
        raise InputError(
            f"With a saved cube, {flag(unused[0])} applies to --batch or --facts. "
            "Choose cells with --at, --slice or --dice."
        )
    else:
        opening = connect(**engine.model_dump())  # type: ignore[assignment]
    with opening as warehouse:
        yield warehouse, rows


@contextmanager
def _built(arguments: Namespace, operation: Any, output: OutputOptions) -> Iterator[Cube]:
    """The whole cube, where a view alone would compute just its own cuboid."""
    options = _build_options(arguments)
    CubeOptions.parse(options)
    with _opened(arguments, arguments.source) as (warehouse, rows):
        with progress_bar(warehouse.engine, "cube"):
            data = select_rows(warehouse, rows)
            check_destination(data, output)
            cube = operation(data, **options)
        yield cube


@contextmanager
def _reopened(arguments: Namespace, saved: SavedOptions) -> Iterator[Cube]:
    options = _build_options(arguments)
    source = saved.facts if saved.batch is None else saved.batch
    joins = None if source is None else options.pop("joins", None)
    if options:
        raise InputError(f"A saved cube is already built. Leave out {flag(next(iter(options)))}.")
    with _opened(arguments, source) as (warehouse, rows):
        with progress_bar(warehouse.engine, "cube"):
            try:
                cube = storage.load(Path(arguments.source).expanduser(), warehouse)
            except InputError as error:
                raise InputError(f"Cannot load {arguments.source!r}. {error}") from error
            if saved.facts is not None and saved.batch is None:
                cube = cube.with_facts(select_rows(warehouse, rows), joins)
            elif saved.facts is not None:
                find = warehouse.table if warehouse.has_table(saved.facts) else warehouse.read
                cube = cube.with_facts(find(saved.facts), joins)
            if saved.batch is not None:
                cube = cube.update(select_rows(warehouse, rows), joins)
        yield cube
