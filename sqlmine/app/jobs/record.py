"""What a run leaves behind about itself: a JSON record, and log lines."""

import json
import logging
import math
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

FORMAT, VERSION = "sqlmine-run", 1

log = logging.getLogger("sqlmine.jobs")


def new_record(job: Path, parameters: dict[str, Any], started: str) -> dict[str, Any]:
    versions = {name: version(name) for name in ("sqlmine", "duckdb", "pyarrow")}
    return {
        "format": FORMAT,
        "version": VERSION,
        "job": str(job),
        "outcome": None,
        "published": False,
        "error": None,
        "started": started,
        "seconds": None,
        "parameters": plain(parameters),
        "versions": versions | {"python": platform.python_version()},
        "steps": [],
    }


def plain(value: Any) -> Any:
    """The value in strict JSON's types. What has none, such as a date or infinity, is text."""
    if isinstance(value, dict):
        return {str(key): plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    return value if value is None or isinstance(value, str | int) else str(value)


def as_json(record: dict[str, Any]) -> str:
    return json.dumps(record, indent=2, allow_nan=False) + "\n"
