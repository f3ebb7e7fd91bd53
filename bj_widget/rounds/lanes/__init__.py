"""The NumPy loop: many shoes side by side, each in a lane of its own."""
