{# The nearer of a bin's two boundaries, and the lower one in a tie. #}
case when cast({{ column }} as double) <= {{ low / 2 + high / 2 }} then {{ low }} else {{ high }} end
