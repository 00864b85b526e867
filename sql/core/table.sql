{# A table of the engine's catalog, from the parts of its name. #}
select * from {{ parts | join(".") }}
