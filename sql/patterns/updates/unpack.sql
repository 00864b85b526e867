{# The dictionary or the sets of a packed state, or else its basket ids. See pack.sql. #}
{% if dictionary is defined %}
select code, item from {{ packed }} where code is not null
{% elif sets is defined %}
select 0 as grp, items, count from {{ packed }} where count is not null
{% else %}
select block, bits from {{ packed }} where block is not null
{% endif %}
