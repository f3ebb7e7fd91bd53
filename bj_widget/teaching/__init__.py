"""All that teaches the game and keeps score. No widgets."""
