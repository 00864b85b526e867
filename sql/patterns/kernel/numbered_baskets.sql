{# Gives each basket an id. To be stored, as the ids need not repeat from one run to the next. #}
select {{ d.row_id() }} as basket_id, slots, weight from {{ baskets }} where {{ d.size("slots") }} > 1
