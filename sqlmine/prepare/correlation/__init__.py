"""The measures behind `correlate` and `contingency`."""
