{# JSON records. Without `columns`, every record is looked at to find them.
   in:  file (UTF-8); columns, pairs of a key and its type    out: one column to a key #}
select *
from read_json(
    {{ file }},
    {% if columns %}
    columns = { {% for key, type in columns %}{{ key }}: {{ type }}, {% endfor %} },
    {% else %}
    sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0,
    {% endif %}
    records = true, dateformat = 'iso', timestampformat = 'iso', hive_partitioning = false
)
