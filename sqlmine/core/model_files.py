"""Models as JSON files. Loading one runs no code, and checks any SQL that it holds."""

import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sqlmine import registry
from sqlmine.core.model import Model
from sqlmine.core.writing.destination import explained, writable, write_whole
from sqlmine.errors import InputError

FORMAT, VERSION = "sqlmine-model", 1


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write the file whole or not at all, and only if loading it would give this model back."""
    target = check_model_path(path)
    record = to_record(model)
    try:
        restored = to_record(from_record(record))
    except InputError as error:
        raise InputError(f"Cannot save this model. {error}") from error
    if restored != record:
        raise InputError("Cannot save this model: JSON would change one of its values.")
    text = json.dumps({"format": FORMAT, "version": VERSION} | record, indent=2, ensure_ascii=False)
    write_whole(target, f"{text}\n".encode())


def check_model_path(path: str | os.PathLike[str]) -> Path:
    """Where a model would go. It replaces only another model, so never the data it came from."""
    target = writable(path)
    with explained(path):
        if target.exists() and target.stat().st_size and not is_model(target):
            raise InputError(f"{str(path)!r} exists and is not a model. Save to another name.")
    return target


def load(path: str | os.PathLike[str]) -> Any:
    """Read back what `save` wrote."""
    source = Path(path).expanduser()
    try:
        for marker, reader in registry.SAVED_FOLDERS.items():
            if (source / marker).is_file():
                return _imported(reader)(source)
        return _read_model(source)
    except OSError as error:
        raise InputError(f"Cannot load {str(path)!r}: {error.strerror or error}.") from error
    except InputError as error:
        raise InputError(f"Cannot load {str(path)!r}. {error}") from error


def to_record(model: Model) -> dict[str, Any]:
    return {"kind": model.kind, "model": json.loads(model.model_dump_json())}


def from_record(record: object) -> Model:
    if not isinstance(record, dict) or record.keys() != {"kind", "model"}:
        raise InputError("It is damaged: a model has the entries 'kind' and 'model', and no more.")
    kind = record["kind"]
    if not isinstance(kind, str) or kind not in registry.MODELS:
        raise InputError(f"This release has no model of the kind {kind!r}. Upgrade sqlmine.")
    try:
        model = _imported(registry.MODELS[kind]).model_validate_json(json.dumps(record["model"]))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, [kind, *problem["loc"]]))
        raise InputError(f"It is damaged at {place!r}: {problem['msg']}.") from error
    model.check_stored_sql()
    return model


def _read_model(source: Path) -> Model:
    if source.is_dir() or not is_model(source):
        raise InputError("It is not a saved model. Make one with model.save or --save-model.")
    try:
        record = json.loads(source.read_bytes())
        if not isinstance(record, dict) or record.pop("format", None) != FORMAT:
            raise InputError("It is not a saved model.")
        version = record.pop("version", None)
        if type(version) is not int or version < 1:
            raise InputError("It is damaged: it has no version number.")
        if version > VERSION:
            raise InputError(
                f"It has format version {version}, and this release reads up to {VERSION}. "
                "Upgrade sqlmine."
            )
        return from_record(record)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is damaged: {error}.") from error


def is_model(file: Path) -> bool:
    """By its start, so that a large data file is never read."""
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return f'"{FORMAT}"'.encode() in stream.read(1024)


def _imported(home: str) -> Any:
    module, _, name = home.partition(":")
    return getattr(import_module(module), name)
