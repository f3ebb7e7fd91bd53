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
from ..game.betting import fitted, own_bet
from ..rounds.by_engine import BotsTable
from ..rounds.lanes.many_tables import ManyTables
from ..rounds.lanes.shoes import SeededLanes, select
from ..rounds.seats import Seats
from ..rounds.tables import BLACKJACK_WON, EVEN, HANDS
from ..strategy.lineup import Lineup

Cents: TypeAlias = Any  # An array of them. `payouts` is only arithmetic, so it takes those too.

_BLACKJACKS = np.array([is_blackjack(hand) for hand in HANDS])


def _sits_out(bet: int, lineup: Lineup) -> bool:
    """A player who is alone cannot sit a round out, and makes the least bet instead."""
    return not bet and bool(lineup.others)


class OneEvening(BotsTable):
    def __init__(self, lineup: Lineup, rules: Rules, cash: int, seed: int) -> None:
        super().__init__(lineup, rules, seed)
        self.seat.cash = cash

    def cash_after(self, rounds: int) -> int:
        """Play so many more rounds, unless the player is broke."""
        seat, last = self.seat, self.table.number + rounds
        while self.table.number < last and not seat.out:
            count = self.count_to_bet_on()
            wanted = own_bet(seat, self.table.shoe.unseen)
            bet = fitted(wanted, seat.cash, self.table.rules)
            hands = min(self.lineup.hands.at(count), seat.cash // bet)
            self.play(bet, 0 if _sits_out(wanted, self.lineup) else hands)
        return seat.cash


class ManyEvenings:
    """The same, with each evening in a lane."""

    def __init__(self, seats: Seats, cash: int, seeds: Sequence[int]) -> None:
        lineup, self._rules = seats.lineup, seats.mine.tables.rules
        self._tables = ManyTables(seats, SeededLanes(seeds, seats.mine, lineup.seats))
        wanted = lineup.mine.bets.at_every_count
        self._bets = np.array([within_limits(bet, self._rules) for bet in wanted], dtype=np.int64)
        self._hands = np.where([_sits_out(bet, lineup) for bet in wanted], 0, seats.hands)
        self.cash: Cents = np.full(len(seeds), cash, dtype=np.int64)
        self._affordable, self._playing = np.zeros_like(self.cash), np.arange(len(seeds))

    @property
    def all_are_broke(self) -> bool:
        return not len(self._playing)

    def cash_after(self, rounds: int) -> Cents:
        for _ in range(rounds):
            if self.all_are_broke:
                break
            self.play_round()
        return self.cash

    def play_round(self) -> tuple[Ints, Ints, Cents, Cents]:
        """Returns the lanes that played, and each one's count, bet and spare cash at the deal."""
        lanes, cash = self._playing, self.cash.take(self._playing)
        tables, rows = self._tables, self._tables.begin(lanes)
        bets: Cents = np.minimum(self._bets.take(rows), cash)
        hands = np.minimum(self._hands.take(rows), cash // bets)
        tables.deal(lanes, hands)
        behind_the_bets = cash - hands * bets
        side_bets = self._insurance(bets, behind_the_bets)
        spare = behind_the_bets - side_bets

        for seat, its_lanes, _ in tables.others:
            seat.play_hands(its_lanes)
        for seat, its_lanes, places in tables.mine:
            seat.affordable = self._affordable
            self._affordable[its_lanes] = 1 + spare[places] // bets[places]
            seat.play_hands(its_lanes)
            spare[places] -= seat.bets_added(its_lanes) * bets[places]

        dealer, nets = tables.settle(lanes)
        for seated, codes in zip(tables.mine, nets, strict=True):
            cash[seated.places] += _net(codes, bets[seated.places], self._rules)
        won, lost = (payouts.insurance_net(side_bets, blackjack) for blackjack in (True, False))
        self.cash[lanes] = cash = cash + np.where(_BLACKJACKS.take(dealer), won, lost)
        self._playing = select(lanes, cash >= least_bet(self._rules))
        return lanes, rows, bets, behind_the_bets

    def _insurance(self, bets: Cents, spare: Cents) -> Cents:
        """Each lane's side bets. Insurance is not offered to one who cannot pay for it."""
        side_bets: Cents = np.zeros_like(bets)
        for seat, its_lanes, places in self._tables.mine:
            wanting = np.arange(len(bets))[places].take(seat.insures(its_lanes))
            with_this = side_bets[wanting] + payouts.insurance_cost(bets[wanting])
            can_pay = with_this <= spare[wanting]
            side_bets[wanting[can_pay]] = with_this[can_pay]
        return side_bets


def fits_in_lanes(lineup: Lineup, rules: Rules, rounds: int) -> bool:
    """Whether no amount could outgrow NumPy's integers."""
    largest_bet = max(*lineup.mine.bets.at_every_count, least_bet(rules))
    most_won = max(rules.blackjack_pays.numerator, 2 * rules.max_hands + 1)
    return largest_bet * lineup.most_hands * most_won * rounds < 2**62


def _net(codes: Ints, bets: Cents, rules: Rules) -> Cents:
    """A blackjack and a surrender are the only results that are not whole bets."""
    nets = np.where(
        codes == EVEN - 1,
        payouts.net(payouts.SURRENDERED, bets, rules),
        bets * ((codes - EVEN) // 2),
    )
    return np.where(codes == BLACKJACK_WON, payouts.net(payouts.BLACKJACK, bets, rules), nets)
