"""Users' SQL, which is in DuckDB's dialect, as Spark SQL with the same meaning."""

from collections.abc import Iterable

from sqlmine.engines import duckdb_syntax
from sqlmine.engines.base import SqlType
from sqlmine.engines.duckdb_errors import translated
from sqlmine.engines.spark_sql.expressions import Field
from sqlmine.engines.spark_sql.queries import Describe, Query, Translator
from sqlmine.engines.spark_sql.syntax import parse
from sqlmine.engines.spark_sql.values import Value, duckdb_type, quote_name, sandbox


def expression(text: str, columns: Iterable[tuple[str, SqlType]], describe: Describe) -> str:
    """One expression over these columns, in parentheses."""
    fields = [Field("", name, Value(quote_name(name), duckdb_type(t))) for name, t in columns]
    scope = Translator({}, describe).scope(fields, {})
    return f"({scope.value(parse(duckdb_syntax.one_expression(text))).sql})"


def query(text: str, tables: dict[str, str], describe: Describe) -> str:
    """One query. `tables` maps further names to Spark SELECTs, which are taken as they are."""
    text = duckdb_syntax.one_query(text)
    translator = Translator(tables, describe)
    sql, _ = translator.query(parse(text), {})
    names = _result_names(text, translator.read)
    listed = ", ".join(f"c{i} as {quote_name(name)}" for i, name in enumerate(names))
    return f"select {listed} from ({sql})"


def _result_names(text: str, tables: dict[tuple[str, ...], Query]) -> list[str]:
    """DuckDB binds the query to empty tables, so it also rejects what it would reject itself."""
    quote = duckdb_syntax.quote_name
    with translated(), sandbox() as empty:
        for parts, (_, columns) in tables.items():
            path = [quote(part) for part in parts]
            if len(path) > 2:
                empty.execute(f"attach if not exists ':memory:' as {path[0]}")
            if len(path) > 1:
                empty.execute(f"create schema if not exists {'.'.join(path[:-1])}")
            listed = ", ".join(f"{quote(name)} {type_}" for name, type_ in columns)
            empty.execute(f"create table {'.'.join(path)} ({listed})")
        return empty.sql(f"select * from (\n{text}\n)").columns
