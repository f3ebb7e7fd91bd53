"""Many evenings at the table, with real cash and real limits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any, TypeAlias

import numpy as np

from ..analysis.hand_arrays import Floats, Ints
from ..core import payouts
from ..core.hands import is_blackjack
from ..core.rules import Rules, within_limits
from ..core.strategy import ONE_UNIT, AnyStrategy, Betting, rules_to_play
from ..core.turn import Turn
from ..game.seats import check_can_start, fitted, own_bet, read_cash
from ..text.inputs import flag, read_seed, whole_number
from ..text.money import Amount, dollars
from ..text.reports import columns, figure, share_error, with_error
from ..text.words import counted, present
from .engine_loop import BotsTable
from .lineup import Hands, Lineup, Others, Seats, read_lineup
from .numpy_loop import ManyTables
from .result_plots import Drawing, drawn, fan
from .rule_tables import BLACKJACK_WON, EVEN, HANDS
from .runs import long_run, read_entry, route_for, warn_if_long
from .shoes import SeededLanes, select

# Evenings with real cash and real limits, on the NumPy loop or through the engine.
#
# From the same seeds the two deal the same cards, and end on the same cents.

Cents: TypeAlias = Any  # An array of them. `payouts` is only arithmetic, so it takes those too.

_BLACKJACKS = np.array([is_blackjack(hand) for hand in HANDS])


def _sits_out(bet: int, lineup: Lineup) -> bool:
    """A player who is alone cannot sit a round out, and makes the least bet instead."""
    return not bet and bool(lineup.others)


class OneEvening(BotsTable):
    def __init__(self, lineup: Lineup, cash: int, seed: int) -> None:
        super().__init__(lineup, seed)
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
    """`OneEvening` vectorised with NumPy: each evening is one lane of the arrays."""

    def __init__(self, seats: Seats, cash: int, seeds: Sequence[int]) -> None:
        lineup, self._rules = seats.lineup, seats.lineup.rules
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
        self._playing = select(lanes, cash >= self._rules._least_bet)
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


def fits_in_lanes(lineup: Lineup, rounds: int) -> bool:
    """Whether no amount could outgrow NumPy's integers."""
    rules = lineup.rules
    largest_bet = max(*lineup.mine.bets.at_every_count, rules._least_bet)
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


MOST_ROUNDS, MOST_EVENINGS = 10**9, 10**6
_POINTS = 100  # Kept of each evening's course, so that memory does not grow with the rounds.
_FEWEST_LANES, _MOST_LANES = 8, 4096  # With fewer evenings, the engine is the quicker.


class Bankrolls:
    """The result of `simulate_bankrolls`. Amounts are dollars.

    count       how many evenings were played
    partial     whether the run was interrupted
    ruin        the share of them that ended with too little for the smallest bet
    ahead       the share that ended with more than they began with
    final_cash  a NumPy array, with each evening's last cash
    """

    def __init__(
        self, lineup: Lineup, marks: list[int], cents: Floats, partial: bool, why_slow: str
    ) -> None:
        self._setting, self._why_slow = lineup.in_words(), why_slow
        self._marks, self._cash = marks, cents / 100
        self.count, self.partial, self.final_cash = len(cents), partial, self._cash[:, -1]
        played = self.count or np.nan
        self.ruin = int((cents[:, -1] < lineup.rules._least_bet).sum()) / played
        self.ahead = int((cents[:, -1] > cents[:, 0]).sum()) / played

    def plot(self) -> Drawing:
        """A figure: the fan of the bankrolls, round by round."""
        if not self.count:
            raise ValueError("No evening was finished, so there is nothing to plot.")
        return drawn(fan(self._marks, self._cash, self.ruin))

    def __repr__(self) -> str:
        title = f"{counted(self.count, 'evening')} of up to {counted(self._marks[-1], 'round')}"
        title += f", {self._setting}"
        if self.partial:
            title += " (partial: interrupted)"
        if self.count < 2:
            return f"{title}: too few to measure anything."
        error = float(self.final_cash.std(ddof=1)) / self.count**0.5
        low, middle, high = (
            dollars(round(100 * cash))
            for cash in np.percentile(self.final_cash, [5, 50, 95], method="nearest")
        )
        rows = [
            ["Started with", dollars(round(100 * self._cash[0, 0]))],
            ["Went broke", with_error(self.ruin, share_error(self.ruin, self.count))],
            ["Ended ahead", with_error(self.ahead, share_error(self.ahead, self.count))],
            [
                "Average at the end",
                f"${figure(self.final_cash.mean(), error)} ± ${figure(error, error)}",
            ],
            ["Median at the end", f"{middle} (nine in ten end between {low} and {high})"],
        ]
        return "\n".join(present(title, *columns(rows), self._why_slow))


def simulate_bankrolls(
    strategy: AnyStrategy | None = None,
    rules: Rules | str | None = None,
    *,
    cash: Amount = 1000,
    bets: Betting | None = None,
    rounds: int = 100,
    count: int = 1000,
    seed: int | None = None,
    insure: Callable[[Turn], bool] | None = None,
    others: Others = 0,
    hands: Hands = 1,
    leave_below: float | None = None,
    progress: bool = True,
) -> Bankrolls:
    """Play `count` evenings of `rounds` rounds each, from a fresh shoe and `cash` dollars.

    `strategy`, `bets` and `insure` are as for a `Bot`, and a `Bot` brings its own. Each bet is
    fitted to the cash and the table's limits, and an evening ends early if the player goes broke.
    Rules without betting are played for money here. `others`, `hands` and `leave_below` are as for
    `simulate`, and you play only as many hands as you can pay for.

    The same `seed` gives the same evenings. Interrupt a run to get the evenings finished so far.
    """
    own = read_entry(strategy, rules).insuring(insure)
    if bets is not None or own.bets is ONE_UNIT:
        own = own.betting(10 if bets is None else bets)
    rules = replace(rules_to_play(rules, own, "simulate_bankrolls(chart, rules={})"), betting=True)
    rounds = whole_number(rounds, "rounds", 1, MOST_ROUNDS)
    count = whole_number(count, "count", 1, MOST_EVENINGS)
    check_can_start(start := read_cash(cash), rules)
    own.bets.warn_if_outside_limits(rules)
    lineup, random = read_lineup(own, rules, others, hands, leave_below), Random(read_seed(seed))
    marks = sorted({rounds * point // _POINTS for point in range(_POINTS + 1)})
    cents, finished = np.full((count, len(marks)), float(start)), 0

    seats, why_slow = route_for(lineup, cash_may_run_short=True)
    if count < _FEWEST_LANES or not fits_in_lanes(lineup, rounds):
        seats = None
    work = {"numpy" if seats else "engine": count * rounds * lineup.seats}
    warn_if_long(work, count * rounds, why_slow)
    with long_run(count * rounds, "rounds", flag(progress, "progress")) as report:
        while finished < count:
            courses = cents[finished : finished + (_MOST_LANES if seats else 1)]
            seeds = [int(random.random() * 2**53) for _ in courses]
            evenings = (
                ManyEvenings(seats, start, seeds) if seats else OneEvening(lineup, start, *seeds)
            )
            for point, (before, mark) in enumerate(pairwise(marks), 1):
                courses[:, point] = evenings.cash_after(mark - before)
                report((mark - before) * len(courses))
            finished += len(courses)
    return Bankrolls(lineup, marks, cents[:finished], finished < count, why_slow)
