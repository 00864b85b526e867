"""How each database spells names, constants, types and functions."""

import math

from sqlglot import exp

from sqlmine.engines import duckdb_syntax
from sqlmine.engines.spark_sql import values as spark
from sqlmine.errors import InputError

POSTGRES_NAME_BYTES = 63
Spellings = dict[str, str | None]


def _each(usual: str | None = None, **others: str | None) -> Spellings:
    """None where a database has nothing with the same meaning."""
    return dict.fromkeys(("spark", "postgres", "snowflake", "bigquery"), usual) | others


TYPES = {
    "TINYINT": _each("tinyint", postgres="smallint"),
    "SMALLINT": _each("smallint"),
    "INTEGER": _each("integer"),
    "BIGINT": _each("bigint"),
    "HUGEINT": _each("decimal(38, 0)", bigquery="bignumeric"),
    "FLOAT": _each(spark="float", postgres="real"),
    "DOUBLE": _each("double", postgres="float8", bigquery="float64"),
    "VARCHAR": _each("string", postgres="text"),
    "BOOLEAN": _each("boolean", bigquery="bool"),
    "DATE": _each("date"),
    "TIMESTAMP": _each("timestamp_ntz", postgres="timestamp", bigquery="datetime"),
    "TIMESTAMP WITH TIME ZONE": _each(
        "timestamp_ltz", postgres="timestamptz", bigquery="timestamp"
    ),
}

_DAYS = _each(
    "datediff(day, {1}, {0})",
    spark="datediff({0}, {1})",
    postgres="({0} - {1})",
    bigquery="date_diff({0}, {1}, day)",
)
_AS_IT_IS = _each("{0}")
_PARTS = ("year", "quarter", "month", "day", "hour", "minute")

# Each name maps a pattern over its arguments' kinds (see `kind_of`) to its spellings. Arguments
# come bracketed where needed, and every spelling must bind as tightly as a call does. Spark's
# gaps are filled by the engine's own translator. A constant unit or format is part of the name.
FUNCTIONS: dict[str, dict[str, Spellings]] = {
    "-": {"DD": _DAYS, "Di": _each("({0} - cast({1} as integer))")},
    "+": {"Di": _each("({0} + cast({1} as integer))")},
    "/": {
        "ff": _each(
            "case when {1} = 0 then {0} * {inf} else {0} / {1} end",
            bigquery="ieee_divide({0}, {1})",
        )
    },
    "//": {
        "ii": _each(
            "(({0} - mod({0}, {1})) / {1})",
            spark="({0} div {1})",
            postgres="({0} / {1})",
            bigquery="div({0}, {1})",
        )
    },
    "%": {"[id][id]": _each("mod({0}, {1})")},
    "||": {"[tiD][tiD]": _each("(cast({0} as {text}) || cast({1} as {text}))")},
    "~~": {"tt": _each(postgres="({0} like {1} escape '')", snowflake="({0} like {1})")},
    "isnan": {
        "f": _each("({0} = {nan})", bigquery="is_nan({0})"),
        "[id]": _each("({0} <> {0})"),
    },
    "isinf": {"[idf]": _each("(abs({0}) = {inf})")},
    "isfinite": {"[idf]": _each("(abs({0}) < {inf})")},
    "abs": {"[idf]": _each("abs({0})")},
    "coalesce": {".+": _each("coalesce({all})")},
    "nullif": {"..": _each("nullif({0}, {1})")},
    **{
        name: {"[idf]+|D+|T+": _each(name + "({all})", snowflake=None, bigquery=None)}
        for name in ("least", "greatest")
    },
    **{
        name: {"i": _AS_IT_IS, "[df]": _each(name + "({0})", spark=None)}
        for name in ("floor", "ceil")
    },
    "round": {
        "i": _AS_IT_IS,
        "di?": _each("round({all})"),
        "f": _each(  # Postgres would round a half to the even number
            "round({0})",
            spark=None,
            postgres="case when abs({0}) < {inf} "
            "then trunc({0}) + trunc(({0} - trunc({0})) * 2) else {0} end",
        ),
    },
    "sqrt": {"[idf]": _each("case when {0} < 0 then {nan} else sqrt(cast({0} as {double})) end")},
    "exp": {"[idf]": _each("exp(cast({0} as {double}))")},
    "pow": {"[idf]{2}": _each("power(cast({0} as {double}), cast({1} as {double}))", spark=None)},
    **{
        name: {
            "[idf]": {
                dialect: "case when {0} < 0 then {nan} when {0} = 0 then -{inf} else "
                + call.format("cast({0} as {double})")
                + " end"
                for dialect, call in calls.items()
                if call
            }
        }
        for name, calls in {
            "ln": _each("ln({})"),
            "log10": _each("log10({})", snowflake="log(10, {})"),
        }.items()
    },
    **{name: {"t": _each(name + "({0})", spark=None)} for name in ("lower", "upper")},
    "length": {"t": _each("length({0})")},
    "replace": {"ttt": _each("replace({all})")},
    "strpos": {"tt": _each("strpos({all})", spark=None, snowflake="position({1}, {0})")},
    "starts_with": {
        "tt": _each(
            "startswith({all})", postgres="starts_with({all})", bigquery="starts_with({all})"
        )
    },
    "contains": {"tt": _each("(strpos({all}) > 0)", spark=None, snowflake="contains({all})")},
    **{
        part: {
            "[DT]" if part in _PARTS[:4] else "T": _each(
                f"cast(extract({part} from {{0}}) as bigint)"
            )
        }
        for part in _PARTS
    },
    **{
        f"date_trunc {unit}": {
            "[DT]": _each(
                f"date_trunc('{unit}', cast({{0}} as timestamp))",
                # Its weeks would start on the day that the session says.
                snowflake="dateadd(day, 1 - dayofweekiso({0}), date_trunc('day', {0}))"
                if unit == "week"
                else f"date_trunc('{unit}', {{0}})",
                bigquery="datetime_trunc(cast({0} as datetime), "
                + unit.replace("week", "isoweek")
                + ")",
            )
        }
        for unit in (*_PARTS, "week")
    },
    "strftime %Y-%m": {
        "[DT]": _each(
            "to_char({0}, 'YYYY-MM')", bigquery="format_date('%E4Y-%m', cast({0} as date))"
        )
    },
    "make_date": {
        "iii": _each(
            "make_date(cast({0} as integer), cast({1} as integer), cast({2} as integer))",
            snowflake="date_from_parts({all})",
            bigquery="date({all})",
        )
    },
    "epoch_us": {
        "T": _each(
            "date_part(epoch_microsecond, {0})",
            spark="case when typeof({0}) = 'timestamp_ntz' "
            "then timestampdiff(microsecond, timestamp_ntz '1970-01-01 00:00:00', {0}) "
            "else unix_micros(cast({0} as timestamp)) end",
            postgres="cast(extract(epoch from {0}) * 1000000 as bigint)",
            bigquery="unix_micros(cast({0} as timestamp))",
        )
    },
}


def refuse(construct: str, dialect: str) -> InputError:
    return InputError(
        f"Cannot export {' '.join(construct.split())[:120]} to {dialect} with the same meaning. "
        "Rewrite it, or use apply."
    )


def name(text: str, dialect: str) -> str:
    if dialect == "postgres" and len(text.encode()) > POSTGRES_NAME_BYTES:
        raise InputError(f"Postgres would cut the name {text!r} short. Use a shorter one.")
    if dialect == "spark":
        if "${" in text:
            raise InputError(f"Spark would take part of the name {text!r} for a variable.")
        return spark.quote_name(text)
    if dialect == "bigquery":
        if "`" in text or "\\" in text:
            raise InputError(f"BigQuery does not allow the name {text!r}. Rename it.")
        return f"`{text}`"
    return duckdb_syntax.quote_name(text)


def text(value: str, dialect: str) -> str:
    if dialect == "spark":
        return spark.quote_text(value)
    return exp.Literal.string(value).sql(dialect)


def double(value: float, dialect: str) -> str:
    """Exactly this double. A bare 0.1 would be a decimal."""
    if not math.isfinite(value):
        word = "NaN" if math.isnan(value) else "-Infinity" if value < 0 else "Infinity"
        if dialect in ("snowflake", "bigquery"):
            word = word.replace("Infinity", "inf")
    elif dialect in ("spark", "bigquery"):
        word = repr(value) + "D" * (dialect == "spark")
        return f"({word})" if word.startswith("-") else word
    else:
        word = repr(value)
    type_ = TYPES["DOUBLE"][dialect]
    return (
        f"'{word}'::{type_}"
        if dialect in ("postgres", "snowflake")
        else f"cast('{word}' as {type_})"
    )
