"""Checks SQL that is kept in a file. It may compute from its row, and reach nothing else.

The check walks DuckDB's own parse tree. Whatever is not listed here is refused.
"""

from collections.abc import Collection, Iterator
from typing import Any

from sqlmine.engines.duckdb_syntax import expression_nodes
from sqlmine.errors import InputError

_OPERATORS = "+ - * / // % ** ^ & | ~ << >> || ^@ @> <@ && ~~ !~~ ~~* !~~* ~~~ ->>"
_NUMBERS = """
    abs acos acosh asin asinh atan atan2 atanh bit_count cbrt ceil ceiling cos cosh cot degrees
    even exp factorial floor fmod gamma gcd greatest isfinite isinf isnan lcm least lgamma ln log
    log10 log2 mod pi pow power radians round round_even roundbankers sign sin sinh sqrt tan tanh
    trunc xor coalesce if ifnull nullif
"""
_TEXT = """
    ascii chr concat concat_ws contains damerau_levenshtein ends_with format hamming
    ilike_escape instr jaccard jaro_similarity jaro_winkler_similarity lcase left len length
    levenshtein like_escape lower lpad ltrim md5 nfc_normalize not_ilike_escape not_like_escape
    position prefix printf regexp_extract regexp_extract_all regexp_full_match regexp_matches
    regexp_replace regexp_split_to_array replace reverse right rpad rtrim sha1 sha256 split
    split_part starts_with str_split string_split strip_accents strlen strpos substr substring
    suffix translate trim ucase unicode upper json_extract json_extract_string
"""
_TIMES = """
    century date_add date_diff date_part date_sub date_trunc datediff datepart datesub datetrunc
    day dayname dayofmonth dayofweek dayofyear decade epoch epoch_ms epoch_us hour isodow isoyear
    last_day make_date make_time make_timestamp microsecond millisecond minute month monthname
    quarter second strftime strptime time_bucket timezone to_days to_hours to_microseconds
    to_milliseconds to_minutes to_months to_quarters to_seconds to_timestamp to_weeks to_years
    try_strptime week weekday weekofyear year yearweek
"""
_LISTS = """
    array_contains array_length array_to_string list_avg list_concat list_contains list_distinct
    list_extract list_filter list_has_all list_has_any list_max list_min list_position list_slice
    list_sort list_sum list_transform list_value map row struct_extract struct_pack
"""
_AGGREGATES = """
    arg_max arg_min avg bit_and bit_or bit_xor bool_and bool_or corr count count_if count_star
    countif covar_pop covar_samp entropy favg fsum geomean kahan_sum kurtosis mad max max_by mean
    median min min_by mode product quantile quantile_cont quantile_disc regr_intercept regr_r2
    regr_slope skewness stddev stddev_pop stddev_samp string_agg sum var_pop var_samp variance
    weighted_avg
"""
PURE_FUNCTIONS = frozenset(" ".join([_OPERATORS, _NUMBERS, _TEXT, _TIMES, _LISTS]).split())
AGGREGATES = frozenset(_AGGREGATES.split())

_PLAIN_NODES = frozenset(
    {"BETWEEN", "CASE", "CAST", "COLLATE", "COLUMN_REF", "COMPARISON", "CONJUNCTION"}
    | {"CONSTANT", "FUNCTION", "LAMBDA", "OPERATOR", "TYPE"}
)
_NODE_NAMES = {"SUBQUERY": "a subquery", "WINDOW": "a window function", "STAR": "* or COLUMNS"}
_SESSION_WORDS = frozenset(
    {"current_catalog", "current_date", "current_role", "current_schema", "current_time"}
    | {"current_timestamp", "current_user", "localtime", "localtimestamp", "session_user", "user"}
)
"""These parse as columns, and call a function where no column has the name."""


def require_pure(text: str, columns: Collection[str] = (), *, aggregates: bool = False) -> None:
    """Refuse all but one expression of pure functions. `columns` are those that it can see."""
    allowed = PURE_FUNCTIONS | AGGREGATES if aggregates else PURE_FUNCTIONS
    session_words = _SESSION_WORDS - {name.lower() for name in columns}
    found = [
        *constructs(text),
        *(f"the function {name}" for name in sorted(functions(text) - allowed)),
        *sorted(names(text) & session_words),
    ]
    if found:
        raise InputError(
            f"Saved SQL may use only pure functions of its row, but {text[:80]!r} has {found[0]}."
        )


def constructs(text: str) -> Iterator[str]:
    """The parts of an expression that are more than values, operators and calls, in words."""
    for node in expression_nodes(text):
        if node["class"] not in _PLAIN_NODES:
            yield _NODE_NAMES.get(node["class"], f"a {node['class'].lower().replace('_', ' ')}")


def functions(text: str) -> set[str]:
    return {_called(node) for node in expression_nodes(text) if node["class"] == "FUNCTION"}


def names(text: str) -> set[str]:
    """Every name that may be a column, in lower case."""
    return {
        name.lower() for node in expression_nodes(text) for name in node.get("column_names", ())
    }


def _called(node: dict[str, Any]) -> str:
    """With its schema, since a function in another schema is another function."""
    schema = "" if node.get("schema") == "main" else node.get("schema")
    return ".".join(filter(None, [node.get("catalog"), schema, node["function_name"]])).lower()
