"""Finds what a query reads, so that no output replaces it."""

from pathlib import Path

from sqlmine.engines.base import table_path
from sqlmine.engines.duckdb_sessions import Connection
from sqlmine.engines.duckdb_syntax import references, view_body

_CATALOG = """
    select lower(database_name), lower(schema_name), lower(name), path, definition,
           temporary or database_name = current_database()
                        and list_contains(current_schemas(true), schema_name) as on_search_path
    from (select database_name, schema_name, table_name as name, temporary, null as definition
          from duckdb_tables()
          union all
          select database_name, schema_name, view_name, temporary, sql
          from duckdb_views() where not internal)
    join (select database_name, path from duckdb_databases()) using (database_name)
    where not regexp_full_match(database_name, 'sqlmine_[0-9a-f]{12}')"""


def inputs_of(cursor: Connection, query: str) -> frozenset[Path]:
    """The stored tables, files and globs that a query names, directly or through views."""
    entries = cursor.execute(_CATALOG).fetchall()
    inputs: set[Path] = set()
    pending: list[tuple[str, str | None]] = [(query, None)]
    seen = set(pending)
    while pending:
        text, home_schema = pending.pop()
        tables, arguments = references(text)
        files = {name for *_, name in tables if "." in name} | arguments
        inputs |= {Path(file).absolute() for file in files if file and "\0" not in file}
        named = {tuple(part.lower() for part in parts) for parts in tables}
        for catalog, schema, name, file, definition, on_search_path in entries:
            spellings: set[tuple[str, ...]] = {(catalog, schema, name), (schema, name)}
            if on_search_path or schema in (home_schema, "main"):
                spellings |= {(name,), (catalog, name)}
            if not named & spellings:
                continue
            if file:
                inputs.add(table_path(Path(file).resolve(), schema, name))
            if definition and (view := (view_body(definition), schema)) not in seen:
                seen.add(view)
                pending.append(view)
    return frozenset(inputs)
