"""Working out each seat's bet before the deal."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

from ..core.moves import IllegalMove
from ..core.options import MOST_SEATS
from ..core.rules import Rules
from ..core.stakes import UNIT, least_bet, stakes_of, within_limits
from ..strategy.bets import BeforeDeal
from ..strategy.strategy import Strategy
from ..text.inputs import check_ordered, unwrapped
from ..text.money import Amount, dollars, to_cents
from ..text.quoting import quoted
from ..text.words import counted, does, listed, whose
from .players import Seat
from .seating import find_seat

Bets: TypeAlias = Amount | Iterable[Amount | None] | Mapping[str, Amount | None] | None


_MOST_BETS = 100


def read_bets(
    bets: object, seats: Sequence[Seat], rules: Rules, unseen: Mapping[str, int]
) -> dict[Seat, int]:
    """The cents that each player will bet, but for those who are out or sit out."""
    if not stakes_of(rules).takes_bets:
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
    return placed or {seat: least_bet(rules) for seat in seats if not seat.out}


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
