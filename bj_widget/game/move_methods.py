"""A method for each move, shared by everything that can be played at."""

from ..core.moves import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action


class MoveMethods:
    """Turns `play("hit")` into `hit()`, and so on. Each moves for whoever's turn it is."""

    def play(self, action: Action | str) -> None:
        raise NotImplementedError

    def hit(self) -> None:
        """Take another card."""
        self.play(HIT)

    def stand(self) -> None:
        """Keep the hand as it is."""
        self.play(STAND)

    def double(self) -> None:
        """Double the bet, for exactly one more card."""
        self.play(DOUBLE)

    def split(self) -> None:
        """Make a pair into two hands, with a second bet."""
        self.play(SPLIT)

    def surrender(self) -> None:
        """Give up the hand, and get half the bet back."""
        self.play(SURRENDER)

    def insure(self) -> None:
        """Add half a bet, which pays 2 to 1 if the dealer has blackjack."""
        self.play(INSURE)

    def decline(self) -> None:
        """Say no to insurance."""
        self.play(DECLINE)
