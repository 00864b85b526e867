"""Attribute-oriented induction: the parts that `characterize` and `compare` share."""
