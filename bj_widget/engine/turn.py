"""All that a player may know when it is their turn."""

from dataclasses import dataclass
from decimal import Decimal

from . import counting
from .cards import RANKS, Card
from .hands import Hand
from .money import to_dollars
from .moves import Action, is_pair
from .rules import Rules


@dataclass(frozen=True, slots=True, repr=False)
class Turn:
    """One decision, as the player sees it. A strategy is any function from a `Turn` to a move.

    Besides the properties below, it has the player's `hand`, the dealer's `up` card,
    the `legal_actions` and the `rules`.
    """

    hand: Hand
    up: Card
    legal_actions: tuple[Action, ...]
    rules: Rules
    _bet: int
    _cash: int
    _unseen: tuple[int, ...]
    _hands: int  # How many this player holds.
    _waiting: int  # How many of those come after this one.
    _refilled: bool  # Whether the shoe was refilled after the hole card came out of it.

    @property
    def total(self) -> int:
        """The hand's best total."""
        return self.hand.total

    @property
    def soft(self) -> bool:
        """Whether an ace is counting 11."""
        return self.hand.soft

    @property
    def pair(self) -> bool:
        """Whether the rules count the hand as a pair. `legal_actions` says if it may be split."""
        return is_pair(self.hand, self.rules)

    @property
    def from_split(self) -> bool:
        """Whether the hand came from a split."""
        return self._hands > 1

    @property
    def bet(self) -> Decimal:
        """The dollars on this hand."""
        return to_dollars(self._bet)

    @property
    def cash(self) -> Decimal:
        """The player's dollars, with the bets on the felt already taken off."""
        return to_dollars(self._cash)

    @property
    def unseen(self) -> dict[str, int]:
        """How many of each rank are in the shoe or face down in the dealer's hand."""
        return dict(zip(RANKS, self._unseen, strict=True))

    @property
    def running_count(self) -> int:
        """The Hi-Lo count of the cards seen since the shuffle: 2 to 6 are +1, tens and aces −1."""
        return counting.running_count(self.unseen)

    @property
    def true_count(self) -> float:
        """The running count for each 52 unseen cards, unrounded."""
        return counting.true_count(self.unseen)

    def __repr__(self) -> str:
        moves = ", ".join(self.legal_actions)
        return f"<Turn: {self.hand} ({self.hand.label}) against {self.up}; may {moves}>"
