"""A job's typed parameters, and the three places that they go: SQL, options and paths."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Self

import duckdb

from sqlmine.engines.duckdb_syntax import quote_text
from sqlmine.errors import InputError, unknown

Value = bool | int | float | str | date | datetime

NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_RELATIVE_DAY = re.compile(r"(today|yesterday)(?:([+-]\d+)d)?")
_UNFIT_FOR_PATH = re.compile(r"^\.*$|^~|[/\\:*?\[\]\x00-\x1f]")
_COUNT_FOLLOWS = re.compile(rb"\b(limit|offset|sample)\s+$", re.I)
"""Where a plain number is needed, and no expression will do."""
_EXPECTED: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a finite number",
    str: "text",
    date: "a date such as 2026-01-31, today, yesterday or today-30d",
    datetime: "a time such as 2026-01-31T08:00:00",
}


@dataclass(frozen=True)
class Parameters:
    values: dict[str, Value]

    @classmethod
    def of(cls, defaults: Mapping[str, Any], given: Mapping[str, Any], today: date) -> Self:
        """Each parameter takes the type of its default. A default such as "today" is a date."""
        for name in given:
            if name not in defaults:
                raise unknown("parameter", name, defaults)
        values = {}
        for name, default in defaults.items():
            if not re.fullmatch(NAME, name):
                raise InputError(f"Name the parameter {name!r} with letters, digits and _ only.")
            is_day = isinstance(default, str) and _RELATIVE_DAY.fullmatch(default)
            kind = date if is_day else type(default)
            if kind not in _EXPECTED:
                raise InputError(
                    f"Give the parameter {name!r} one default: "
                    "text, a number, true or false, a date, or a date with a time."
                )
            value = given.get(name, default)
            try:
                values[name] = _typed(value, kind, today)
            except (ValueError, OverflowError):
                raise InputError(
                    f"The parameter {name!r} takes {_EXPECTED[kind]}, not {value!r}."
                ) from None
        return cls(values)

    def in_sql(self, sql: str) -> str:
        """Each `$name` token becomes a typed constant. Strings and comments hold no tokens."""
        encoded = sql.encode()
        marker = re.compile(rf"\$({NAME})".encode())
        for start, kind in reversed(duckdb.tokenize(sql)):
            if kind == duckdb.token_type.operator and (found := marker.match(encoded, start)):
                value = self._value(found[1].decode())
                is_count = type(value) is int and _COUNT_FOLLOWS.search(encoded, 0, start)
                constant = f" {value} " if is_count else f"({_constant(value)})"
                encoded = encoded[:start] + constant.encode() + encoded[found.end() :]
        return encoded.decode()

    def in_option(self, value: Any, *, is_sql: bool = False) -> Any:
        """A text that is exactly `$name` becomes the value, and `$$name` the text `$name`."""
        if isinstance(value, dict):
            return {key: self.in_option(part, is_sql=is_sql) for key, part in value.items()}
        if isinstance(value, list):
            return [self.in_option(part, is_sql=is_sql) for part in value]
        if not isinstance(value, str):
            return value
        if is_sql:
            return self.in_sql(value)
        if re.fullmatch(rf"\$\$+{NAME}", value):
            return value[1:]
        if re.fullmatch(rf"\${NAME}", value):
            return self._value(value[1:])
        return self.in_path(value)

    def in_path(self, path: str) -> str:
        """Fill in each `${name}`, with a value that cannot lead to another folder."""

        def spelt(found: re.Match[str]) -> str:
            value = self._value(found[1])
            text = str(value).lower() if isinstance(value, bool) else str(value)
            if isinstance(value, datetime):
                text = value.isoformat().replace(":", "")
            if _UNFIT_FOR_PATH.search(text):
                raise InputError(
                    f"{found[1]}={text!r} cannot be part of a path. "
                    "Use a plain name, without / \\ : * ? [ ] or a leading ~."
                )
            return text

        return re.sub(rf"\$\{{({NAME})\}}", spelt, path)

    def _value(self, name: str) -> Value:
        if name not in self.values:
            raise unknown("parameter", name, self.values)
        return self.values[name]


def _typed(value: Any, kind: type, today: date) -> Any:
    if isinstance(value, str) and kind is not str:
        value = _parsed(value, kind, today)
    if kind is float and type(value) is int:
        value = float(value)
    narrower = {int: bool, date: datetime}.get(kind, ())
    if not isinstance(value, kind) or isinstance(value, narrower):
        raise ValueError
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError
    if isinstance(value, int) and abs(value) >= 2**63:
        raise ValueError
    return value


def _parsed(text: str, kind: type, today: date) -> Any:
    if kind is bool:
        return {"true": True, "false": False}.get(text)
    if kind is datetime:
        return datetime.fromisoformat(text)
    if kind is not date:
        return kind(text)
    if day := _RELATIVE_DAY.fullmatch(text):
        return today + timedelta(days=int(day[2] or 0) - (day[1] == "yesterday"))
    return date.fromisoformat(text)


def _constant(value: Value) -> str:
    """Numbers are cast, so that none is taken for a column's position."""
    if isinstance(value, str):
        return quote_text(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return f"cast({value} as {'integer' if abs(value) < 2**31 else 'bigint'})"
    if isinstance(value, datetime):
        type_ = "timestamptz" if value.tzinfo else "timestamp"
    else:
        type_ = "date" if isinstance(value, date) else "double"
    return f"cast({quote_text(str(value))} as {type_})"
