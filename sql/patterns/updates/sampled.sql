{# The lines of about `share` of the baskets. #}
select * from {{ lines }}
where {{ d.hash_part(key + [seed], 1000000) }} < {{ (share * 1000000) | int }}
