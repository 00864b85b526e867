{# Macros for masks. A mask is `words` BIGINT columns m0, m1, ... of 63 bits each, and an item's
   place in it is its `position`. #}

{% macro word(position) %}{{ d.divide_whole(position, 63) }}{% endmacro %}
{% macro bit(position) %}(cast(1 as bigint) << cast({{ position }} % 63 as int)){% endmacro %}

{# The position's bit if it lies in word w, else 0. #}
{% macro bit_in(position, w, words) %}
{% if words == 1 %}{{ bit(position) }}{% else %}case when {{ word(position) }} = {{ w }} then {{ bit(position) }} else 0 end{% endif %}
{% endmacro %}

{# The bits of word w that come before the position. #}
{% macro below(position, w, words) %}
{% if words == 1 %}({{ bit(position) }} - 1){% else %}case when {{ word(position) }} > {{ w }} then -1 when {{ word(position) }} = {{ w }} then {{ bit(position) }} - 1 else 0 end{% endif %}
{% endmacro %}

{# Whether a row's mask has the bit that `item`.word and `item`.bit name. #}
{% macro has(row, item, words) %}
({% if words == 1 %}{{ row }}.m0{% else %}case {{ item }}.word{% for w in range(words) %} when {{ w }} then {{ row }}.m{{ w }}{% endfor %} end{% endif %} & {{ item }}.bit) <> 0
{%- endmacro %}

{% macro columns(words) %}{% for w in range(words) %}m{{ w }}{{ "" if loop.last else ", " }}{% endfor %}{% endmacro %}
{% macro size(words) %}({% for w in range(words) %}cast(bit_count(m{{ w }}) as int){{ "" if loop.last else " + " }}{% endfor %}){% endmacro %}
{% macro any(words) %}({% for w in range(words) %}m{{ w }}{{ "" if loop.last else " | " }}{% endfor %}) <> 0{% endmacro %}

{# Aggregates positions into a mask. #}
{% macro gather(position, words) %}
{% for w in range(words) %}bit_or({{ bit_in(position, w, words) }}) as m{{ w }}{{ "" if loop.last else ", " }}{% endfor %}
{% endmacro %}
