{# Which of some columns hold nothing.
   in:  rows(c0, c1, ...), positions    out: one row, with the list of the empty positions #}
select list_filter([
    {% for i in positions %}
    case when count(nullif(trim(c{{ i }}), '')) = 0 then {{ i }} end,
    {% endfor %}
], lambda i: i is not null) as positions
from {{ rows }}
