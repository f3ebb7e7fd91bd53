"""All that changes in play: the shoe, the seats, the round and the game."""
