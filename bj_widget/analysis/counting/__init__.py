"""Card counts, and the plays that change with them."""
