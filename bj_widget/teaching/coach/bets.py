"""Judging a bet against a ramp."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.stakes import MONEY
from ...game.betting import fitted
from ...game.events import RoundBegan
from ...game.host import Move
from ...strategy.strategy import Strategy
from ...text.money import dollars
from ...text.report import FlatRow
from ...text.words import does
from .review import Feedback


class BetVerdict(NamedTuple):
    round: int
    name: str
    bet: int
    expected: int  # As near to the ramp as the cash and the table's limits allow.
    sits_out: bool  # Whether the ramp would rather not bet at all.
    at_count: str

    @property
    def right(self) -> bool:
        return self.bet == self.expected

    def feedback(self) -> Feedback:
        says = f"Your ramp bets {dollars(self.expected)} at {self.at_count}."
        if self.sits_out:
            says = f"Your ramp sits out at {self.at_count}, so bet as little as you may."
        if self.right:
            return Feedback(
                True, f"✓ {does(self.name, 'are')} right to bet {dollars(self.bet)}.", says
            )
        way = "much" if self.bet > self.expected else "little"
        return Feedback(False, f"✗ A bet of {dollars(self.bet)} is too {way}.", says)

    def row(self) -> FlatRow:
        """With a move's columns. A bet is about risk as well as gain, so it is given no cost."""
        moves = {"move": f"bet {dollars(self.bet)}", "yours": f"bet {dollars(self.expected)}"}
        row: FlatRow = {"round": self.round, "player": self.name, "cards": "", "up": "", **moves}
        return row | {"basic": "", "best": "", "cost": 0.0, "unit": MONEY.unit}


def bet_verdicts(move: Move, strategy: Strategy | None) -> Iterator[BetVerdict]:
    """On each person's bet, if this move began a round and the strategy has a ramp."""
    if not (strategy and strategy.bets.is_by_count and move.after.stakes.takes_bets):
        return
    for event, table in move.moments:
        if isinstance(event, RoundBegan):
            count, system = strategy.system.level(table.unseen), strategy.system
            wanted = strategy.bets.at_count(count)
            level = f"a {system.level_name} of {system.shown(count)}"
            at_count = level if strategy.bets.is_ramp else "any count"
            for seat in table.seats:
                if seat.hands and not seat.bot:
                    bet = seat.hands[0].bet
                    expected = fitted(wanted, seat.cash + bet, table.rules)
                    yield BetVerdict(table.round, seat.name, bet, expected, not wanted, at_count)
