select {{ "min" if lowest else "max" }}({{ measure }}) as value from {{ rules }}
