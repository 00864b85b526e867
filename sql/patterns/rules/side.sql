{# One side of some rules, as sets to count. #}
select grp, {{ side }} as items from {{ rules }}
