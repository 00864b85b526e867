"""Checks users' SQL with DuckDB's own parser. Users write this dialect on every engine."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import duckdb

from sqlmine.engines.duckdb_errors import translated
from sqlmine.errors import InputError


def quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quote_text(text: str) -> str:
    quoted = "'" + text.replace("'", "''") + "'"
    return "(" + quoted.replace("\0", "' || chr(0) || '") + ")" if "\0" in text else quoted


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


def view_body(definition: str) -> str:
    """The query of a CREATE VIEW statement, as DuckDB's catalog prints it."""
    encoded = definition.encode()
    starts = (start for start, _ in duckdb.tokenize(definition))
    start = next(start for start in starts if encoded[start : start + 3] == b"AS ")
    return encoded[start + 3 :].decode()


def references(query: str) -> tuple[set[tuple[str, ...]], set[str]]:
    """The tables that a query names, in parts, and the text given to its table functions."""
    tables, arguments = set(), set()
    for node in _nodes(_parsed(query)):
        if node.get("type") == "BASE_TABLE":
            parts = (node["catalog_name"], node["schema_name"], node["table_name"])
            tables.add(tuple(filter(None, parts)))
        elif node.get("type") == "TABLE_FUNCTION":
            constants = (part for part in _nodes(node) if part.get("class") == "CONSTANT")
            values = (value for constant in constants for value in _nodes(constant))
            arguments |= {
                value[key]
                for value in values
                for key in ("value", "text")
                if isinstance(value.get(key), str)
            }
    return tables, arguments


def schema_uses(query: str) -> dict[int, str]:
    """Each schema that a query names without a catalog, by its byte offset."""
    uses = {}
    for node in _nodes(_parsed(query)):
        if node.get("type") == "BASE_TABLE" and node["schema_name"] and not node["catalog_name"]:
            uses[node["query_location"]] = node["schema_name"].lower()
        elif node.get("class") == "FUNCTION" and node.get("schema") and not node.get("catalog"):
            uses[node["query_location"]] = node["schema"].lower()
    return {at: schema for at, schema in uses.items() if schema != "main"}


def expression_nodes(text: str) -> list[dict[str, Any]]:
    """Every node in the parse tree of one expression."""
    tree = _parsed(f"select {one_expression(text)}")
    if not isinstance(tree, dict) or tree.get("error"):
        raise InputError(f"{text!r} is not one SQL expression.")
    return [node for node in _nodes(tree) if "class" in node]


def _parsed(query: str) -> object:
    with translated(), _parser().cursor() as cursor:
        [(tree,)] = cursor.execute("select json_serialize_sql(?)", [query]).fetchall()
    return json.loads(tree)


@cache
def _parser() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1})


def _nodes(tree: object) -> Iterator[dict[str, Any]]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            yield node
            pending.extend(node.values())
        elif isinstance(node, list):
            pending.extend(node)
