"""An options class as command-line flags, and the words typed after them as its values."""

import argparse
import json
from contextlib import suppress
from typing import Any

from pydantic.fields import FieldInfo

from sqlmine.app.annotations import Shape, shape_of
from sqlmine.core.options import Options
from sqlmine.errors import InputError

SHORT_FLAGS = {"output": ["-o"]}
INLINE_CHOICES = 4
"""More choices than this are listed in the description, not beside the flag."""


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_flags(parser: argparse.ArgumentParser, title: str, options: type[Options]) -> None:
    """Add one group of flags. Defaults and checks stay with the options class."""
    group = parser.add_argument_group(title)
    for name, option in options.model_fields.items():
        shape = shape_of(option)
        how: dict[str, Any] = {"action": "append", "metavar": placeholder(shape)}
        if is_switch(shape):
            how = {"action": argparse.BooleanOptionalAction}
        elif _is_tuple(shape):
            how |= {"action": "extend", "nargs": shape.length}
        group.add_argument(
            *SHORT_FLAGS.get(name, []),
            flag(name),
            default=argparse.SUPPRESS,
            help=describe(option).replace("%", "%%"),
            **how,
        )


def given(arguments: argparse.Namespace, options: type[Options]) -> dict[str, Any]:
    """The options that were typed, as Python would be given them."""
    values = {}
    for name, option in options.model_fields.items():
        if name in arguments:
            words = getattr(arguments, name)
            is_set = isinstance(words, bool)
            values[name] = words if is_set else _value(flag(name), words, shape_of(option))
    return values


def is_switch(shape: Shape) -> bool:
    return shape == Shape(scalars=[bool])


def placeholder(shape: Shape) -> str:
    """What stands for the value in the help."""
    kinds = {int: "N", float: "X", str: "TEXT", bool: "true|false"}
    words = ["CHOICE"] if len(shape.choices) > INLINE_CHOICES else list(map(str, shape.choices))
    words += [kinds.get(kind, "VALUE") for kind in shape.scalars]
    if shape.table:
        words.append("TABLE")
    if shape.element:
        words += placeholder(shape.element).split("|")
    if shape.values:
        words.append("KEY=VALUE")
    if shape.record:
        words.append("JSON")
    return "|".join(dict.fromkeys(words))


def describe(option: FieldInfo) -> str:
    """The option's own description, then how to give it and its default."""
    shape = shape_of(option)
    sentences = [option.description.rstrip(".") + "."] if option.description else []
    choices = next((s.choices for s in (shape, shape.element, shape.values) if s and s.choices), [])
    if len(choices) > INLINE_CHOICES or (choices and shape.values and not shape.choices):
        sentences.append(f"Choose from: {', '.join(map(str, choices))}.")
    if (shape.element or shape.values) and not _is_tuple(shape):
        sentences.append("Repeatable.")
    default = option.get_default(call_default_factory=True)
    if option.is_required():
        sentences.append("Required.")
    elif isinstance(default, bool):
        sentences += ["Default: on."] * default
    elif isinstance(default, list | tuple | dict):
        sentences += [f"Default: {json.dumps(default, default=str)}."] * bool(default)
    elif default is not None:
        sentences.append(f"Default: {default!r}.")
    return " ".join(sentences)


def _is_tuple(shape: Shape) -> bool:
    return bool(shape.length) and not (shape.takes_one or shape.values)


def _value(name: str, words: list[str], shape: Shape, in_list: bool = False) -> Any:
    if len(words) == 1 and _may_be_json(words[0], shape, in_list):
        try:
            return json.loads(words[0])
        except ValueError as error:
            if not (shape.takes_text or shape.element):
                raise InputError(f"{name} {words[0]!r} is not valid JSON: {error}.") from error
    if shape.values and all("=" in word for word in words):
        by_key: dict[str, list[str]] = {}
        for word in words:
            key, _, value = word.partition("=")
            by_key.setdefault(key, []).append(value)
        return {key: _value(f"{name} {key}", group, shape.values) for key, group in by_key.items()}
    if shape.takes_one and len(words) == 1:
        return _scalar(words[0], shape)
    if shape.element:
        return [_value(name, [word], shape.element, in_list=True) for word in words]
    if Any in shape.scalars:
        return words
    if shape.takes_many:
        forms = ["one value"] * shape.takes_one + ["KEY=VALUE pairs"] * bool(shape.values)
        expected = " or ".join([*forms, "one JSON object"])
        raise InputError(f"{name} takes {expected}, not {' and '.join(map(repr, words))}.")
    raise InputError(f"{name} takes one value, but was given {len(words)}.")


def _may_be_json(word: str, shape: Shape, in_list: bool) -> bool:
    if word.lstrip().startswith("{"):
        return bool(shape.values or shape.record)
    if not (word.lstrip().startswith("[") and shape.element) or shape.element.element:
        return False
    # An item or a label may well read "[0, 10]", so a plain list of text is never JSON.
    return in_list or bool(shape.values) or not shape.element.takes_text


def _scalar(word: str, shape: Shape) -> Any:
    """Text stays as typed wherever it is allowed, so that 007 is not read as 7."""
    for choice in shape.choices:
        if word == str(choice):
            return choice
    if bool in shape.scalars and word in ("true", "false"):
        return word == "true"
    for kind in (int, float):
        if kind in shape.scalars and not shape.takes_text:
            with suppress(ValueError):
                return kind(word)
    return word
