{# A level without the children of the parents that the look-ahead settled. #}
select n.* from {{ level }} as n anti join {{ settled }} as s on s.parent = n.parent
