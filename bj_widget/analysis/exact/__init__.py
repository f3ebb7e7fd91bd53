"""The exact value of each move, from the cards that are unseen."""
