"""Optimisation with arrays in and arrays out."""
