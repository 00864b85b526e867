"""Typed pieces of Spark SQL, and casts between them. DuckDB's own binder decides every type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import duckdb

from sqlmine.engines.base import SqlType
from sqlmine.engines.duckdb_errors import translated
from sqlmine.errors import InputError

NULL, OPAQUE = '"NULL"', "BLOB"
_TYPES = {
    "TINYINT": ("tinyint", "i"),
    "SMALLINT": ("smallint", "i"),
    "INTEGER": ("int", "i"),
    "BIGINT": ("bigint", "i"),
    "HUGEINT": ("decimal(38,0)", "i"),
    "FLOAT": ("float", "f"),
    "DOUBLE": ("double", "f"),
    "VARCHAR": ("string", "t"),
    "BOOLEAN": ("boolean", "b"),
    "DATE": ("date", "D"),
    "TIMESTAMP": ("timestamp_ntz", "T"),
    "TIMESTAMP WITH TIME ZONE": ("timestamp", "T"),
}
"""DuckDB's types, each with its name on Spark and a letter for its kind."""

_PLAIN_CASTS = re.compile(r"[if]f|df|[id]d|[ib]i|[idf]b|bf|[idbD]t|[DT][DT]")
_NOT_NUMBER = r"(?is)^(?!.*(inf|nan))(\D*|.*[^\da-fx_.+\s-].*)\z"
_NOT_DATE = r"(?i)^(?!\s*-?(\d+\D\d|inf|epoch))"
_TEXT_FORMS = {
    "i": (r"[+-]?\d+", _NOT_NUMBER),
    "d": (r"[+-]?\d+(\.\d+)?", _NOT_NUMBER),
    "f": (r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?", _NOT_NUMBER),
    "D": (r"\d{4}-\d\d-\d\d", _NOT_DATE),
    "T": (r"\d{4}-\d\d-\d\d([ T]([01]\d|2[0-3]):\d\d:[0-5]\d(\.\d{1,6})?)?", _NOT_DATE),
}
"""Text that both engines read alike, and text that neither reads. The rest stops the statement."""


@dataclass(frozen=True)
class Value:
    sql: str
    type: str
    """In DuckDB's words."""
    literal: str | None = None
    """A constant in DuckDB's SQL, since constants adapt to the types around them."""
    text: str | None = None
    """The content of a string constant."""

    @property
    def kind(self) -> str:
        return kind_of(self.type)

    @property
    def stand_in(self) -> str:
        """DuckDB SQL that binds as this value does."""
        return self.literal or f"(select null::{self.type})"


def refuse(construct: str, fix: str = "Rewrite it, or run it on DuckDB.") -> InputError:
    return InputError(f"Cannot run {' '.join(construct.split())} on Spark. {fix}")


def quote_name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def quote_text(text: str) -> str:
    """`${` is broken up, or Spark might take it for a variable."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\u007b") + "'"


def kind_of(type_: str) -> str:
    """Integer, decimal, float, text, boolean, Date, Timestamp, list or other, by its initial."""
    if type_.endswith("[]"):
        return "l"
    return "d" if type_.startswith("DECIMAL") else _TYPES.get(type_, ("", "o"))[1]


def duckdb_type(type_: SqlType) -> str:
    if type_.element:
        element = duckdb_type(type_.element)
        return OPAQUE if element == OPAQUE else f"{element}[]"
    if type_.kind == "decimal":
        return type_.sql.upper()
    name = "string" if type_.kind == "text" else type_.sql
    return next((ours for ours, (theirs, _) in _TYPES.items() if theirs == name), OPAQUE)


def spark_type(type_: str) -> str:
    if kind_of(type_) == "l":
        return f"array<{spark_type(type_[:-2])}>"
    if kind_of(type_) == "o":
        raise refuse(f"a value of type {type_}")
    return type_.lower() if kind_of(type_) == "d" else _TYPES[type_][0]


def sandbox() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1, "enable_external_access": False})


_binder = cache(sandbox)


@lru_cache(maxsize=4096)
def type_of(duckdb_sql: str) -> str:
    with translated(), _binder().cursor() as cursor:
        return str(cursor.sql(f"select {duckdb_sql}").types[0])


def typed(sql: str, type_: str) -> Value:
    return Value(f"cast({sql} as {spark_type(type_)})", type_)


def constant(duckdb_sql: str) -> Value:
    """A constant as DuckDB reads it."""
    with translated(), _binder().cursor() as cursor:
        [(text,)] = cursor.execute(f"select ({duckdb_sql})::varchar").fetchall()
    type_ = type_of(duckdb_sql)
    sql = typed("null" if text is None else quote_text(text), type_).sql
    return Value(sql, type_, f"({duckdb_sql})")


def convert(value: Value, type_: str, cast: str = "cast") -> Value:
    """What DuckDB's `cast` or `try_cast` gives."""
    if value.type == type_:
        return Value(value.sql, type_, value.literal if value.text is None else None)
    target, kinds, sql = spark_type(type_), value.kind + kind_of(type_), value.sql
    if value.type in (NULL, f"{NULL}[]"):
        return typed(sql, type_)
    if value.literal and kinds[1] != "l" and "ZONE" not in type_:
        return constant(f"{cast}({value.literal} as {type_})")
    if kinds in ("fi", "di"):
        sql = f"{'rint' if kinds == 'fi' else 'round'}({sql})"
    elif kinds == "fd":
        scale = f"1e{type_[:-1].partition(',')[2]}"
        sql = f"round(cast({sql} as double) * {scale}) / {scale}"
    elif kinds[0] == "t" and kinds[1] in _TEXT_FORMS:
        alike, unread = _TEXT_FORMS[kinds[1]]
        known = rf"^ *{alike} *\z" + (f"|{unread}" if cast == "try_cast" else "")
        stop = f"raise_error(concat('Cannot cast the text \"', {sql}, '\" to {type_} on Spark.'))"
        plain = f"nullif(regexp_extract({sql}, {quote_text(f'^ *({alike}) *$')}, 1), '')"
        sql = f"if({sql} not rlike {quote_text(known)}, {stop}, {plain})"
    elif kinds == "ll" and re.fullmatch(
        "ii|[id][df]", kind_of(value.type[:-2]) + kind_of(type_[:-2])
    ):
        pass
    elif not _PLAIN_CASTS.fullmatch(kinds) and kinds != "ff":
        raise refuse(f"a cast from {value.type} to {type_}")
    return Value(f"{cast}({sql} as {target})", type_)


def unify(values: Sequence[Value]) -> list[Value]:
    """The values in the one type that DuckDB would compare or choose them in."""
    if len({value.type for value in values}) == 1:
        return list(values)
    common = type_of(f"coalesce({', '.join(value.stand_in for value in values)})")
    return [convert(value, common) for value in values]
