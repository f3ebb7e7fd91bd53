"""Working out a plan for a visit."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

import numpy as np

from ..analysis.charts.chart import Chart, basic_strategy, chart_card, edge_of
from ..analysis.counting.index_plays import IndexPlays, index_plays, plays_card
from ..core.counting import HIGHEST_COUNT
from ..core.rules import Rules
from ..core.shuffling import keeps_a_count
from ..rounds.lanes.by_numpy import run_numpy
from ..rounds.seats import Seats
from ..rounds.tally import Tally
from ..simulation.company import read_lineup
from ..simulation.entries import read_entry, route_for
from ..simulation.risk import NetOfARound
from ..simulation.simulate import cores, fast_path, run_fast
from ..strategy.lineup import Lineup
from ..strategy.strategy import Strategy, read_strategy
from ..text.money import dollars, to_dollars
from ..text.words import listed, signed
from .best_ramp import ByCount
from .cut_card import cut_card_effect
from .outlook import Outlook
from .visit import Visit

# It is told each further percent of the work that is done.
Report: TypeAlias = Callable[[int], object]

PLAYS_TO_LEARN = 18
_HANDS_DEALT = {"compiled": 120_000_000, "numpy": 6_000_000}  # A few seconds' work.
_ROUNDS_FOR_A_DEVIATION = 200_000
_EVERY_COUNT = np.arange(-HIGHEST_COUNT, HIGHEST_COUNT + 1)


@dataclass(frozen=True)
class Plan:
    visit: Visit
    strategy: Chart | IndexPlays
    ramp: dict[int, int]
    net: NetOfARound  # In betting units.
    by_count: ByCount | None  # Only a counter has these.
    outlook: Outlook

    @property
    def win_per_hour(self) -> float:
        return self.net.mean * self.visit.pace * self.visit.unit / 100

    @property
    def sd_per_hour(self) -> float:
        return float(self.net.sd * self.visit.pace**0.5 * self.visit.unit / 100)

    @property
    def bets(self) -> dict[int, Decimal]:
        """The ramp in dollars."""
        return {count: to_dollars(units * self.visit.unit) for count, units in self.ramp.items()}

    def bets_in_words(self) -> str:
        raised = (
            f"{dollars(units * self.visit.unit)} from {signed(count)} up"
            for count, units in self.ramp.items()
            if units > 1
        )
        return f"Bet {listed([dollars(self.visit.unit), *raised], 'or')}."

    def pocket_card(self) -> str:
        """A page to print."""
        if isinstance(self.strategy, Chart):
            return chart_card(self.strategy)
        return plays_card(self.strategy, self.bets_in_words())


def plan_for(visit: Visit, seed: int, report: Report) -> Plan:
    report(5)
    strategy: Chart | IndexPlays = basic_strategy(visit.rules)
    if visit.spread > 1 and keeps_a_count(visit.rules):
        strategy, by_count = _counters_game(visit, seed, report)
        bets = by_count.best_bets(visit.spread)
        ramp, net = by_count.ramp_of(bets), by_count.net_with(bets)
        gains = np.interp(_EVERY_COUNT, by_count.counts, by_count.mean)
    else:
        ramp, by_count = {0: 1}, None
        net = flat_net(read_strategy(strategy), visit.rules, visit.others, seed)
        gains = np.full(len(_EVERY_COUNT), net.mean)
    in_dollars = {count: to_dollars(units * visit.unit) for count, units in ramp.items()}
    outlook = Outlook(visit, read_strategy(strategy).betting(in_dollars), net, gains, seed)
    return Plan(visit, strategy, ramp, net, by_count, outlook)


def flat_net(strategy: Strategy, rules: Rules, others: int, seed: int) -> NetOfARound:
    """With every bet the same. NumPy measures the deviation sooner than Numba would start."""
    seats = Seats(Lineup(strategy.betting(1)), rules)
    flat = ByCount(sum(run_numpy(seats, _ROUNDS_FOR_A_DEVIATION, seed), Counter()))
    edge = edge_of(strategy, rules) + cut_card_effect(rules, others)
    return NetOfARound(-edge, float(flat.share @ flat.mean_square) ** 0.5, 0)


def _counters_game(visit: Visit, seed: int, report: Report) -> tuple[IndexPlays, ByCount]:
    """The best plays depend on the ramp, so a short run finds a rough ramp first."""
    every_play = index_plays(visit.rules, visit.count, progress=False)
    report(25)
    rounds = _HANDS_DEALT[fast_path()] // (1 + visit.others)
    batches = run_fast(_seats(every_play, visit, others=0), rounds // 10, seed, cores())
    rough = ByCount(sum(batches, Counter()))
    plays = every_play.top(PLAYS_TO_LEARN, bets=rough.ramp_of(rough.best_bets(visit.spread)))

    tally: Tally = Counter()
    seats = _seats(plays, visit, visit.others)
    for part in range(1, 11):
        tally = sum(run_fast(seats, rounds // 10, seed + part, cores()), tally)
        report(6)
    return plays, ByCount(tally)


def _seats(strategy: Chart | IndexPlays, visit: Visit, others: int) -> Seats:
    lineup = read_lineup(read_entry(strategy, visit.rules), visit.rules, others, 1, None)
    seats, _ = route_for(lineup, visit.rules)
    assert seats is not None  # A chart never needs the engine.
    return seats
