"""Exact odds, strategy charts and the house edge, derived from the rules with NumPy."""
