{# The rules whose `measure` is at least, or at most, a bound. #}
select * from {{ rules }} where {{ measure }} {{ "<=" if upper else ">=" }} {{ bound }}
