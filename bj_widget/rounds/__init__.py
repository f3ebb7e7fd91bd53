"""Playing many rounds quickly: the rules as tables, and the loops that read them."""
