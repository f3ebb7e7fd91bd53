"""The game itself: all state and every rule. It needs the standard library alone."""
