"""Checks users' SQL with DuckDB's own parser. Users write this dialect on every engine."""

import duckdb

from sqlmine.engines.duckdb_errors import translated
from sqlmine.errors import InputError


def one_expression(text: str) -> str:
    """The expression in parentheses, so that it cannot reach into the SQL around it."""
    try:
        with translated():
            duckdb.SQLExpression(text)
    except InputError as error:
        raise InputError(f"{text!r} is not one SQL expression: {error}") from error
    return f"({text}\n)" if "--" in text else f"({text})"


def one_query(text: str) -> str:
    """The query without its closing semicolon."""
    with translated():
        statements = duckdb.extract_statements(text)
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise InputError("The SQL must be exactly one SELECT query.")
    encoded = text.encode()
    starts = [start for start, _ in duckdb.tokenize(text)]
    end = next((start for start in starts if encoded[start : start + 1] == b";"), len(encoded))
    return encoded[:end].decode() + "\n"
