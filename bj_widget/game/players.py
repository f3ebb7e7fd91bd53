"""The players: the engine's own records, and the read-only views that users get."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from operator import attrgetter

from ..core.hands import Hand
from ..core.moves import Action
from ..core.payouts import Outcome
from ..core.stakes import FIRST_BET, WinsAndLosses
from ..strategy.strategy import Strategy
from ..text.money import to_dollars


@dataclass(slots=True, eq=False)
class Spot:
    """One hand on the felt, with the cents riding on it."""

    hand: Hand
    bet: int
    moves: tuple[Action, ...] = ()
    card_due: bool = False
    done: bool = False
    outcome: Outcome | None = None
    net: int | None = None


@dataclass(slots=True, eq=False)
class Seat:
    """One player's place at the table. Amounts are cents."""

    name: str
    cash: int
    bot: Strategy | None = None
    last_bet: int = FIRST_BET
    last_net: int = 0
    out: bool = False
    spots: list[Spot] = field(default_factory=list)
    insurance: int = 0
    insurance_net: int | None = None
    tally: WinsAndLosses = field(default_factory=WinsAndLosses)

    def clear(self) -> None:
        """Take the last round's cards and bets off the felt."""
        self.spots, self.insurance, self.insurance_net = [], 0, None

    def start_again(self, cash: int) -> None:
        self.cash, self.last_bet, self.last_net, self.out = cash, FIRST_BET, 0, False
        self.tally = WinsAndLosses()


_SEAT_FIELDS = [each.name for each in fields(Seat)]
facts_of = attrgetter(*_SEAT_FIELDS)


def restore(seat: Seat, facts: tuple[object, ...]) -> None:
    """Put a seat back as it was when `facts_of` was asked."""
    for name, value in zip(_SEAT_FIELDS, facts, strict=True):
        setattr(seat, name, value)


class PlayerHand(Hand):
    """A player's hand as it stands now: a `Hand` that also has a `bet` and an `outcome`."""

    __slots__ = ("_bet", "_outcome")

    def __init__(self, spot: Spot) -> None:
        super().__init__(spot.hand)
        self._bet, self._outcome = spot.bet, spot.outcome

    @property
    def bet(self) -> Decimal:
        """The dollars on this hand, a double included."""
        return to_dollars(self._bet)

    @property
    def outcome(self) -> Outcome | None:
        """How the hand ended, or None while that is open."""
        return self._outcome


class Player:
    """Someone at the table. It follows the game, and cannot change it."""

    __slots__ = ("_seat",)

    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    @property
    def name(self) -> str:
        """The name, as it was typed."""
        return self._seat.name

    @property
    def cash(self) -> Decimal:
        """Dollars in hand, as a `Decimal`. Bets on the felt are already taken off."""
        return to_dollars(self._seat.cash)

    @property
    def hands(self) -> tuple[PlayerHand, ...]:
        """This round's hands, or the last round's until the next deal."""
        return tuple(map(PlayerHand, self._seat.spots))

    @property
    def out(self) -> bool:
        """Whether the player can no longer make the smallest bet."""
        return self._seat.out

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Player) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self.name)

    def _facts(self) -> tuple[object, ...]:
        seat = self._seat
        return seat.name, seat.cash, seat.out, [(s.hand, s.bet, s.outcome) for s in seat.spots]

    def __repr__(self) -> str:
        return f"Player({self.name!r}, cash={self.cash}{', out=True' if self.out else ''})"
