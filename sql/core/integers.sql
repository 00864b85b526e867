{# A few rows of whole numbers, written out. #}
select {% for name in names %}cast({{ name }} as bigint) as {{ name }}{{ "" if loop.last else ", " }}{% endfor %}

from (values {% for row in rows %}({{ row | join(", ") }}){{ "" if loop.last else ", " }}{% endfor %}) as given({{ names | join(", ") }})
