"""Multi-level patterns: baskets that also hold the ancestors of their items."""
