select grp, count from {{ relation }} order by count desc, grp limit 1
