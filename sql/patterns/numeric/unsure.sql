select node, grp from {{ compared }} where unsure
