"""The players: who may sit down, what they bet, and what users can read of them."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from itertools import islice
from operator import attrgetter
from typing import Any, TypeAlias

from ..core.hands import Hand
from ..core.moves import Action, IllegalMove
from ..core.options import MOST_SEATS
from ..core.payouts import Outcome
from ..core.rules import Rules, within_limits
from ..core.stakes import FIRST_BET, UNIT, WinsAndLosses, is_broke
from ..core.strategy import Automatic, BeforeDeal, Strategy, read_strategy
from ..text.inputs import check_ordered, read_text, unwrapped, whole_number
from ..text.money import MOST_CASH, Amount, dollars, to_cents, to_dollars
from ..text.words import counted, did_you_mean, does, listed, quoted, whose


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


# Who may sit down, and with how much.

Players: TypeAlias = int | str | Automatic | Iterable[str | Automatic]

LONGEST_NAME = 39


def read_cash(cash: object) -> int:
    cents = to_cents(cash, "The starting cash")
    if not 0 < cents <= MOST_CASH:
        raise ValueError(
            f"The starting cash must be more than $0 and at most {dollars(MOST_CASH)}, "
            f"not {dollars(cents)}."
        )
    return cents


def read_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f'A name must be text, such as "Ann", not {quoted(name)}.')
    name = read_text(name.strip(), "A name", LONGEST_NAME)
    kinds = {unicodedata.category(letter) for letter in name}
    if kinds <= {"Cf", "Zs"}:
        raise ValueError("A name cannot be empty.")
    if kinds & {"Cc", "Cs", "Zl", "Zp"}:
        raise ValueError(f"A name must be one line of printable text, not {quoted(name)}.")
    return name


def first_seats(players: object, cash: int, rules: Rules) -> tuple[Seat, ...]:
    """Seat a number of players, one named player, or a list of them."""
    players = unwrapped(players)
    if isinstance(players, Automatic) or (
        isinstance(players, str) and not players.strip().isdecimal()
    ):
        players = [players]
    if isinstance(players, Mapping):
        raise TypeError("Give the players as a list of names. They all start with the same `cash`.")
    if isinstance(players, str) or not isinstance(players, Iterable):
        count = whole_number(players, "The number of players", 1, MOST_SEATS)
        players = ["You"] if count == 1 else [f"Player {n + 1}" for n in range(count)]
    seats: list[Seat] = []
    for player in players:
        seats.append(new_seat(player, cash, seats, rules))
    if not seats:
        raise ValueError("A game needs at least one player.")
    return tuple(seats)


def new_seat(player: object, cash: int, seats: Sequence[Seat], rules: Rules) -> Seat:
    if isinstance(player, Automatic):
        seat = Seat(read_name(player.name), cash, read_strategy(player))
    elif isinstance(player, Seat):
        seat = Seat(player.name, cash, player.bot)
    else:
        seat = Seat(read_name(player), cash)
    if any(_same_name(seat.name, other.name) for other in seats):
        raise ValueError(f"Someone called {seat.name!r} is already seated. Choose another name.")
    if len(seats) >= rules.max_players:
        raise IllegalMove(
            f"There is no seat for {seat.name!r}: "
            f"these rules seat {counted(rules.max_players, 'player')} at most."
        )
    check_can_start(cash, rules)
    if seat.bot and seat.bot.bets.is_ramp:
        seat.bot.bets.warn_if_outside_limits(rules)
    return seat


def check_can_start(cash: int, rules: Rules) -> None:
    if is_broke(cash, rules):
        raise ValueError(
            f"The starting cash of {dollars(cash)} is below "
            f"the smallest bet of {dollars(rules._least_bet)}."
        )


def check_can_change(seats: Sequence[Seat], rules: Rules) -> None:
    """Refuse new rules that the players at the table could not play under."""
    if len(seats) > rules.max_players:
        raise IllegalMove(
            f"Those rules seat {counted(rules.max_players, 'player')} at most, and there are "
            f"{len(seats)} here. {len(seats) - rules.max_players} must leave first."
        )


def find_seat(name: object, seats: Sequence[Seat]) -> Seat:
    wanted = read_name(getattr(name, "name", name))
    for seat in seats:
        if _same_name(seat.name, wanted):
            return seat
    names = [seat.name for seat in seats]
    here = f" The players are {listed(names)}." if names else ""
    raise ValueError(f"Nobody here is called {wanted!r}.{did_you_mean(wanted, names) or here}")


def _same_name(one: str, other: str) -> bool:
    return len({unicodedata.normalize("NFKC", name).casefold() for name in (one, other)}) == 1


# Working out each seat's bet before the deal.

Bets: TypeAlias = Amount | Iterable[Amount | None] | Mapping[str, Amount | None] | None


_MOST_BETS = 100


def read_bets(
    bets: object, seats: Sequence[Seat], rules: Rules, unseen: Mapping[str, int]
) -> dict[Seat, int]:
    """The cents that each player will bet, but for those who are out or sit out."""
    if not rules.betting:
        if bets is not None:
            raise IllegalMove("These rules have no betting: deal without a bet.")
        return dict.fromkeys(seats, UNIT)
    given = _by_seat(bets, seats, [seat for seat in seats if not (seat.out or seat.bot)])
    placed = {}
    for seat in seats:
        if (amount := given.get(seat)) is not None:
            placed[seat] = checked_bet(amount, seat, rules)
        elif not seat.out and (bet := own_bet(seat, unseen)):
            placed[seat] = fitted(bet, seat.cash, rules)
    # If every bot would sit out there would be no round, so they bet the least that they may.
    return placed or {seat: rules._least_bet for seat in seats if not seat.out}


def own_bet(seat: Seat, unseen: Mapping[str, int]) -> int:
    return bet_by(seat.bot, seat, unseen) if seat.bot else seat.last_bet


def bet_by(strategy: Strategy, seat: Seat, unseen: Mapping[str, int]) -> int:
    cash, bet, net = (cents / 100 for cents in (seat.cash, seat.last_bet, seat.last_net))
    return strategy.bets.cents(BeforeDeal(cash, bet, net, strategy.system.level(unseen)))


def fitted(bet: int, cash: int, rules: Rules) -> int:
    """A bet cut or raised to fit the player's cash and the table's limits."""
    return min(within_limits(bet, rules), cash)


def _by_seat(bets: object, seats: Sequence[Seat], people: list[Seat]) -> dict[Seat, object]:
    bets = unwrapped(bets)
    if isinstance(bets, (int, str, bytes)) or not isinstance(bets, Iterable):
        if bets is not None and not people and to_cents(bets, "The bet") <= 0:
            raise IllegalMove(f"A bet must be more than $0, not {quoted(bets)}.")
        return dict.fromkeys(people, bets)
    check_ordered(bets, "the bets")
    named = _few(bets.items()) if hasattr(bets, "items") else []
    # A pandas Series may have names, or may be a plain list.
    if isinstance(bets, Mapping) or (named and all(isinstance(name, str) for name, _ in named)):
        given = {find_seat(name, seats): bet for name, bet in named}
        if len(given) < len(named):
            names = listed([quoted(name) for name, _ in named])
            raise ValueError(f"The bets name one player twice: {names}.")
        for seat in given:
            if seat.out:
                raise IllegalMove(f"{does(seat.name, 'are')} out, and cannot bet.")
            if seat.bot:
                raise IllegalMove(f"{seat.name} is a bot, and makes its own bets.")
        return given
    amounts = _few(bets)
    if len(amounts) != len(people):
        names = f" ({listed([seat.name for seat in people])})" if people else ""
        raise ValueError(
            f"Got {counted(len(amounts), 'bet')} for {counted(len(people), 'player')}{names}. "
            "Give one each, one amount for all, or a dict by name."
        )
    return dict(zip(people, amounts, strict=True))


def _few(bets: Iterable[Any]) -> list[Any]:
    few = list(islice(bets, _MOST_BETS + 1))
    if len(few) > _MOST_BETS:
        raise ValueError(f"Got over {_MOST_BETS} bets, but a table seats {MOST_SEATS} at most.")
    return few


def checked_bet(amount: object, seat: Seat, rules: Rules, *, cash_is_known: bool = True) -> int:
    what = f"{whose(seat.name)} bet"
    bet = to_cents(amount, what)
    if bet <= 0:
        problem = "must be more than $0"
    elif bet < (allowed := within_limits(bet, rules)):
        problem = f"is below the table's minimum of {dollars(allowed)}"
    elif bet > allowed:
        problem = f"is above the table's maximum of {dollars(allowed)}"
    elif bet > seat.cash and cash_is_known:
        problem = f"is too much: {does(seat.name, 'have', opening=False)} {dollars(seat.cash)}"
    else:
        return bet
    raise IllegalMove(f"{what} of {dollars(bet)} {problem}.")
