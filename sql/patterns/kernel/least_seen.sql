select min(min_count - ignored) as least from {{ cuts }}
