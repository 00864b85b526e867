"""The parts of `sqlmine.sequences`."""
