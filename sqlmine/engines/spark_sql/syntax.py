"""Parses users' SQL, with every function left under the name that they wrote."""

from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.errors import SqlglotError
from sqlglot.parsers.duckdb import DuckDBParser

from sqlmine.engines.spark_sql.values import refuse

Node = Any
"""A node of sqlglot's tree, whose arguments are untyped."""


class _Parser(DuckDBParser):
    FUNCTIONS: ClassVar[dict[str, Any]] = {}
    FUNCTION_PARSERS: ClassVar[dict[str, Any]] = {
        name: DuckDBParser.FUNCTION_PARSERS[name]
        for name in ("CAST", "TRY_CAST", "EXTRACT", "SUBSTRING", "POSITION")
    }


def parse(text: str) -> Node:
    dialect = DuckDB()
    dialect.INDEX_OFFSET = 0  # or sqlglot would shift some list indexes and not others
    try:
        return _Parser(dialect=dialect).parse(dialect.tokenize(text), text)[0]
    except SqlglotError as error:
        raise refuse(f"this SQL ({str(error).partition('. Line')[0]})") from error


def unsupported(node: Node) -> Exception:
    return refuse(repr(node.sql("duckdb")[:80]))


def only(node: Node, *known: str) -> None:
    """Refuse a node with any other clause, so that none is dropped unseen."""
    for key, value in node.args.items():
        if value and key not in known:
            first = value[0] if isinstance(value, list) else value
            shown = (first if isinstance(first, exp.Expression) else node).sql("duckdb")
            raise refuse(f"{key.strip('_').upper()} ({shown[:80].strip()})")
