"""A plan for a visit: working it out, and giving it in words, dollars and one picture."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from ..analysis.chart import Chart, basic_strategy, edge_of
from ..analysis.hand_arrays import Floats
from ..analysis.index_plays import PLAYS_TO_LEARN, IndexPlays, index_plays
from ..core.counting import HIGHEST_COUNT
from ..core.rules import Rules, Shuffling, shuffling
from ..core.strategy import Strategy, read_strategy
from ..text.money import dollars, to_dollars
from ..text.reports import Z_95, Section, share_error
from ..text.words import counted, listed, present, signed
from .lineup import Lineup, Seats, read_lineup
from .numpy_loop import run_numpy
from .outlook import Outlook
from .plots import GREEN, RED, Axis, Bars, Plot
from .runs import cores, fast_path, run_fast
from .tally import NetOfARound, Tally
from .visit import PACE_SOURCE, Visit, cut_card_effect, rule_costs

# It is called with each further percent of the work that is done.
Advance: TypeAlias = Callable[[int], object]

_SAFE_RISK = 0.05
_WORTH_LISTING = 0.005  # Rarer counts are gathered into the first and last rows.
_HANDS_DEALT = {"compiled": 120_000_000, "numpy": 6_000_000}  # A few seconds' work.
_PARTS = 10  # Of that work, with a report of progress after each.
_ROUNDS_FOR_A_DEVIATION = 200_000
_EVERY_COUNT = np.arange(-HIGHEST_COUNT, HIGHEST_COUNT + 1)
_COMMON = 0.001  # A count that is rarer than this has too few rounds to shape the ramp.


class ByCount:
    """What flat bets of one unit won at each count. Each array is in the order of `counts`.

    The size of a bet does not affect the cards, so this also tells what any ramp would have won.
    """

    def __init__(self, tally: Tally) -> None:
        count, net, times = np.array([(c, net, n) for (c, _, net), n in sorted(tally.items())]).T
        self.counts, place = np.unique(count.astype(int), return_inverse=True)
        rounds = np.bincount(place, times)
        self.rounds, self.share = int(rounds.sum()), rounds / rounds.sum()
        self.mean = np.bincount(place, times * net) / rounds
        self.mean_square = np.bincount(place, times * net**2) / rounds

    def net_with(self, bets: Floats) -> NetOfARound:
        mean = float(self.share @ (bets * self.mean))
        sd = float(self.share @ (bets**2 * self.mean_square) - mean**2) ** 0.5
        return NetOfARound(mean, sd, sd / self.rounds**0.5)

    def ramp_of(self, bets: Floats) -> dict[int, int]:
        """As `simulate` takes it: a step wherever the bet changes."""
        rises = np.flatnonzero(np.diff(bets)) + 1
        steps = {int(self.counts[place]): int(bets[place]) for place in rises}
        return {min(steps, default=1) - 1: int(bets[0])} | steps

    def best_bets(self, spread: int) -> Floats:
        """The bets with the best SCORE. They are flat if no ramp wins.

        The best bet is in proportion to the edge over the variance. So only the scale is unknown,
        and many scales are tried.
        """
        ideal, flat = self._edge_over_variance(), np.ones(len(self.counts))
        ramps = [
            np.clip(np.round(scale * ideal), 1, spread)
            for scale in np.geomspace(10, 2000 * spread, 500)
        ]
        return max([flat, *ramps], key=lambda bets: self.net_with(bets).score())

    def _edge_over_variance(self) -> Floats:
        """A smooth curve through the results, so that luck at one count does not bend the ramp."""
        common = self.share >= _COMMON
        counts, weights = self.counts[common], np.sqrt(self.share[common])
        ratios = self.mean[common] / self.mean_square[common]
        curve = np.polyfit(counts, ratios, min(3, len(counts) - 1), w=weights)
        smooth = np.polyval(curve, np.clip(self.counts, counts[0], counts[-1]))
        return np.maximum.accumulate(smooth)


@dataclass(frozen=True)
class Plan:
    visit: Visit
    strategy: Chart | IndexPlays
    ramp: dict[int, int]
    net: NetOfARound  # In betting units.
    by_count: ByCount | None  # None for a player who does not count.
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
        return self.strategy._card(self.bets_in_words() if self.by_count else "")

    def headline(self) -> str:
        visit, net = self.visit, self.net
        total = self.outlook.average_net
        hours = f"{visit.hours:,g} hour{'' if visit.hours == 1 else 's'}"
        average = (
            f"On average, {hours} here will {'earn' if total > 0 else 'cost'} you {_money(total)}."
        )
        if visit.spread == 1:
            return average
        if abs(net.mean) < Z_95 * net.error:
            return f"This game is too close to even to tell whether counting beats it. {average}"
        if net.mean <= 0:
            return f"This game cannot be beaten with a spread of 1 to {visit.spread}. {average}"
        if self.outlook.ruin_ever > _SAFE_RISK:
            return f"This game can be beaten, but {dollars(visit.cash)} is too small a bankroll."
        return f"This game can be beaten. {average}"

    def findings(self) -> list[str]:
        visit, outlook = self.visit, self.outlook
        lines = [
            f"Nine visits in ten end between {_result(outlook.low)} and {_result(outlook.high)}.",
            f"Your chance of going home ahead is {_chance(outlook.ahead)}, and of going home "
            f"behind {_chance(outlook.behind)}.",
            f"Your chance of going broke, with too little left to bet, is {_chance(outlook.ruin)}.",
        ]
        if visit.rules.penetration != visit.penetration:
            lines.append(
                f"With {visit.penetration:.0%} of this shoe dealt, the cards would often run out "
                f"in mid-round. So this plan has a shuffle after {visit.rules.penetration:.0%}."
            )
        if self.by_count and self.net.mean > 0:
            return [*lines, *self._for_a_counter()]
        edge = f"{abs(self.net.mean):.2%} of each {dollars(visit.unit)} bet"
        keeps = "You win" if self.net.mean > 0 else "The house keeps"
        return [*lines, f"{keeps} {edge} on average, if you always play by the pocket card."]

    def _for_a_counter(self) -> list[str]:
        net, ever = self.net, self.outlook.ruin_ever
        margin = self.win_per_hour * Z_95 * net.error / net.mean
        needed = float(f"{net.bankroll(_SAFE_RISK) * self.visit.unit / 100:.2g}")
        n0 = float(f"{net.n0():.2g}")
        return [
            f"You win {_money(self.win_per_hour)} an hour, give or take {_money(margin)}. "
            f"The standard deviation of one hour is {_money(self.sd_per_hour)}.",
            f"If you play on for ever, your chance of ruin is {_chance(ever)}. "
            f"A bankroll of about {_money(needed)} would make that chance {_SAFE_RISK:.0%}.",
            f"It takes {n0:,.0f} rounds, or {n0 / self.visit.pace:,.0f} hours, for your average "
            "win to reach one standard deviation. Counters call that N0. The game's SCORE, which "
            f"is a million over N0, is {net.score():.0f}.",
        ]

    def small_print(self) -> str:
        visit, visits = self.visit, self.outlook.visits
        players = counted(visit.others + 1, "player")
        usual = "" if visit.chosen_pace else f", which is usual for {players} ({PACE_SOURCE})"
        margin = math.ceil(100 * Z_95 * share_error(0.5, visits))
        sentences = present(
            f"This assumes {visit.pace} rounds an hour{usual}, and no mistakes.",
            "You stop early if your cash is gone.",
            f"The dealer shuffles after {visit.rules.penetration:.0%} of the shoe."
            if shuffling(visit.rules) is Shuffling.AT_THE_CUT_CARD
            else "",
            f"The chances come from {visits:,} simulated visits, and may be off by {margin} "
            "percentage points.",
            f"The win comes from {self.by_count.rounds:,} simulated rounds, and “give or take” is "
            "its 95% interval."
            if self.by_count
            else "",
            "With Numba installed, that interval would be about a fifth as wide."
            if self.by_count and fast_path() == "numpy"
            else "",
        )
        return " ".join(sentences)

    def tables(self) -> list[Section]:
        return [*([self._bets_table()] if self.by_count else []), self._rules_table()]

    def count_rows(self) -> list[dict[str, float]]:
        """For each count: how often it comes up, the player's edge, and the bet in dollars."""
        if (found := self.by_count) is None:
            return []
        listed = [*found.counts[found.share >= _WORTH_LISTING].tolist(), *self.ramp]
        row_of = np.clip(found.counts, min(listed), max(listed))
        rows = []
        for count in np.unique(row_of).tolist():
            share, mean = found.share[row_of == count], found.mean[row_of == count]
            frequency, edge = float(share.sum()), float(np.average(mean, weights=share))
            units = max((bet for step, bet in self.ramp.items() if step <= count), default=1)
            bet = units * self.visit.unit / 100
            rows.append({"count": count, "frequency": frequency, "edge": edge, "bet": bet})
        return rows

    def _bets_table(self) -> Section:
        rows = [
            [
                signed(row["count"]),
                f"{row['frequency']:.1%}",
                f"{signed(100 * row['edge'], 1)}%",
                dollars(round(100 * row["bet"])),
            ]
            for row in self.count_rows()
        ]
        rows[0][0] += " or less"
        rows[-1][0] += " or more"
        heading = [self.visit.count.level_name, "how often", "your edge", "bet"]
        return Section(["What to bet"], [heading, *rows], (1, 2, 3))

    def _rules_table(self) -> Section:
        visit = self.visit
        action = visit.pace * visit.unit / 100
        rows = [
            [
                f"{cost.label}: {cost.here}",
                cost.instead,
                f"{'costs' if cost.points > 0 else 'saves'} {_money(cost.points * action)}",
            ]
            for cost in sorted(
                rule_costs(visit.game, visit.others), key=lambda cost: -abs(cost.points)
            )
        ]
        title = "What each rule is worth, in an hour of minimum bets"
        return Section([title], [["this table", "compared with", "for you"], *rows], (2,))

    def picture(self) -> Plot:
        cash, start, unit = self.outlook.final_cash, self.visit.cash / 100, self.visit.unit / 100
        # Each bar is a whole number of bets wide, and the starting cash falls between two bars.
        width = unit * max(math.ceil(np.ptp(np.percentile(cash, [0.5, 99.5])) / 24 / unit), 1)
        lowest = min(math.ceil(0.5 - start / width), 0)  # Any lower bar would stand left of $0.
        bar_of_each = np.maximum(np.ceil((cash - start) / width), lowest)
        bars, times = np.unique(bar_of_each, return_counts=True)
        middles, shares = start + (bars - 0.5) * width, times / len(cash)
        seen = shares >= 0.001
        sides = [(seen & (bars <= 0), RED), (seen & (bars > 0), GREEN)]
        shapes = [
            Bars(middles[side], shares[side], colour, width=0.85 * width) for side, colour in sides
        ]
        x = Axis(f"cash at the end (you start with {dollars(self.visit.cash)})", "dollars")
        return Plot("How visits end", x, Axis("share of visits", "percent"), shapes, 250, 380)


def plan_for(visit: Visit, seed: int, report: Advance) -> Plan:
    report(5)
    strategy: Chart | IndexPlays = basic_strategy(visit.rules)
    if visit.spread > 1 and visit.rules.keeps_a_count:
        strategy, by_count = _counters_game(visit, seed, report)
        bets = by_count.best_bets(visit.spread)
        ramp, net = by_count.ramp_of(bets), by_count.net_with(bets)
        gains = np.interp(_EVERY_COUNT, by_count.counts, by_count.mean)
    else:
        ramp, by_count = {0: 1}, None
        net = _basic_net(visit.game, visit.others, seed)
        gains = np.full(len(_EVERY_COUNT), net.mean)
    in_dollars = {count: to_dollars(units * visit.unit) for count, units in ramp.items()}
    outlook = Outlook(visit, read_strategy(strategy).betting(in_dollars), net, gains, seed)
    return Plan(visit, strategy, ramp, net, by_count, outlook)


def flat_net(strategy: Strategy, rules: Rules, others: int, seed: int) -> NetOfARound:
    """With every bet the same. NumPy measures the deviation sooner than Numba would start."""
    seats = Seats(Lineup(strategy.betting(1), rules))
    flat = ByCount(sum(run_numpy(seats, _ROUNDS_FOR_A_DEVIATION, seed), Counter()))
    edge = edge_of(strategy, rules) + cut_card_effect(rules, others)
    return NetOfARound(-edge, float(flat.share @ flat.mean_square) ** 0.5, 0)


@lru_cache(maxsize=16)
def _basic_net(rules: Rules, others: int, seed: int) -> NetOfARound:
    return flat_net(read_strategy(basic_strategy(rules)), rules, others, seed)


def _counters_game(visit: Visit, seed: int, report: Advance) -> tuple[IndexPlays, ByCount]:
    """The best plays depend on the ramp, so a short run finds a rough ramp first."""
    every_play = index_plays(visit.rules, visit.count, progress=False)
    report(25)
    rounds = _HANDS_DEALT[fast_path()] // (1 + visit.others) // _PARTS
    rough = ByCount(_flat_bets(every_play, 0, rounds, seed))
    plays = every_play.top(PLAYS_TO_LEARN, bets=rough.ramp_of(rough.best_bets(visit.spread)))

    tally: Tally = Counter()
    for part in range(1, _PARTS + 1):
        tally += _flat_bets(plays, visit.others, rounds, seed + part)
        report(6)
    return plays, ByCount(tally)


@lru_cache(maxsize=4 * _PARTS)
def _flat_bets(plays: IndexPlays, others: int, rounds: int, seed: int) -> Tally:
    """Cached, because a change to the cash or the hours needs the same rounds again."""
    return sum(run_fast(_seats(plays, others), rounds, seed, cores()), Counter())


@lru_cache(maxsize=1)  # Each part of a run has the same seats.
def _seats(plays: IndexPlays, others: int) -> Seats:
    return Seats(read_lineup(read_strategy(plays), plays.rules, others))


def _money(amount: float) -> str:
    """Without its sign. Cents are shown only where they matter."""
    return f"${abs(amount):,.2f}" if abs(amount) < 10 else f"${abs(amount):,.0f}"


def _result(net: float) -> str:
    return f"{_money(net)} {'down' if net < 0 else 'up'}"


def _chance(share: float) -> str:
    if share < 0.01:
        return "under 1%"
    return "over 99%" if share > 0.99 else f"{share:.0%}"
