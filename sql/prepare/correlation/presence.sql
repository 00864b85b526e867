{# Numbered rows, with which columns they have. Each block of columns is one word, and each of its
   columns has a field of `bits` bits there, so adding words counts all of them at once.
   in: relation, columns, blocks (lists of places in columns), bits   out: id, xs, words #}
{% from "prepare/correlation/macros.sql" import listed, numbers %}
{% set words = [] %}
{% for block in blocks %}
{% set word %}
cast(0 as bigint){% for i in block %} + case when x{{ i }} is null then 0 else {{ 2 ** (bits * loop.index0) }} end{% endfor %}
{% endset %}
{{ words.append(word) or "" }}
{% endfor %}
select {{ d.row_id() }} as id, {{ listed("x", columns | length) }} as xs, {{ d.list(words) }} as words
from ({{ numbers(relation, columns) }})
