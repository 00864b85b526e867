{# The lines of the baskets that are not in the batch. #}
select l.* from {{ lines }} as l
anti join {{ batch }} as b on {% for k in key %}b.{{ k }} = l.{{ k }}{{ "" if loop.last else " and " }}{% endfor %}

