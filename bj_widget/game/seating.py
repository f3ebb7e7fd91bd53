"""Who may sit down, and with how much."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from ..core.moves import IllegalMove
from ..core.options import MOST_SEATS
from ..core.rules import Rules
from ..core.stakes import is_broke, least_bet
from ..strategy.strategy import Automatic, read_strategy
from ..text.inputs import read_text, unwrapped, whole_number
from ..text.money import MOST_CASH, dollars, to_cents
from ..text.quoting import quoted
from ..text.slips import did_you_mean
from ..text.words import counted, listed
from .players import Seat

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
            f"the smallest bet of {dollars(least_bet(rules))}."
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
