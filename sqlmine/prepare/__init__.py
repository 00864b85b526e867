"""Preparing data: binning, smoothing, normalization, correlation and concept hierarchies."""
