{# A value's place on a fitted plane. It stays as it is if it or a predictor is not finite.
   in: terms, of a predictor column, its mean and its slope #}
case when {{ d.is_finite("cast(" ~ column ~ " as double)") }}
    {%- for predictor, _, _ in terms %} and {{ d.is_finite("cast(" ~ predictor ~ " as double)") }}{% endfor %}

then {{ mean }}{% for predictor, center, slope in terms %} + {{ slope }} * (cast({{ predictor }} as double) - {{ center }}){% endfor %}

else cast({{ column }} as double) end
