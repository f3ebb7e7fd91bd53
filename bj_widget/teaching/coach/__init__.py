"""Grading decisions, and reviewing the mistakes."""
