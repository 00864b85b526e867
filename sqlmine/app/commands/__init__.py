"""The subcommands: every operation, and those listed here. Only the one that runs is imported."""

from __future__ import annotations

import ast
import shutil
import textwrap
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from sqlmine.registry import OPERATIONS

if TYPE_CHECKING:
    from sqlmine.app.command import Command

COMMANDS = {
    "apply": "sqlmine.app.commands.apply",
    "report": "sqlmine.app.commands.report",
    "run": "sqlmine.app.commands.run",
    "tables": "sqlmine.app.commands.tables",
    "demo": "sqlmine.app.commands.demo",
}
"""Each module has a function of that name, decorated with `command`."""

_OVERVIEW = """\
usage: sqlmine COMMAND [SOURCE] [options]

Data mining inside the database.

Operations:
{operations}

Other commands:
{commands}

Examples:
  sqlmine demo
  sqlmine tables shop.duckdb
  sqlmine rules shop.duckdb --table sales --basket invoice --item product

`sqlmine COMMAND --help` gives a command's options, `sqlmine --version` the version."""


def homes() -> dict[str, str]:
    """Each command as it is typed, and its module."""
    return {name.replace("_", "-"): home for name, home in (OPERATIONS | COMMANDS).items()}


def load(name: str) -> Command:
    found = getattr(import_module(homes()[name]), name.replace("-", "_"))
    if name in COMMANDS:
        return found
    if name == "cube":
        from sqlmine.app.commands.cube import cube_command

        return cube_command(found)
    from sqlmine.app.commands.mine import operation_command

    return operation_command(name, found)


def summary(name: str) -> str:
    """The first line of a command's docstring, read from its source: importing takes too long."""
    spec = find_spec(homes()[name])
    assert spec and spec.origin
    functions = {
        node.name: node
        for node in ast.parse(Path(spec.origin).read_bytes()).body
        if isinstance(node, ast.FunctionDef)
    }
    return (ast.get_docstring(functions[name.replace("-", "_")]) or "").partition("\n")[0]


def overview() -> str:
    column = max(map(len, homes())) + 4
    width = max(shutil.get_terminal_size().columns - 2, column + 20)
    entries = {
        name: textwrap.fill(
            summary(name),
            width,
            initial_indent=f"  {name}".ljust(column),
            subsequent_indent=" " * column,
        )
        for name in homes()
    }
    return _OVERVIEW.format(
        operations="\n".join(entry for name, entry in entries.items() if name not in COMMANDS),
        commands="\n".join(entries[name] for name in COMMANDS),
    )
