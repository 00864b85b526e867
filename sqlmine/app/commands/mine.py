"""Any operation as a command."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from sqlmine.app.command import Command
from sqlmine.app.flags import given
from sqlmine.app.output import OutputOptions, check_chart, check_destination, deliver
from sqlmine.app.progress import progress_bar
from sqlmine.app.source import SOURCE, EngineOptions, RowOptions, open_source, select_rows
from sqlmine.app.table_options import resolve_tables
from sqlmine.core.model_files import check_model_path
from sqlmine.core.options import Options, option
from sqlmine.core.reading import ReadOptions
from sqlmine.errors import InputError


class ModelOptions(Options):
    save_model: str | None = option(
        None, "Save what was fitted, if anything, to this JSON file for `sqlmine apply`."
    )


SHARED_GROUPS: dict[str, type[Options]] = {
    "Rows": RowOptions,
    "Reading files": ReadOptions,
    "Output": OutputOptions,
    "Model": ModelOptions,
    "Engine": EngineOptions,
}


def operation_command(name: str, operation: Any) -> Command:
    def body(arguments: Namespace) -> None:
        options = given(arguments, operation.options)
        operation.options.parse(options)  # a mistake shows before any data is read
        rows = RowOptions.parse(given(arguments, RowOptions))
        output = OutputOptions.parse(given(arguments, OutputOptions))
        engine = EngineOptions.parse(given(arguments, EngineOptions))
        reading = given(arguments, ReadOptions)
        model_path = ModelOptions.parse(given(arguments, ModelOptions)).save_model
        state_path = None
        if options.get("state") or options.get("start_state"):
            state_path, model_path = _state_path(model_path or options.get("state")), None
        if model_path is not None:
            _check_model_path(model_path, output)
        with open_source(arguments.source, rows, reading, engine) as warehouse:
            with progress_bar(warehouse.engine, name):
                data = select_rows(warehouse, rows)
                check_destination(data, output)
                result = operation(data, **resolve_tables(operation.options, options, data))
            check_chart(result, output)
            if model_path is not None:
                if result.model is None:
                    raise InputError(f"{name} fits no model. Leave out --save-model.")
                result.model.save(model_path)
            deliver(result, output)
            if state_path is not None:  # last, so that a failed run can be repeated
                result.model.save(state_path)

    groups = {"Options": operation.options} | SHARED_GROUPS
    return Command(name, operation.summary, SOURCE, groups, body)


def _state_path(path: str | None) -> Path:
    from sqlmine.patterns.updates.state import FOLDER

    if path is None:
        raise InputError("--start-state needs --state, the folder to keep the state in.")
    return FOLDER.check_path(path)


def _check_model_path(path: str, output: OutputOptions) -> None:
    target = check_model_path(path)
    if output.output is not None and Path(output.output).expanduser().resolve() == target:
        raise InputError("--save-model and -o name the same file. Give each its own.")
