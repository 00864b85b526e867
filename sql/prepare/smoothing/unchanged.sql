cast({{ column }} as double)
