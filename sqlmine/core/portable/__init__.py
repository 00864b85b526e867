"""Row-wise DuckDB SQL, rewritten for other databases with its meaning kept."""
