{# Parquet files, with their columns matched by name.
   in:  files; keys, pairs of a partition key and its type    out: every column, then the keys #}
select *
from read_parquet(
    {{ d.list(files) }},
    union_by_name = {{ files | length > 1 }},
    {% if keys %}
    hive_types = { {% for key, type in keys %}{{ key }}: '{{ type }}', {% endfor %} },
    {% endif %}
    hive_partitioning = {{ keys | length > 0 }}
)
