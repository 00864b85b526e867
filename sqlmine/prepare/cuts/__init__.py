"""Ways of finding the cut points between bins."""
