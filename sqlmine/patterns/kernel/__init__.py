"""The mining kernel: it finds frequent sets in baskets, or counts sets that it is given."""
