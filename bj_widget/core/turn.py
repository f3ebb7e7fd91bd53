"""All that a player may know when it is their turn."""

import math
from dataclasses import dataclass
from decimal import Decimal

from ..text.money import to_dollars
from .cards import RANKS, Card, Cards, face_up, read_card, read_cards
from .counting import HI_LO
from .hands import Hand, check_playable
from .moves import STAND, Action, explain, is_pair, legal_plays, obstacle, stands_by_itself
from .rules import Rules, read_rules, within_limits
from .stakes import FIRST_BET, UNIT, stakes_of


@dataclass(slots=True, unsafe_hash=True)  # Never changed, but `frozen` would slow every decision.
class Situation:
    """The rest of what bears on a decision, in the engine's terms. Amounts are cents."""

    bet: int
    cash: int
    unseen: tuple[int, ...]  # In the order of RANKS.
    hands: int = 1  # How many this player holds.
    waiting: int = 0  # How many of those come after this one.
    refilled: bool = False  # Whether the shoe was refilled after the hole card came out of it.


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
    _situation: Situation

    @classmethod
    def of(
        cls, hand: Cards, up: Cards, rules: Rules | str = "classic", seen: Cards | None = None
    ) -> "Turn":
        """A turn to try a strategy on, with no table: `my_rule(Turn.of("10 6", "10"))`.

        The hand has not been split, and the player has the usual first bet and cash to spare.
        """
        rules = read_rules(rules)
        written = [*read_cards(hand), read_card(up, "The dealer's up card")]
        (*cards, up_card), unseen = face_up(written, seen, rules.decks)
        check_playable(held := Hand(cards))
        plays = legal_plays(rules, held, 1, up=up_card)
        legal = (STAND,) if stands_by_itself(rules, held, 1) else plays
        bet = within_limits(FIRST_BET, rules) if rules.betting else UNIT
        return cls(held, up_card, legal, rules, Situation(bet, 99 * bet, tuple(unseen.values())))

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
        return self._situation.hands > 1

    @property
    def bet(self) -> Decimal:
        """The dollars on this hand."""
        return to_dollars(self._situation.bet)

    @property
    def cash(self) -> Decimal:
        """The player's dollars, with the bets on the felt already taken off."""
        return to_dollars(self._situation.cash)

    @property
    def unseen(self) -> dict[str, int]:
        """How many of each rank are in the shoe or face down in the dealer's hand.

        An infinite deck always has the shares of one whole deck: 4 of each.
        """
        return dict(zip(RANKS, self._situation.unseen, strict=True))

    @property
    def running_count(self) -> int:
        """The Hi-Lo count of the cards seen since the shuffle: 2 to 6 are +1, tens and aces −1."""
        return int(HI_LO.running(self.unseen))

    @property
    def true_count(self) -> float:
        """The running count for each 52 unseen cards, unrounded."""
        return HI_LO.level(self.unseen)

    def __repr__(self) -> str:
        moves = ", ".join(self.legal_actions)
        return f"<Turn: {self.hand} ({self.hand.label}) against {self.up}; may {moves}>"


def spare_bets(turn: Turn) -> float:
    """How many more bets of this size the player could put down."""
    bet = stakes_of(turn.rules).paid(turn._situation.bet)
    return turn._situation.cash // bet if bet else math.inf


def rule_against(play: Action, turn: Turn, name: str = "You") -> str | None:
    """Why the rules forbid a play on this turn, or None if they allow it."""
    bet, cash, hands = turn._situation.bet, turn._situation.cash, turn._situation.hands
    problem = obstacle(play, turn.rules, turn.hand, hands, spare_bets(turn) >= 1, turn.up)
    return problem and explain(problem, turn.rules, name, turn.hand, bet=bet, cash=cash)
