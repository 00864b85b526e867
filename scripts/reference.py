"""Writes docs/reference.md from the operations' own docstrings and options."""

from pathlib import Path

from sqlmine.app import commands
from sqlmine.app.annotations import shape_of
from sqlmine.app.commands.mine import SHARED_GROUPS
from sqlmine.app.flags import describe, flag, is_switch, placeholder
from sqlmine.core.options import Options

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
INTRODUCTION = """\
# Reference

<!-- Made by `python scripts/reference.py`. Edit the docstrings and options, not this page. -->

Each operation is `sqlmine NAME SOURCE --some-option VALUE` on the
[command line](command-line.md) and `sqlmine.NAME(data, some_option=VALUE)` in Python."""


def option_table(options: type[Options]) -> str:
    lines = ["| Option | Value | Meaning |", "|---|---|---|"]
    for name, option in options.model_fields.items():
        shape = shape_of(option)
        value = "" if is_switch(shape) else " ".join([placeholder(shape)] * (shape.length or 1))
        spelt = f"`{flag(name)}`" + (f", `{flag('no_' + name)}`" if is_switch(shape) else "")
        values = ", ".join(f"`{word}`" for word in value.split("|") if word)
        meaning = describe(option).replace("|", r"\|")
        lines.append(f"| {spelt} | {values} | {meaning} |")
    return "\n".join(lines)


def reference() -> str:
    names = commands.homes()
    contents = [f"| [`{name}`](#{name}) | {commands.summary(name)} |" for name in names]
    blocks = [INTRODUCTION, "\n".join(["| Command | Purpose |", "|---|---|", *contents])]
    for name in names:
        command = commands.load(name)
        blocks += [f"## {name}", f"`{command.usage}`", command.description]
        blocks += [
            option_table(options)
            for options in command.groups.values()
            if options not in SHARED_GROUPS.values()
        ]
        if command.examples:
            blocks.append(f"```sh\n{command.examples}\n```")
    blocks.append("## Flags of every operation")
    for title, options in SHARED_GROUPS.items():
        blocks += [f"### {title}", option_table(options)]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
