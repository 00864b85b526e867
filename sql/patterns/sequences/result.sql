{# in:  found(steps, count), with cut, confidence and lift if they are rules; dictionary
   out: the result of `sequences` #}
{% import "patterns/decode.sql" as decode %}
{% set start = d.at("starts", "e") %}
{% macro events(first, last) %}
{{ d.transform(d.series(first, last), "e", d.slice("items", start, d.at("starts", "e + 1") ~ " - " ~ start)) }}
{%- endmacro %}
{% set last_event = d.size("starts") ~ " - 1" %}
{% set opens = "coalesce(" ~ d.at("r.steps", "i") ~ " < " ~ shift ~ ", true)" %}
with {{ decode.lookups(dictionary, false) }},
spelt as (
    select r.*,
        {{ d.pick("lookup.item_of", d.transform("r.steps", "s", "s % " ~ shift)) }} as items,
        {{ d.filter(d.series(1, d.size("r.steps") ~ " + 1"), "i", opens) }} as starts
    from {{ found }} as r
    cross join lookup
)
select
    {% if rules %}
    {% set after_cut = d.position("starts", "cut + 1") %}
    {{ events(1, after_cut ~ " - 1") }} as antecedent,
    {{ events(after_cut, last_event) }} as consequent,
    {% else %}
    {{ events(1, last_event) }} as pattern,
    cast({{ d.size("steps") }} as bigint) as length,
    {% endif %}
    count,
    cast(count as double) / {{ sequences }} as support
    {{ ", confidence, lift" if rules else "" }}
from spelt
