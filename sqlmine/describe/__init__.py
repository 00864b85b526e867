"""Describing data: cubes and attribute-oriented induction."""
