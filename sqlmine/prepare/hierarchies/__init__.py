"""Concept hierarchies: the type, its kinds of level, and the ways of building one."""
