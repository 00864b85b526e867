{# What DuckDB writes differently from Spark. Templates call these as d.name(...).
   List positions count from 1. #}

{# A value as text, spelt alike on every engine. `kind` is needed for floats and decimals. #}
{% macro text(value, kind=none) %}
{% if kind == "decimal" %}regexp_replace(cast({{ value }} as varchar), '^(-?)[.]', '\10.')
{%- else %}cast({{ value }} as varchar){% endif %}
{% endmacro %}
{% macro is_finite_time(value) %}isfinite({{ value }}){% endmacro %}
{% macro divide_whole(a, b) %}(({{ a }}) // ({{ b }})){% endmacro %}
{% macro shift_right(value, bits) %}(({{ value }}) >> ({{ bits }})){% endmacro %}
{% macro is_finite(value) %}isfinite({{ value }}){% endmacro %}

{# A number that no other row of a materialized table has. #}
{% macro row_id() %}row_number() over (){% endmacro %}

{# Goes straight after `select`, and names the small sides of its joins. #}
{% macro broadcast() %}{{ "" if varargs else "" }}{% endmacro %}

{% macro list(elements) %}[{{ elements | join(", ") }}]{% endmacro %}
{% macro empty_list(type) %}cast([] as {{ type }}[]){% endmacro %}
{% macro size(list) %}len({{ list }}){% endmacro %}
{% macro at(list, position) %}{{ list }}[{{ position }}]{% endmacro %}
{% macro slice(list, first, length) %}list_slice({{ list }}, {{ first }}, {{ first }} + ({{ length }}) - 1){% endmacro %}
{% macro concat() %}list_concat({{ varargs | join(", ") }}){% endmacro %}
{% macro sort(list) %}list_sort({{ list }}){% endmacro %}
{% macro contains(list, value) %}list_contains({{ list }}, {{ value }}){% endmacro %}
{% macro contains_all(list, values) %}list_has_all({{ list }}, {{ values }}){% endmacro %}
{% macro transform(list, name, body) %}list_transform({{ list }}, lambda {{ name }}: {{ body }}){% endmacro %}
{% macro filter(list, name, condition) %}list_filter({{ list }}, lambda {{ name }}: {{ condition }}){% endmacro %}

{# The whole numbers from first to last, as a list. #}
{% macro series(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}

{# One row for each element. At most one to a select list, and never inside an expression. #}
{% macro unnest(list) %}unnest({{ list }}){% endmacro %}

{# Aggregates into lists. `value` must not be NULL, as engines differ on those. #}
{% macro collect(value) %}list({{ value }}){% endmacro %}
{% macro collect_by(value, key) %}list({{ value }} order by {{ key }}){% endmacro %}

{# Like unnest, but an empty or missing list gives one NULL. #}
{% macro unnest_outer(list) %}unnest(case when len({{ list }}) > 0 then {{ list }} else [null] end){% endmacro %}

{# The elements at these positions. #}
{% macro pick(list, positions) %}list_select({{ list }}, {{ positions }}){% endmacro %}

{# Drops repeats. list_distinct builds a hash table for each list, which only long ones repay. #}
{% macro without_repeats(list) %}
case when len({{ list }}) > 120 then list_distinct({{ list }})
     else list_filter({{ list }}, lambda x, i: list_position({{ list }}, x) = i) end
{%- endmacro %}

{# The bitwise OR of `body` over a list's elements. #}
{% macro bit_or_each(list, name, body) %}list_bit_or(list_transform({{ list }}, lambda {{ name }}: {{ body }})){% endmacro %}

{# Spreads rows evenly over 0 .. parts - 1. It differs between engines and versions: store none. #}
{% macro hash_part(values, parts) %}(hash({{ values | join(", ") }}) % {{ parts }}){% endmacro %}

{# A key known to lie in 0 .. limit - 1. The remainder changes nothing, but shows the planner that. #}
{% macro bounded(key, limit) %}cast({{ key }} as uinteger) % {{ limit }}{% endmacro %}

{# Where a value is in a list, or NULL. #}
{% macro position(list, value) %}list_position({{ list }}, {{ value }}){% endmacro %}

{% macro epoch_days(date) %}({{ date }} - date '1970-01-01'){% endmacro %}
{% macro epoch_microseconds(timestamp) %}epoch_us({{ timestamp }}){% endmacro %}

{# Text that is one of these labels, in a type that keeps their order where the engine has one. #}
{% macro ordered_label(value, labels) %}cast({{ value }} as enum({{ labels | join(", ") }})){% endmacro %}

{# ISO text as an instant if `zoned`, and otherwise as a local time. #}
{% macro timestamp(text, zoned) %}cast({{ text }} as {{ "timestamptz" if zoned else "timestamp" }}){% endmacro %}

{# The result beside a value's key, or NULL. Keys are rising constants. Lists and maps are searched
   from the start, so comparisons narrow the search first. Text is narrowed less: it mostly comes
   with a dictionary, and a list is searched once for each entry, but a comparison runs on each row. #}
{% macro look_up(value, keys, results, kind, stretch=none) %}
{% set stretch = stretch or [256 if kind == "text" else 8, ((keys | length) ** 0.5) | int] | max %}
{% set half = (keys | length) // 2 %}
{% if keys | length <= stretch %}{{ list(results) }}[list_position({{ list(keys) }}, {{ value }})]
{%- else %}
case when {{ value }}{{ ' collate "binary"' if kind == "text" else "" }} < {{ keys[half] }}
then {{ look_up(value, keys[:half], results[:half], kind, stretch) }}
else {{ look_up(value, keys[half:], results[half:], kind, stretch) }} end
{%- endif %}
{% endmacro %}

{# The mean of doubles, with compensated addition where the engine has it. #}
{% macro careful_mean(value) %}favg({{ value }}){% endmacro %}

{# The elements of a JSON array, as a list of text. NULL if the text is no such array. #}
{% macro json_texts(text) %}from_json(try_cast({{ text }} as json), '["VARCHAR"]'){% endmacro %}

{# 56 bits of the MD5 of a text, as a bigint. Every engine and version agrees, so it may be stored. #}
{% macro stable_digest(text) %}cast('0x' || substr(md5({{ text }}), 1, 14) as bigint){% endmacro %}
