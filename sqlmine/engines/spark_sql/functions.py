"""The functions and operators that users may call, with Spark SQL that gives DuckDB's values.

Each name maps a pattern over its arguments' kinds (see `kind_of`) to a template or a function.
"""

import re
from collections.abc import Callable, Sequence

from sqlmine.engines.spark_sql import patterns
from sqlmine.engines.spark_sql.values import (
    NULL,
    Value,
    convert,
    kind_of,
    quote_text,
    refuse,
    type_of,
    typed,
    unify,
)

Forms = dict[str, str | Callable[..., str]]
N, WHEN, ANY = "[idf]", "[DT]", "[^lo]"

_PARTS = {
    **{part: part + "({0})" for part in ("year", "quarter", "month", "day", "dayofyear")},
    **{part: part + "({0})" for part in ("hour", "minute", "second")},
    "week": "weekofyear({0})",
    "weekofyear": "weekofyear({0})",
    "dayofmonth": "day({0})",
    "dayofweek": "dayofweek({0}) - 1",
    "isodow": "weekday({0}) + 1",
    "isoyear": "extract(yearofweek from {0})",
}
_PART_NAMES = {"dow": "dayofweek", "doy": "dayofyear"}
UNITS = ("year", "quarter", "month", "week", "day", "hour", "minute", "second")


def unit(name: str, known: Sequence[str] = UNITS) -> str:
    part = name.lower().removesuffix("s")
    if (part := _PART_NAMES.get(part, part)) not in known:
        raise refuse(f"the date part {name!r}")
    return part


def _unit(value: Value, known: Sequence[str] = UNITS) -> str:
    return unit(patterns.constant_text(value, "a date part"), known)


def _date_trunc(part: Value, moment: Value) -> str:
    """Spark's own date_trunc goes through the session's time zone, which has gaps."""
    if (name := _unit(part)) in UNITS[:4]:
        return f"trunc(cast({moment.sql} as date), '{name}')"
    day = f"cast({moment.sql} as date)"
    clock = UNITS[5 : UNITS.index(name) + 1]
    fields = [f"{field}({moment.sql})" if field in clock else "0" for field in UNITS[5:]]
    return f"cast({day} as timestamp_ntz) + make_dt_interval(0, {', '.join(fields)})"


def _date_diff(part: Value, start: Value, end: Value) -> str:
    """The boundaries crossed, not the whole units passed."""
    counts = {
        "year": "year({0})",
        "quarter": "year({0}) * 4 + quarter({0})",
        "month": "year({0}) * 12 + month({0})",
        "day": "cast(unix_date(cast({0} as date)) as bigint)",
    }
    for larger, name, size in zip(UNITS[4:], UNITS[5:], (24, 60, 60), strict=False):
        counts[name] = f"({counts[larger]}) * {size} + {name}({{0}})"
    count = counts[_unit(part, list(counts))]
    return f"({count.format(end.sql)}) - ({count.format(start.sql)})"


def _divide(left: Value, right: Value) -> str:
    a, b = convert(left, "DOUBLE").sql, convert(right, "DOUBLE").sql
    if right.literal and re.fullmatch(r"[\d.]*[1-9][\d.]*", right.literal.strip("()")):
        return f"{a} / {b}"
    return f"coalesce(try_divide({a}, {b}), {a} * pow({b}, -1))"


def _round(number: Value, digits: Value | None = None) -> str:
    written = (digits.literal or "").strip("()") if digits else "0"
    if not re.fullmatch(r"-?\d", written):
        raise refuse("round with digits other than a constant from -9 to 9")
    if number.kind != "f":
        return f"round({number.sql}, {written})"
    x, scale = f"cast({number.sql} as double)", f"1e{abs(int(written))}"
    if int(written) < 0:
        return f"round({x} / {scale}) * {scale}"
    return f"if(abs({x}) > 1e290, {x}, round({x} * {scale}) / {scale})"


def _unified(template: str) -> Callable[..., str]:
    def call(*values: Value) -> str:
        parts = [value.sql for value in unify(values)]
        return template.format(*parts, all=", ".join(parts))

    return call


def _as_text(values: Sequence[Value]) -> str:
    return ", ".join(convert(value, "VARCHAR").sql for value in values)


def _regex(template: str, around: str = "{}") -> Callable[..., str]:
    return lambda text, pattern, *rest: template.format(
        text.sql, quote_text(around.format(patterns.java_regex(pattern))), *(v.sql for v in rest)
    )


def _split(text: Value, separator: Value) -> str:
    literal = re.escape(patterns.constant_text(separator, "a separator"))
    pieces = f"split({text.sql}, {quote_text(literal)})"
    return pieces if literal else f"array_remove({pieces}, '')"


def _offset(name: str) -> Callable[..., str]:
    def call(value: Value, steps: Value | None = None, default: Value | None = None) -> str:
        fallback = convert(default, value.type).sql if default else "null"
        return f"{name}({value.sql}, {f'int({steps.sql})' if steps else 1}, {fallback})"

    return call


def _decimal_median(number: Value, over: str, distinct: str) -> str:
    """DuckDB keeps the type, and cuts off the half of a last digit."""
    units = 10 ** int(number.type[:-1].partition(",")[2])
    return f"bigint(percentile(double({number.sql} * {units}), 0.5){over}) / {units}BD"


def _log(name: str) -> Forms:
    return {N: f"if({{0}} <= 0, double(if({{0}} = 0, '-inf', 'nan')), {name}({{0}}))"}


_LOWER = "lower(translate({0}, 'İΣ', 'iσ'))"
_LIKE = r"{0} like replace({1}, '\\', '\\\\')"
# Spark would turn one letter into several, as ß into SS.
_UPPER = (
    "if(length(upper({0})) = length({0}), upper({0}), array_join(transform("
    "split(translate({0}, 'ß', 'ẞ'), ''), c -> if(length(upper(c)) = 1, upper(c), c)), ''))"
)
_SPACES = "' \u00a0\u1680" + "".join(map(chr, range(0x2000, 0x200B))) + "\u202f\u205f\u3000'"
_START = "if({1} < 0, length({0}) + {1} + 1, {1})"
_SUBSTRING = (
    f"substring(left({{0}}, {_START} + greatest({{2}}, 0) - 1 + 0 * {{2}}), "
    f"greatest({_START} + least({{2}}, 0), 1))"
)

FUNCTIONS: dict[str, Forms] = {
    "+": {N * 2: "{0} + {1}", "Di": "date_add({0}, int({1}))", "iD": "date_add({1}, int({0}))"},
    "-": {
        N: "- {0}",
        N * 2: "{0} - {1}",
        "Di": "date_sub({0}, int({1}))",
        "DD": "datediff({0}, {1})",
    },
    "*": {N * 2: "{0} * {1}"},
    "/": {N * 2: _divide},
    "//": {"ii": "{0} div {1}"},
    "%": {"[id][id]": "{0} % {1}", N * 2: "if({1} = 0, {0} * double('nan'), {0} % {1})"},
    "||": {"[^l]{2}": lambda *values: f"concat({_as_text(values)})"},
    "~~": {"tt": _LIKE},
    "~~*": {"tt": _LIKE.format(_LOWER, _LOWER.format("{1}"))},
    "coalesce": {".+": _unified("coalesce({all})")},
    "nullif": {"..": lambda a, b: f"if({_unified('{0} = {1}')(a, b)}, null, {a.sql})"},
    "greatest": {"[^l]{2,}": _unified("greatest({all})")},
    "least": {"[^l]{2,}": _unified("least({all})")},
    **{name: {N: name + "({0})"} for name in ("abs", "exp", "cbrt", "atan", "sin", "cos", "tan")},
    **{name: _log(name) for name in ("ln", "log2", "log10")},
    "sqrt": {N: "sqrt({0})"},
    "pow": {N * 2: "if({0} = 1 and {1} is not null, 1, pow({0}, {1}))"},
    "pi": {"": "pi()"},
    "sign": {N: "if(isnan({0}), 0, sign({0}))"},
    "floor": {"f": "rint({0}) - if(rint({0}) > {0}, 1, 0)", N: "floor({0})"},
    "ceil": {"f": "rint({0}) + if(rint({0}) < {0}, 1, 0)", N: "ceil({0})"},
    "round": {f"{N}i?": _round},
    "isnan": {N: "if({0} is null, null, isnan({0}))"},
    "isinf": {N: "abs(double({0})) = double('inf')"},
    "isfinite": {N: "abs(double({0})) < double('inf')"},
    "length": {"t": "length({0})", "l": "array_size({0})"},
    "lower": {"t": _LOWER},
    "upper": {"t": _UPPER},
    **{
        name: {"t": f"trim({side} {_SPACES} from {{0}})", "tt": f"trim({side} {{1}} from {{0}})"}
        for name, side in {"trim": "both", "ltrim": "leading", "rtrim": "trailing"}.items()
    },
    "substring": {"ti": "substring({0}, {1})", "tii": _SUBSTRING},
    "left": {"ti": "left({0}, if({1} < 0, length({0}) + {1}, {1}))"},
    "right": {"ti": "if({1} is null, null, right({0}, if({1} < 0, length({0}) + {1}, {1})))"},
    "lpad": {"tit": "lpad({0}, {1}, {2})"},
    "rpad": {"tit": "rpad({0}, {1}, {2})"},
    "replace": {"ttt": "replace({0}, {1}, {2})"},
    "concat": {"[^l]+": lambda *values: f"concat_ws('', {_as_text(values)})"},
    "concat_ws": {"t[^l]+": lambda *values: f"concat_ws({_as_text(values)})"},
    "contains": {"tt": "contains({0}, {1})"},
    "starts_with": {"tt": "startswith({0}, {1})"},
    "ends_with": {"tt": "endswith({0}, {1})"},
    "strpos": {"tt": "if({1} = '', 1 + 0 * length({0}), instr({0}, {1}))"},
    "split_part": {
        "tti": "if({2} = 0 or {1} = '', raise_error('split_part needs a separator, and a position "
        "other than 0, on Spark.'), split_part({0}, {1}, {2}))"
    },
    "string_split": {"tt": _split},
    "md5": {"t": "md5({0})"},
    "regexp_matches": {"tt": _regex("{0} rlike {1}")},
    "regexp_full_match": {"tt": _regex("{0} rlike {1}", r"\A(?:{})\z")},
    "regexp_extract": {
        "tt": _regex("regexp_extract({0}, {1}, 0)"),
        "tti": _regex("regexp_extract({0}, {1}, {2})"),
    },
    "regexp_replace": {"tttt?": patterns.regexp_replace},
    **{part: {WHEN: template} for part, template in _PARTS.items()},
    "date_part": {f"t{WHEN}": lambda part, at: _PARTS[_unit(part, list(_PARTS))].format(at.sql)},
    "date_trunc": {f"t{WHEN}": _date_trunc},
    "date_diff": {f"t{WHEN}{WHEN}": _date_diff},
    "dayname": {WHEN: "date_format({0}, 'EEEE')"},
    "monthname": {WHEN: "date_format({0}, 'MMMM')"},
    "last_day": {WHEN: "last_day({0})"},
    "make_date": {"iii": "make_date({0}, {1}, {2})"},
    "strftime": {f"{WHEN}t": patterns.strftime},
    "list_value": {
        ".*": lambda *values: _unified("array({all})")(*values) if values else "array()"
    },
    "list_extract": {"li": "try_element_at({0}, nullif(int({1}), 0))"},
    "list_contains": {"l.": "array_contains(array_compact({0}), {1})"},
    "array_to_string": {"lt": "array_join({0}, {1})"},
}

# `{over}` takes the window, and `{distinct}` the keyword.
AGGREGATES: dict[str, Forms] = {
    "count": {".": "count({distinct}{0}){over}"},
    "count_if": {"b": "sum({distinct}int({0})){over}"},
    "sum": {"i": "sum({distinct}cast({0} as decimal(38,0))){over}", N: "sum({distinct}{0}){over}"},
    "avg": {N: "avg({distinct}double({0})){over}"},
    **{name: {ANY: name + "({distinct}{0}){over}"} for name in ("min", "max")},
    **{name: {"b": name + "({0}){over}"} for name in ("bool_and", "bool_or")},
    **{
        name: {N: name + "({distinct}double({0})){over}"}
        for name in ("stddev_samp", "stddev_pop", "var_samp", "var_pop")
    },
    **{name: {N * 2: name + "({0}, {1}){over}"} for name in ("covar_samp", "covar_pop")},
    "median": {"[if]": "percentile(double({0}), 0.5){over}", "d": _decimal_median},
    "quantile_cont": {f"[if]{N}": "percentile(double({0}), {1}){over}"},
}

WINDOWS: dict[str, Forms] = {
    **{
        name: {"": name + "()"}
        for name in ("row_number", "rank", "dense_rank", "percent_rank", "cume_dist")
    },
    "ntile": {"i": "ntile({0})"},
    **{name: {".(i.?)?": _offset(name)} for name in ("lag", "lead")},
    **{name: {".": name + "({0})"} for name in ("first_value", "last_value")},
}

SYNONYMS = {
    **{"ifnull": "coalesce", "power": "pow", "log": "log10", "ceiling": "ceil", "mod": "%"},
    **{"len": "length", "substr": "substring", "instr": "strpos", "datepart": "date_part"},
    **{"datediff": "date_diff", "datetrunc": "date_trunc", "array_contains": "list_contains"},
    **{"mean": "avg", "stddev": "stddev_samp", "variance": "var_samp"},
}


def spark_call(name: str, forms: Forms, arguments: Sequence[Value], **clauses: str) -> str:
    kinds = "".join(value.kind for value in arguments)
    form = next((form for key, form in forms.items() if re.fullmatch(key, kinds)), None)
    if form is None or (
        clauses.get("distinct") and not (isinstance(form, str) and "{distinct}" in form)
    ):
        types = ", ".join(value.type for value in arguments)
        raise refuse(f"{name}({clauses.get('distinct', '')}{types})", "Cast or rewrite it.")
    if isinstance(form, str):
        return form.format(*(value.sql for value in arguments), **clauses)
    return form(*arguments, **clauses)


def call_function(name: str, values: list[Value]) -> Value:
    shown = [value.stand_in for value in values]
    if name.isidentifier():
        type_ = type_of(f"{name}({', '.join(shown)})")
    else:
        type_ = type_of(f" {name} ".join(shown) if len(shown) > 1 else f"{name} {shown[0]}")
    if name in ("+", "-", "*", "%", "//") and all(value.kind in "idf" for value in values):
        if kind_of(type_) != "d":
            values = [convert(value, type_) for value in values]
        elif type_.startswith("DECIMAL(38,") and int(type_[11:-1]) > 6:
            raise refuse(f"arithmetic in {type_}, which it would round,", "Cast to DOUBLE.")
    sql = spark_call(name, FUNCTIONS[name], values)
    return Value("null", NULL) if type_ == NULL else typed(sql, type_)
