select * from {{ groups }} where grp = {{ grp }}
