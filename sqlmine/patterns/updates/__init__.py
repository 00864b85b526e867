"""Exact answers from counts in hand: nightly updates, and mining a sample."""
