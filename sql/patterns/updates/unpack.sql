{# One part of a packed state. See pack.sql. #}
{% if part == "dictionary" %}
select code, item from {{ packed }} where code is not null
{% elif part == "sets" %}
select 0 as grp, items, count from {{ packed }} where count is not null
{% else %}
select block, bits from {{ packed }} where block is not null
{% endif %}
