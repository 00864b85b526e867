"""Users' SQL, which is in DuckDB's dialect, as Spark SQL."""

import sqlglot

from sqlmine.engines.duckdb_syntax import one_expression, one_query


def expression(text: str) -> str:
    return sqlglot.transpile(one_expression(text), read="duckdb", write="spark")[0]


def query(text: str, tables: dict[str, str]) -> str:
    return sqlglot.transpile(one_query(text), read="duckdb", write="spark")[0]
