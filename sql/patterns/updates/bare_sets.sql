select grp, items from {{ sets }}
