"""Working out each seat's bet before the deal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from .bet_plans import BeforeDeal
from .counting import true_count
from .money import Amount, dollars, to_cents
from .moves import IllegalMove
from .players import Seat
from .rules import Rules
from .seating import find_seat
from .words import counted, does, listed, whose

Bets: TypeAlias = Amount | Iterable[Amount | None] | Mapping[str, Amount | None] | None

UNIT = 100  # What a round counts as without betting, so that results still add up.


def read_bets(
    bets: object, seats: Sequence[Seat], rules: Rules, unseen: Mapping[str, int]
) -> dict[Seat, int]:
    """The cents that each player who is still in will bet."""
    playing = [seat for seat in seats if not seat.out]
    if not rules.betting:
        if bets is not None:
            raise IllegalMove("These rules have no betting: deal without a bet.")
        return dict.fromkeys(playing, UNIT)
    given = _by_seat(bets, seats, [seat for seat in playing if not seat.bot])
    return {
        seat: fitted(_own_bet(seat, unseen), seat, rules)
        if given.get(seat) is None
        else _checked(given[seat], seat, rules)
        for seat in playing
    }


def _own_bet(seat: Seat, unseen: Mapping[str, int]) -> int:
    if not seat.bot:
        return seat.last_bet
    cash, bet, net = (cents / 100 for cents in (seat.cash, seat.last_bet, seat.last_net))
    return seat.bot.plan.cents(BeforeDeal(cash, bet, net, true_count(unseen)))


def fitted(bet: int, seat: Seat, rules: Rules) -> int:
    """A bet cut or raised to fit the player's cash and the table's limits."""
    return int(min(max(bet, rules._least_bet), rules._most_bet, seat.cash))


def _by_seat(bets: object, seats: Sequence[Seat], people: list[Seat]) -> dict[Seat, object]:
    if isinstance(bets, int | str | bytes | None) or not isinstance(bets, Iterable):
        if bets is not None and not people and to_cents(bets, "The bet") <= 0:
            raise IllegalMove(f"A bet must be more than $0, not {bets!r}.")
        return dict.fromkeys(people, bets)
    if hasattr(bets, "items") and all(isinstance(name, str) for name, _ in bets.items()):
        bets = dict(bets.items())  # A pandas Series with names.
    if isinstance(bets, Mapping):
        given = {find_seat(name, seats): bet for name, bet in bets.items()}
        if len(given) < len(bets):
            raise ValueError(f"The bets name one player twice: {listed(list(map(repr, bets)))}.")
        for seat in given:
            if seat.out:
                raise IllegalMove(f"{does(seat.name, 'are')} out, and cannot bet.")
            if seat.bot:
                raise IllegalMove(f"{seat.name} is a bot, and makes its own bets.")
        return given
    amounts = list(bets)
    if len(amounts) != len(people):
        names = f" ({listed([seat.name for seat in people])})" if people else ""
        raise ValueError(
            f"Got {counted(len(amounts), 'bet')} for {counted(len(people), 'player')}{names}. "
            "Give one each, one amount for all, or a dict by name."
        )
    return dict(zip(people, amounts, strict=True))


def _checked(amount: object, seat: Seat, rules: Rules) -> int:
    what = f"{whose(seat.name)} bet"
    bet = to_cents(amount, what)
    if bet <= 0:
        problem = "must be more than $0"
    elif bet < rules._least_bet:
        problem = f"is below the table's minimum of {dollars(rules._least_bet)}"
    elif bet > rules._most_bet:
        problem = f"is above the table's maximum of {dollars(int(rules._most_bet))}"
    elif bet > seat.cash:
        problem = f"is too much: {does(seat.name, 'have', opening=False)} {dollars(seat.cash)}"
    else:
        return bet
    raise IllegalMove(f"{what} of {dollars(bet)} {problem}.")
