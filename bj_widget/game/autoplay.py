"""Letting a strategy play the people's seats."""

import math
from functools import cache

from ..core.stakes import stakes_of
from ..strategy.bets import ONE_UNIT
from ..strategy.strategy import Strategy, read_strategy
from ..text.inputs import whole_number
from ..text.money import to_dollars
from .betting import bet_by, fitted
from .host import Host
from .table import Table

MOST_ROUNDS = 10**9


class Autoplay:
    """So many rounds, a move at a time. A round that has begun counts as the first."""

    def __init__(self, host: Host, strategy: object, rounds: object) -> None:
        if isinstance(strategy, int):
            raise TypeError(f"The strategy comes first. Write autoplay(rounds={strategy}).")
        self._host = host
        self._strategy = basic() if strategy is None else read_strategy(strategy)
        count = math.inf if rounds is None else whole_number(rounds, "rounds", 1, MOST_ROUNDS)
        self._last_round = host.table.number - host.table.in_round + count

    @property
    def is_over(self) -> bool:
        table = self._host.table
        if table.in_round:
            return False
        playing_for = [seat for seat in table.seats if not seat.bot] or table.seats
        return table.number >= self._last_round or all(seat.out for seat in playing_for)

    def move(self) -> None:
        self._host.move(move_for_the_people, self._strategy)


@cache
def basic() -> Strategy:
    """Basic strategy, for whatever rules are in force."""
    from .. import Bot  # It needs NumPy, so the package loads it on first use.

    return read_strategy(Bot("Basic").strategy)


def move_for_the_people(table: Table, strategy: Strategy) -> None:
    """If the strategy fails, nothing has changed, so a person can play that hand."""
    if turn := table.turn():
        table.play(strategy.move(turn), "bot")
    elif strategy.bets is ONE_UNIT or not stakes_of(table.rules).takes_bets:
        table.deal()
    else:
        people = [seat for seat in table.seats if not (seat.bot or seat.out)]
        wanted = [(seat, bet_by(strategy, seat, table.shoe.unseen)) for seat in people]
        table.deal([to_dollars(fitted(bet, seat.cash, table.rules)) for seat, bet in wanted])
