"""Playing millions of rounds: a compiled kernel for charts, and the engine for the rest."""
