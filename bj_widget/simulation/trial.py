"""Running any strategy through the real engine."""

import math
from collections import Counter
from collections.abc import Generator

from ..engine import payouts
from ..engine.autopilot import Autopilot
from ..engine.bet_plans import BeforeDeal
from ..engine.betting import UNIT, Bets
from ..engine.counting import true_count
from ..engine.game import Game
from ..engine.money import MOST_CASH
from ..engine.players import Seat
from ..engine.round import Round
from ..engine.rules import Rules
from .tally import Tally, batch_sizes

_LARGEST_BET = 10**52  # Hundredths. The statistics take fourth powers, which must fit in a float.


class Trial(Game):
    """One bot with no limits and no end to its money. Its dollars are betting units."""

    def __init__(self, pilot: Autopilot, rules: Rules, seed: int | None) -> None:
        super().__init__(rules, cash=MOST_CASH // 100, seed=seed)
        self._seat = self._seats[0]
        self._seat.bot = self._pilot = pilot
        self._last_bet, self._last_net = 1.0, 0.0
        # A stake on which no payout is rounded, since a unit has no cents.
        self._exact = 2 * rules.blackjack_pays.denominator
        self._count = 0.0
        self.tally: Tally = Counter()

    def _stakes(self, bets: Bets) -> dict[Seat, int]:
        self._count = true_count(self._shoe.unseen)
        before = BeforeDeal(math.inf, self._last_bet, self._last_net, self._count)
        bet = self._pilot.plan.cents(before) if self._rules.betting else UNIT
        if bet > _LARGEST_BET:
            raise ValueError(f"The bets have grown past 1e50 units, after {self._number:,} rounds.")
        self._seat.cash = MOST_CASH + 100 * bet
        return {self._seat: bet}

    def _record(self, played: Round) -> None:
        seat, bet, exact = self._seat, played.bets[self._seat], self._exact
        net = sum(
            payouts.net(spot.outcome, exact * spot.bet // bet, self._rules)
            for spot in seat.spots
            if spot.outcome
        )
        if seat.insurance_net is not None:
            net += payouts.insurance_net(payouts.insurance_cost(exact), seat.insurance_net > 0)
        self._last_bet, self._last_net = bet / 100, bet * net / (100 * exact)
        self.tally[math.floor(self._count), bet / 100, net / exact] += 1


def run_engine(
    pilot: Autopilot, rules: Rules, rounds: int, seed: int | None
) -> Generator[Tally, None, None]:
    trial = Trial(pilot, rules, seed)
    for size in batch_sizes(rounds, 50, 2000):
        for _ in range(size):
            trial.deal()
        yield trial.tally
        trial.tally = Counter()
