{# One basket to a line. A line without items gives one row with a missing item.
   in:  file (UTF-8); delimiter; item_pattern and line_pattern, for lines with quotes
   out: basket (counted from 1), item (text) #}
with numbered as (
    select row_number() over () as basket, coalesce(line, '') as line
    from read_csv(
        {{ file }},
        auto_detect = false, header = false, hive_partitioning = false, new_line = '\n',
        delim = chr(31) || chr(30), quote = '', escape = '', comment = '',
        max_line_size = 8000000, buffer_size = 8000000, columns = {'line': 'varchar'}
    )
),
split as (
    select
        basket,
        case
            when not contains(line, '"') then string_split(
                {{ "replace(line, chr(9), ' ')" if spaced else "line" }}, {{ delimiter }}
            )
            when regexp_full_match(line, {{ line_pattern }}) then list_transform(
                regexp_extract_all(line || {{ delimiter }}, {{ item_pattern }}, 1),
                lambda cell: case
                    when starts_with(cell, '"') then replace(cell[2:-2], '""', '"') else cell
                end
            )
            else error('Basket ' || basket || ' has a quote that does not close its item.')
        end as cells
    from numbered
),
cleaned as (
    select
        basket,
        list_filter(
            list_transform(cells, lambda cell: trim(cell, ' ' || chr(9) || chr(160))),
            lambda cell: cell not in ({{ missing | join(", ") }})
        ) as items
    from split
)
select basket, unnest(case when len(items) = 0 then [null] else items end) as item
from cleaned
