{# The cells of a delimited file. Nothing is left to the engine's sniffer, which can lose rows.
   in:  file (UTF-8, data rows only), delimiter, width    out: c0, c1, ... as text #}
select *
from read_csv(
    {{ file }},
    auto_detect = false, header = false, hive_partitioning = false, strict_mode = true,
    delim = {{ delimiter }}, quote = '"', escape = '"', comment = '', new_line = '\n',
    columns = { {% for i in range(width) %}'c{{ i }}': 'varchar', {% endfor %} }
)
