"""Running any strategy through the real engine."""

import math
from collections import Counter
from collections.abc import Generator
from itertools import chain

from ..core import payouts
from ..core.counting import rounded_down
from ..core.rules import Rules
from ..core.stakes import UNIT
from ..game.history import History
from ..game.table import Table
from ..strategy.bets import BeforeDeal
from ..strategy.strategy import Strategy
from ..text.money import LARGEST_AMOUNT, MOST_CASH, Amount, to_dollars
from ..text.words import counted
from .tally import Tally, batch_sizes, first_steps


def bots_table(strategy: Strategy, rules: Rules, cash: Amount, seed: int | None) -> Table:
    """A table for one bot, with no history. An error ends the run, so nothing commits."""
    table = Table(rules, cash=cash, seed=seed)
    table.history, table.seats[0].bot = History(keep=0), strategy
    return table


class UnlimitedPlayer:
    """One bot with no limits and no end to its money. Its dollars are betting units."""

    def __init__(self, strategy: Strategy, rules: Rules, seed: int | None) -> None:
        self.table = bots_table(strategy, rules, to_dollars(MOST_CASH), seed)
        self._plan, self._rules, self._seat = strategy.bets, rules, self.table.seats[0]
        self._true_count, self._last_bet, self._last_net = strategy.true_count, 1.0, 0.0

    def play_round(self) -> tuple[int, float, float]:
        """Returns the round as a `Tally` has it."""
        count = self._true_count(self.table.shoe.unseen)
        bet = self._plan.cents(BeforeDeal(math.inf, self._last_bet, self._last_net, count))
        if bet > 100 * LARGEST_AMOUNT:
            rounds = counted(self.table.number, "round")
            raise ValueError(
                f"The bets have grown past {LARGEST_AMOUNT:.0e} units, after {rounds}."
            )
        stake = bet or UNIT  # A round that is sat out is still dealt and played, for nothing.
        self._seat.cash = MOST_CASH + 100 * stake
        self.table.deal_to({self._seat: stake})

        # The round is paid again on a stake that no payout rounds, since a unit has no cents.
        exact, net = 2 * self._rules.blackjack_pays.denominator, 0
        for spot in self._seat.spots:
            assert spot.outcome is not None
            net += payouts.net(spot.outcome, exact * spot.bet // stake, self._rules)
        if (side_bet := self._seat.insurance_net) is not None:
            net += payouts.insurance_net(payouts.insurance_cost(exact), side_bet > 0)
        self._last_bet, self._last_net = bet / 100, bet * net / (100 * exact)
        return rounded_down(count), bet / 100, net / exact


def run_engine(
    strategy: Strategy, rules: Rules, rounds: int, seed: int | None
) -> Generator[Tally, None, None]:
    player = UnlimitedPlayer(strategy, rules, seed)
    sizes = batch_sizes(rounds, 50, 2000)
    for size in chain(first_steps(rounds, next(sizes)), sizes):
        yield Counter(player.play_round() for _ in range(size))
