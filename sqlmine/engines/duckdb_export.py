"""DuckDB's own writers: COPY for files, and tables in database files."""

from pathlib import Path

import duckdb
from duckdb.sqltypes import DuckDBPyType

from sqlmine.engines.base import FileFormat, TableSlot
from sqlmine.engines.duckdb_sessions import Connection
from sqlmine.engines.duckdb_syntax import quote_name, quote_text

_COPY_OPTIONS: dict[FileFormat, str] = {
    "parquet": "format parquet",
    "csv": "format csv, header",
    "tsv": "format csv, header, delimiter '\t'",
    "jsonl": "format json",
    "json": "format json, array",
}


def copy_to(cursor: Connection, query: str, path: Path, file_format: FileFormat) -> None:
    convert = {"parquet": _for_parquet, "json": _for_json, "jsonl": _for_json}.get(file_format)
    if convert:
        relation = cursor.sql(query)
        columns = ", ".join(
            f"{convert(name, type_)} as {name}"
            for name, type_ in zip(map(quote_name, relation.columns), relation.types, strict=True)
        )
        query = f"select {columns} from (\n{query}\n)"
    options = f"{_COPY_OPTIONS[file_format]}, use_tmp_file false"
    cursor.execute(f"copy (\n{query}\n) to {quote_text(str(path))} ({options})").fetchall()


def find_slot(cursor: Connection, catalog: str, name: str) -> TableSlot:
    """`schema.table` if the database has that schema; otherwise the dot is part of the name."""
    schemas = cursor.execute(
        "select lower(schema_name) from duckdb_schemas() where database_name = ?", [catalog]
    ).fetchall()
    schema, _, table = name.partition(".")
    if not table or (schema.lower(),) not in schemas:
        schema, table = "main", name
    taken = cursor.execute(
        """select 1 from system.information_schema.tables where table_catalog = ?
           and lower(table_schema) = lower(?) and lower(table_name) = lower(?)""",
        [catalog, schema, table],
    ).fetchall()
    return TableSlot(schema, table, bool(taken))


def _for_parquet(column: str, type_: DuckDBPyType) -> str:
    """Parquet has no 128-bit integer, and DuckDB would round it to a double."""
    return f"cast({column} as {_exact(type_)})" if "HUGEINT" in str(type_) else column


def _exact(type_: DuckDBPyType) -> DuckDBPyType:
    if type_.id in ("hugeint", "uhugeint"):
        return duckdb.decimal_type(38, 0)
    if type_.id not in ("list", "array", "map", "struct"):
        return type_
    parts = {name: _exact(part) for name, part in type_.children if isinstance(part, DuckDBPyType)}
    if type_.id == "struct":
        return duckdb.struct_type(parts)
    if type_.id == "map":
        return duckdb.map_type(parts["key"], parts["value"])
    return duckdb.list_type(parts["child"])


def _for_json(column: str, type_: DuckDBPyType) -> str:
    """JSON has no NaN or Infinity. 1e999 is a valid number that parsers read as infinite."""
    if type_.id == "list" and ("DOUBLE" in str(type_) or "FLOAT" in str(type_)):
        return f"list_transform({column}, lambda element: {_for_json('element', type_.child)})"
    if type_.id not in ("float", "double"):
        return column
    return f"""cast(case when isfinite({column}) then cast({column} as varchar)
        when isinf({column}) then if({column} > 0, '1e999', '-1e999') end as json)"""
