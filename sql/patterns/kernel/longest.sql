select max({{ d.size("slots") }}) as longest from {{ baskets }}
