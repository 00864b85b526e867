(cast({{ column }} as double) - {{ start }}) / {{ stretch }} * {{ scale }} + {{ center }}
