"""Renders the templates in `sql/`.

Every parameter is sealed before a template sees it: text becomes a quoted literal, a name a
quoted identifier, and an unknown type is refused. No bare user text exists inside a template, so
no filter or operator there can let any out.
"""

import dataclasses
import datetime
import decimal
import math
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from sqlmine.core.columns import Column, Name, SortKey
from sqlmine.core.relation import Relation, Scratch
from sqlmine.engines.base import Engine, SqlType


def resource_folder(name: str) -> Path:
    """A top-level folder of the project, which a wheel holds inside the package."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


@dataclasses.dataclass(frozen=True)
class Sql:
    """SQL that is already checked, such as the result of `Engine.expression`."""

    text: str


def render(engine: Engine, template: str, /, **parameters: object) -> Relation:
    """The relation that `sql/<template>.sql` defines. Nothing runs."""
    sealer = _Sealer(engine)
    sealed = {key: sealer.seal(value) for key, value in parameters.items()}
    text = _environment(engine.dialect).get_template(f"{template}.sql").render(sealed)
    return Relation(text.strip(), needs=frozenset(sealer.needs), inputs=frozenset(sealer.inputs))


class _Sealed(str):
    """Quoted text that also has attributes, such as a column's kind."""

    def having(self, **attributes: object) -> "_Sealed":
        vars(self).update(attributes)
        return self


class _Integer(int):
    def __str__(self) -> str:
        return f"({self:d})" if self < 0 else f"{self:d}"  # `5--1` would start a comment


class _Double(float):
    def __str__(self) -> str:
        text = "NaN" if math.isnan(self) else float.__repr__(self).replace("inf", "Infinity")
        return f"cast('{text}' as double)"  # a bare 0.1 is a DECIMAL


class _Sealer:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.needs: set[Scratch] = set()
        self.inputs: set[Path] = set()

    def seal(self, value: object) -> Any:
        match value:
            case None | bool():
                return value
            case int():
                return _Integer(value)
            case float():
                return _Double(value)
            case str():
                return self.engine.quote_text(value)
            case Sql():
                return value.text
            case Relation():
                self.needs |= value.needs
                self.inputs |= value.inputs
                return _Sealed(value.source).having(rows=value.rows)
            case Name():
                return self._name(value)
            case SqlType():
                return _Sealed(value.sql).having(kind=value.kind, element=self.seal(value.element))
            case list() | tuple() | range():
                return [self.seal(element) for element in value]
            case dict():
                return {key: self.seal(value[key]) for key in value if _field_name(key)}
            case decimal.Decimal() if value.is_finite():
                return f"({value:f})"
            case datetime.datetime():
                return f"timestamp{'tz' if value.tzinfo else ''} '{value.isoformat(' ')}'"
            case datetime.date():
                return f"date '{value.isoformat()}'"
        if dataclasses.is_dataclass(value):
            return {f.name: self.seal(getattr(value, f.name)) for f in dataclasses.fields(value)}
        raise TypeError(f"A template cannot take a {type(value).__name__}")

    def _name(self, name: Name) -> _Sealed:
        sealed = _Sealed(self.engine.quote_name(name.name)).having(text=self.seal(name.name))
        if isinstance(name, Column):
            return sealed.having(
                kind=name.kind, type=self.seal(name.type), members=self.seal(name.members)
            )
        if isinstance(name, SortKey):
            return sealed.having(descending=name.descending, members=self.seal(name.members))
        return sealed


def _field_name(key: object) -> bool:
    """A dict is a record. Keys are not sealed, so user text belongs in a list of pairs."""
    if isinstance(key, str) and key.isascii() and key.isidentifier():
        return True
    raise TypeError(f"{key!r} is not a field name")


@jinja2.pass_context  # stops Jinja from folding constants without calling this
def _finalize(_: object, value: object) -> object:
    match value:
        case str() | jinja2.Undefined():
            return value
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case int():
            return _Integer(value)
        case float():
            return _Double(value)
    raise TypeError(f"A template cannot print a {type(value).__name__}")


@cache
def _environment(dialect: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource_folder("sql")),
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern="sqlmine-%s.cache"),
        undefined=jinja2.StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["d"] = environment.get_template(f"dialects/{dialect}.sql").module
    return environment
