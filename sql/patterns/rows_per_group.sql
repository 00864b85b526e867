select grp, count(*) as row_count from {{ relation }} group by grp
