{# The partners that each head needs. A head's node is its slot.   out: parent, grp, head, slot #}
select distinct head as parent, grp, head, slot from {{ steps }} where depth > 1
