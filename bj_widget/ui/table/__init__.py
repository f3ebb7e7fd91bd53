"""The table and the drill: the felt, and how it is kept in step with a game."""
