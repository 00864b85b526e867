"""A model as one SELECT. It is applied to an empty table, and the SQL that results is rewritten."""

from collections.abc import Sequence
from functools import cache
from typing import get_args

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB

from sqlmine.core.columns import HIDDEN
from sqlmine.core.model import Dialect, Model
from sqlmine.core.portable import spelling
from sqlmine.core.portable.expressions import Rewriter
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse, connect
from sqlmine.engines.base import Kind
from sqlmine.engines.duckdb_syntax import quote_name
from sqlmine.engines.spark_sql.syntax import Node, parse
from sqlmine.errors import InputError, unknown

_TYPES: dict[Kind, str] = {
    **{"integer": "bigint", "decimal": "decimal(18, 6)", "float": "double", "boolean": "boolean"},
    **{"text": "varchar", "date": "date", "timestamp": "timestamp", "list": "varchar[]"},
    "other": "blob",
}
_SOURCE = f"{HIDDEN}source"
Schema = list[tuple[str, str]]


class _Blank(Table):
    """Stands for the table that the exported SQL will read."""

    for_export = True

    def __init__(self, warehouse: Warehouse, schema: Schema) -> None:
        super().__init__(warehouse, Relation(f"{_empty(schema)} /* {_SOURCE} */"))

    def in_order(self) -> Table:
        return self  # a SELECT promises no order


def export(model: Model, table: str | Sequence[str], dialect: str) -> str:
    if dialect not in get_args(Dialect):
        raise unknown("dialect", str(dialect), get_args(Dialect))
    parts = table.split(".") if isinstance(table, str) else table
    if not (isinstance(parts, Sequence) and parts and all(isinstance(p, str) and p for p in parts)):
        raise InputError("Name the table as 'schema.table', or as a list of its name's parts.")
    source = ".".join(spelling.name(part, dialect) for part in parts)
    prefix = "stage" if parts[0].lower().startswith("step_") else "step"
    schema = [(name, _TYPES[kind]) for name, kind in model.fitted_on.items()]
    selects: list[str] = []

    def next_source() -> str:
        return f"{prefix}_{len(selects)}" if selects else source

    with connect(threads=1) as warehouse:
        for stage in model.stages():
            blank = _Blank(warehouse, schema)
            result = stage.apply(blank)
            if result.relation.needs:
                raise InputError(f"This {stage.kind} is too large for one SELECT. Use apply.")
            query, marker = result.relation.query, blank.relation.source
            if dialect == "duckdb" and " as enum(" not in query:
                selects.append(query.replace(marker, next_source()))
            else:
                for layer in _layers(query.replace(marker, _SOURCE), dialect):
                    outputs, schema = _outputs(layer, schema, warehouse, dialect)
                    selects.append(f"select\n    {outputs}\nfrom {next_source()}")
            schema = [(column.name, column.type.sql) for column in result.columns]
    named = [f"{prefix}_{i} as (\n{select}\n)" for i, select in enumerate(selects[:-1], 1)]
    return ("with " + ",\n".join(named) + "\n" if named else "") + selects[-1]


def _empty(schema: Schema) -> str:
    listed = ", ".join(f"cast(null as {type_}) as {quote_name(name)}" for name, type_ in schema)
    return f"select {listed} where false"


def _layers(query: str, dialect: str) -> list[Node]:
    """Nested projections, from the innermost out."""
    try:
        node = parse(query)
    except InputError as error:
        raise spelling.refuse("this model's SQL", dialect) from error
    layers: list[Node] = []
    while isinstance(node, exp.Select):
        if extra := {key for key, value in node.args.items() if value} - {"expressions", "from_"}:
            raise spelling.refuse(f"a query with {min(extra).strip('_').upper()}", dialect)
        layers.insert(0, node)
        node = node.args["from_"].this.unnest()
    if node.name != _SOURCE:
        raise spelling.refuse(node.sql("duckdb"), dialect)
    return layers


def _outputs(layer: Node, schema: Schema, warehouse: Warehouse, dialect: str) -> tuple[str, Schema]:
    """A projection's select list in the dialect, and the columns that it gives."""
    rows, known = _empty(schema), {name.lower(): name for name, _ in schema}

    @cache
    def type_of(sql: str) -> str:
        return warehouse.engine.describe(f"select {sql} from ({rows})")[0][1].sql

    for column in layer.find_all(exp.Column):  # quoted names have a case in most databases
        if column.name.lower() in known:
            column.set("this", exp.to_identifier(known[column.name.lower()], quoted=True))
    items: list[Node] = []
    for item in layer.expressions:
        is_star = isinstance(item, exp.Star) and not any(item.args.values())
        items += [exp.column(name, quoted=True) for name, _ in schema] if is_star else [item]
    lines, columns = [], []
    for item in items:
        value, name = item.unalias(), spelling.name(item.alias_or_name, dialect)
        type_ = type_of(_in_duckdb(value))
        if dialect == "duckdb":
            sql = _with_one_enum(value, type_)
        else:
            sql = Rewriter(dialect, type_of).sql(value)
        lines.append(sql if sql == name else f"{sql} as {name}")
        columns.append((item.alias_or_name, type_))
    return ",\n    ".join(lines), columns


def _with_one_enum(value: Node, type_: str) -> str:
    """Labels that each repeat their type are quick to run, but hard to read."""
    typed = [cast for cast in value.find_all(exp.Cast) if cast.to.is_type("enum")]
    if len(typed) < 2 or not type_.startswith("ENUM"):
        return _in_duckdb(value)
    for cast in typed:
        if cast.this.is_string and cast.arg_key in ("true", "default"):
            cast.replace(cast.this)
    return f"cast({_in_duckdb(value)} as {type_})"


def _in_duckdb(node: Node) -> str:
    dialect = DuckDB()
    dialect.INDEX_OFFSET = 0  # as it was parsed
    return dialect.generate(node, comments=False, normalize_functions=False)
