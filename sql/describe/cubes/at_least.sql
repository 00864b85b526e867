{# in: value; least   out: a condition #}
{{ value }} >= {{ least }}
