"""Practice at the table, one question after another."""
