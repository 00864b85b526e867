{# A sum of the lines' digests: it ignores their order, and adds up over batches. #}
{% from "patterns/updates/spelling.sql" import spelt, spelt_key %}
{% set line = spelt_key(key, types) ~ " || ':' || " ~ d.text("weight") ~ " || coalesce(':' || " ~ spelt("item", item_type.kind) ~ ", '')" %}
select coalesce(sum(cast({{ d.stable_digest(line) }} as decimal(18, 0))), 0) as fingerprint
from {{ lines }}
