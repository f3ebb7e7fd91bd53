"""Evenings with real cash and real limits, on the NumPy loop or through the engine.

From the same seeds the two deal the same cards, and end on the same cents.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ..analysis.exact.hands import Ints
from ..core import payouts
from ..core.hands import is_blackjack
from ..core.rules import Rules
from ..core.stakes import least_bet, within_limits
from ..strategy.bets import BetPlan
from ..strategy.strategy import Strategy
from ..text.money import to_dollars
from .by_engine import bots_table
from .choices import Choices
from .many_rounds import ManyRounds
from .shoes import SeededLanes, select
from .tables import BLACKJACK_WON, EVEN, HANDS

Cents: TypeAlias = Any  # An array of them. `payouts` is only arithmetic, so it takes those too.

_BLACKJACKS = np.array([is_blackjack(hand) for hand in HANDS])


class OneEvening:
    def __init__(self, strategy: Strategy, rules: Rules, cash: int, seed: int) -> None:
        self._table = bots_table(strategy, rules, to_dollars(cash), seed)

    def cash_after(self, rounds: int) -> int:
        """Play so many more rounds, unless the player is broke."""
        (seat,), last = self._table.seats, self._table.number + rounds
        while self._table.number < last and not seat.out:
            self._table.deal()
        return seat.cash


class ManyEvenings:
    """The same, with each evening in a lane."""

    def __init__(self, choices: Choices, plan: BetPlan, cash: int, seeds: Sequence[int]) -> None:
        self._rules, self._shoes = choices.tables.rules, SeededLanes(seeds, choices)
        self._loop, self._playing = ManyRounds(choices, self._shoes), np.arange(len(seeds))
        # A player who is alone cannot sit a round out, so a ramp's 0 becomes the least bet.
        ramp = [within_limits(bet, self._rules) for bet in plan.at_every_count]
        self._ramp = np.array(ramp, dtype=np.int64)
        self._cash = np.full(len(seeds), cash, dtype=np.int64)
        self._loop.affordable = self._affordable = np.zeros_like(self._cash)

    def cash_after(self, rounds: int) -> Cents:
        for _ in range(rounds):
            if not len(lanes := self._playing):
                break
            self._cash[lanes] = cash = self._play_round(lanes, self._cash.take(lanes))
            self._playing = select(lanes, cash >= least_bet(self._rules))
        return self._cash

    def _play_round(self, lanes: Ints, cash: Cents) -> Cents:
        loop = self._loop
        bets: Cents = np.minimum(self._ramp.take(self._shoes.whole_counts(lanes)), cash)
        loop.deal(lanes)
        insured = loop.insures(lanes)
        side_bets: Cents = np.zeros_like(bets)
        side_bets[insured] = payouts.insurance_cost(bets[insured])
        side_bets[side_bets > cash - bets] = 0  # It is not offered to one who cannot pay for it.
        self._affordable[lanes] = (cash - side_bets) // bets
        loop.play_hands(lanes)
        cash = cash + _net(loop.settle(lanes), bets, self._rules)
        self._shoes.end_round()
        if not len(insured):
            return cash
        won, lost = (payouts.insurance_net(side_bets, blackjack) for blackjack in (True, False))
        return cash + np.where(_BLACKJACKS.take(loop.dealer.take(lanes)), won, lost)


def fits_in_lanes(plan: BetPlan, rules: Rules, rounds: int) -> bool:
    """Whether no amount could outgrow NumPy's integers."""
    most_won = max(rules.blackjack_pays.numerator, 2 * rules.max_hands + 1)
    return (
        not plan.function
        and max(*plan.at_every_count, least_bet(rules)) * most_won * rounds < 2**62
    )


def _net(codes: Ints, bets: Cents, rules: Rules) -> Cents:
    """A blackjack and a surrender are the only results that are not whole bets."""
    nets = np.where(
        codes == EVEN - 1,
        payouts.net(payouts.SURRENDERED, bets, rules),
        bets * ((codes - EVEN) // 2),
    )
    return np.where(codes == BLACKJACK_WON, payouts.net(payouts.BLACKJACK, bets, rules), nets)
