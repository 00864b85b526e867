"""The parts of `cube`."""
