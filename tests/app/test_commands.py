"""Holds for every command, so a new operation is checked as soon as it is registered."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

import sqlmine
from sqlmine.app import commands
from sqlmine.app.commands.mine import SHARED_GROUPS
from sqlmine.app.flags import given
from sqlmine.app.jobs.spec import StepKeys
from sqlmine.registry import OPERATIONS

ROOT = Path(__file__).parents[2]


def check_examples(text):
    lines = re.findall(r"^sqlmine [a-z].*", text.replace("\\\n", " "), re.M)
    assert lines
    for line in lines:
        _, name, *words = shlex.split(line.partition(" | ")[0], comments=True)
        command = commands.load(name)
        arguments = command.parse(words)
        for options in command.groups.values():
            options.parse(given(arguments, options))


@pytest.mark.parametrize("name", OPERATIONS)
def test_options_collide_with_nothing(name):
    shared = {field for options in SHARED_GROUPS.values() for field in options.model_fields}
    reserved = shared | set(StepKeys.model_fields) | {"source", "help", "debug", "version"}
    assert not reserved & getattr(sqlmine, name).options.model_fields.keys()
    assert name not in commands.COMMANDS


@pytest.mark.parametrize("name", commands.homes())
def test_help_has_a_summary_and_examples_that_parse(name):
    command = commands.load(name)
    assert commands.summary(name) == command.doc.splitlines()[0]
    assert f"\n  sqlmine {name}" in command.parser().format_help()
    check_examples(command.examples)


def test_the_manual_has_examples_that_parse():
    page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    check_examples("\n".join(re.findall(r"```sh\n(.*?)```", page, re.S)))


def test_the_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "reference.py"))
    current = script["PAGE"].read_text(encoding="utf-8") == script["reference"]()
    assert current, "run: python scripts/reference.py"
