"""Saved answers: their file, a learner's progress, and a class's grades."""
