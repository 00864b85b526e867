{# (x - center) / scale, stretched onto a range. NULL and NaN come through as they are. #}
{% set unit = "(cast(" ~ column ~ " as double)" ~ (" - " ~ center if center else "") ~ ") / " ~ scale %}
{{ unit }}{{ " * " ~ stretch if stretch != 1 else "" }}{{ " + " ~ start if start else "" }}
