"""Strategies: the one form that they all take, and how each is asked for its moves and bets."""
