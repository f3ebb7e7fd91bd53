"""Many evenings at the table, with real cash and real limits."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np

from ..analysis.exact.hands import Floats
from ..core.rules import CLASSIC, Rules, rules_name
from ..core.stakes import least_bet
from ..core.turn import Turn
from ..game.seating import check_can_start, read_cash
from ..plots.results import Drawing, drawn, fan
from ..strategy.bets import ONE_UNIT, Plan
from ..strategy.its_rules import rules_to_play
from ..strategy.lineup import Lineup
from ..strategy.strategy import AnyStrategy
from ..text.digits import figure, share_error, with_error
from ..text.inputs import flag, read_seed, whole_number
from ..text.markup import columns
from ..text.money import Amount, dollars
from ..text.slips import checks_keywords
from ..text.words import counted, present
from .company import Hands, Others, company_in_words, read_lineup
from .entries import read_entry, route_for
from .evenings import ManyEvenings, OneEvening, fits_in_lanes
from .long_run import long_run, warn_if_long

MOST_ROUNDS, MOST_EVENINGS = 10**9, 10**6
_POINTS = 100  # Kept of each evening's course, so that memory does not grow with the rounds.
_FEWEST_LANES, _MOST_LANES = 8, 4096  # With fewer evenings, the engine is the quicker.


class _Unchosen(int):
    """A bet that is only a default."""


_USUAL_BET = _Unchosen(10)


class Bankrolls:
    """The result of `simulate_bankrolls`. Amounts are dollars.

    count       how many evenings were played
    partial     whether the run was interrupted
    ruin        the share of them that ended with too little for the smallest bet
    ahead       the share that ended with more than they began with
    final_cash  a NumPy array, with each evening's last cash
    """

    def __init__(
        self,
        lineup: Lineup,
        rules: Rules,
        marks: list[int],
        cents: Floats,
        partial: bool,
        why_slow: str,
    ) -> None:
        self._company, self._why_slow = company_in_words(lineup), why_slow
        self._rules, self._marks, self._cash = rules, marks, cents / 100
        self.count, self.partial, self.final_cash = len(cents), partial, self._cash[:, -1]
        played = self.count or np.nan
        self.ruin = int((cents[:, -1] < least_bet(rules)).sum()) / played
        self.ahead = int((cents[:, -1] > cents[:, 0]).sum()) / played

    def plot(self) -> Drawing:
        """A figure: the fan of the bankrolls, round by round."""
        if not self.count:
            raise ValueError("No evening was finished, so there is nothing to plot.")
        return drawn(fan(self._marks, self._cash, self.ruin))

    def __repr__(self) -> str:
        title = f"{counted(self.count, 'evening')} of up to {counted(self._marks[-1], 'round')}"
        title += f", {rules_name(self._rules)} rules{self._company}"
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


@checks_keywords
def simulate_bankrolls(
    strategy: AnyStrategy | None = None,
    rules: Rules | str = CLASSIC,
    *,
    cash: Amount = 1000,
    bets: Plan = _USUAL_BET,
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
    if bets is not _USUAL_BET or own.bets is ONE_UNIT:
        own = own.betting(bets)
    rules = replace(rules_to_play(rules, own, "simulate_bankrolls(chart, rules={})"), betting=True)
    rounds = whole_number(rounds, "rounds", 1, MOST_ROUNDS)
    count = whole_number(count, "count", 1, MOST_EVENINGS)
    check_can_start(start := read_cash(cash), rules)
    own.bets.warn_if_outside_limits(rules)
    lineup, random = read_lineup(own, rules, others, hands, leave_below), Random(read_seed(seed))
    marks = sorted({rounds * point // _POINTS for point in range(_POINTS + 1)})
    cents, finished = np.full((count, len(marks)), float(start)), 0

    seats, why_slow = route_for(lineup, rules, cash_may_run_short=True)
    if count < _FEWEST_LANES or not fits_in_lanes(lineup, rules, rounds):
        seats = None
    work = {"numpy" if seats else "engine": count * rounds * lineup.seats}
    warn_if_long(work, count * rounds, why_slow)
    with long_run(count * rounds, "rounds", flag(progress, "progress")) as report:
        while finished < count:
            courses = cents[finished : finished + (_MOST_LANES if seats else 1)]
            seeds = [int(random.random() * 2**53) for _ in courses]
            evenings = (
                ManyEvenings(seats, start, seeds)
                if seats
                else OneEvening(lineup, rules, start, *seeds)
            )
            for point, (before, mark) in enumerate(pairwise(marks), 1):
                courses[:, point] = evenings.cash_after(mark - before)
                report((mark - before) * len(courses))
            finished += len(courses)
    return Bankrolls(lineup, rules, marks, cents[:finished], finished < count, why_slow)
