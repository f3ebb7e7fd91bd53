"""Experiments: simulations, comparisons, bankrolls and tournaments, with their results."""
