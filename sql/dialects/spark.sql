{# What Spark writes differently from DuckDB. duckdb.sql says what each macro means. #}

{% macro text(value, kind=none) %}
{% set text = "cast(" ~ value ~ " as string)" %}
{% if kind == "float" %}
{% set exponent = "cast(substring_index(" ~ text ~ ", 'E', -1) as int)" %}
case when not contains({{ text }}, 'E') then replace(lower({{ text }}), 'infinity', 'inf')
     when {{ exponent }} between -4 and 15
     then regexp_replace(to_char(cast({{ text }} as decimal(38, 21)), 'MI9999999999999990.000000000000000000000'), '^ +|(?<=[0-9])0+$| ', '')
     else regexp_replace({{ text }}, '([.]0)?E.*', '') || format_string('e%+03d', {{ exponent }}) end
{%- else %}{{ text }}{% endif %}
{% endmacro %}

{% macro divide_whole(a, b) %}(({{ a }}) div ({{ b }})){% endmacro %}
{# After the word `array`, the parser takes >> for the end of a type. #}
{% macro shift_right(value, bits) %}shiftright({{ value }}, cast({{ bits }} as int)){% endmacro %}
{% macro is_finite(value) %}(abs({{ value }}) < cast('Infinity' as double)){% endmacro %}
{% macro is_finite_time(value) %}true{% endmacro %}
{% macro row_id() %}monotonically_increasing_id(){% endmacro %}
{% macro broadcast() %}/*+ broadcast({{ varargs | join(", ") }}) */{% endmacro %}

{% macro list(elements) %}array({{ elements | join(", ") }}){% endmacro %}
{% macro empty_list(type) %}cast(array() as array<{{ type }}>){% endmacro %}
{% macro size(list) %}array_size({{ list }}){% endmacro %}
{% macro at(list, position) %}get({{ list }}, cast({{ position }} as int) - 1){% endmacro %}
{% macro slice(list, first, length) %}slice({{ list }}, cast({{ first }} as int), cast({{ length }} as int)){% endmacro %}
{% macro concat() %}concat({{ varargs | join(", ") }}){% endmacro %}
{% macro sort(list) %}sort_array({{ list }}){% endmacro %}
{% macro contains(list, value) %}array_contains({{ list }}, {{ value }}){% endmacro %}
{% macro contains_all(list, values) %}(array_size(array_except({{ values }}, {{ list }})) = 0){% endmacro %}
{% macro transform(list, name, body) %}transform({{ list }}, {{ name }} -> {{ body }}){% endmacro %}
{% macro filter(list, name, condition) %}filter({{ list }}, {{ name }} -> {{ condition }}){% endmacro %}
{% macro pick(list, positions) %}transform({{ positions }}, picked -> {{ at(list, "picked") }}){% endmacro %}
{% macro without_repeats(list) %}array_distinct({{ list }}){% endmacro %}
{% macro bit_or_each(list, name, body) %}aggregate({{ list }}, cast(0 as bigint), (so_far, {{ name }}) -> so_far | ({{ body }})){% endmacro %}

{# sequence counts down when last is under first. #}
{% macro series(first, last) %}
case when {{ last }} >= {{ first }} then sequence(cast({{ first }} as bigint), cast({{ last }} as bigint)) else array() end
{%- endmacro %}

{% macro unnest(list) %}explode({{ list }}){% endmacro %}
{% macro unnest_outer(list) %}explode_outer({{ list }}){% endmacro %}

{% macro collect(value) %}collect_list({{ value }}){% endmacro %}
{% macro collect_by(value, key) %}
transform(sort_array(collect_list(named_struct('key', {{ key }}, 'value', {{ value }}))), entry -> entry.value)
{%- endmacro %}

{% macro hash_part(values, parts) %}pmod(xxhash64({{ values | join(", ") }}), {{ parts }}){% endmacro %}
{% macro bounded(key, limit) %}{{ key }}{% endmacro %}

{% macro position(list, value) %}nullif(array_position({{ list }}, {{ value }}), 0){% endmacro %}

{% macro epoch_days(date) %}unix_date({{ date }}){% endmacro %}

{# A timestamp without a time zone must not be read in the session's. #}
{% macro epoch_microseconds(timestamp) %}
case when typeof({{ timestamp }}) = 'timestamp_ntz'
     then timestampdiff(microsecond, timestamp_ntz '1970-01-01 00:00:00', {{ timestamp }})
     else unix_micros(cast({{ timestamp }} as timestamp)) end
{%- endmacro %}

{% macro ordered_label(value, labels) %}{{ value }}{% endmacro %}
{% macro timestamp(text, zoned) %}cast({{ text }} as {{ "timestamp_ltz" if zoned else "timestamp_ntz" }}){% endmacro %}

{% macro look_up(value, keys, results, kind) %}
try_element_at(map_from_arrays({{ list(keys) }}, {{ list(results) }}), {{ value }})
{%- endmacro %}

{% macro careful_mean(value) %}avg({{ value }}){% endmacro %}

{% macro json_texts(text) %}from_json({{ text }}, 'array<string>', map('allowSingleQuotes', 'false')){% endmacro %}

{% macro stable_digest(text) %}cast(conv(substr(md5({{ text }}), 1, 14), 16, 10) as bigint){% endmacro %}
