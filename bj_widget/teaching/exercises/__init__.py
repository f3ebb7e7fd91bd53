"""Programming exercises: their tasks, and trying a learner's function on them."""
