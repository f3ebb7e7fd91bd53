"""The table and its controls, and each of the other widgets."""
