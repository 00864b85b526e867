-- Everything defined in the current database, to tell whether a shop is still as it was built.
-- out: kind, schema_name, name, definition
with objects(kind, database_name, schema_name, name, definition) as (
    select 'table', database_name, schema_name, table_name, null from duckdb_tables()
    union all
    select 'column', database_name, schema_name, table_name, concat(column_name, ' ', data_type)
    from duckdb_columns() where not internal
    union all
    select 'macro', database_name, schema_name, function_name, null
    from duckdb_functions() where not internal
    union all
    select 'type', database_name, schema_name, type_name, null from duckdb_types() where not internal
    union all
    select 'index', database_name, schema_name, index_name, null from duckdb_indexes()
    union all
    select 'sequence', database_name, schema_name, sequence_name, null from duckdb_sequences()
)

select kind, schema_name, name, definition
from objects
where database_name = current_database()
order by all
