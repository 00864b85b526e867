select coalesce(max(code), 1) as code from {{ dictionary }}
