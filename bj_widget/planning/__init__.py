"""What a visit to a casino will cost a player, or earn a counter."""
