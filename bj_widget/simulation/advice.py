"""A plan in words, dollars and one picture."""

import math
from typing import NamedTuple

import numpy as np

from ..core.rules import Shuffling, shuffling
from ..text.money import dollars
from ..text.reports import Z_95, share_error
from ..text.words import counted, present, signed
from .plan import Plan
from .plots import GREEN, RED, Axis, Bars, Plot
from .simulate import fast_path
from .visit import PACE_SOURCE, rule_costs

_SAFE_RISK = 0.05
_WORTH_LISTING = 0.005  # Rarer counts are gathered into the first and last rows.


class AdviceTable(NamedTuple):
    title: str
    rows: list[list[str]]  # The first is the heading.
    right: tuple[int, ...]  # The columns of numbers.


def headline(plan: Plan) -> str:
    visit, net = plan.visit, plan.net
    total = plan.outlook.average_net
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
    if plan.outlook.ruin_ever > _SAFE_RISK:
        return f"This game can be beaten, but {dollars(visit.cash)} is too small a bankroll."
    return f"This game can be beaten. {average}"


def findings(plan: Plan) -> list[str]:
    visit, outlook = plan.visit, plan.outlook
    lines = [
        f"Nine visits in ten end between {_result(outlook.low)} and {_result(outlook.high)}.",
        f"Your chance of going home ahead is {_chance(outlook.ahead)}, and of going home behind "
        f"{_chance(outlook.behind)}.",
        f"Your chance of going broke, with too little left to bet, is {_chance(outlook.ruin)}.",
    ]
    if visit.rules.penetration != visit.penetration:
        lines.append(
            f"With {visit.penetration:.0%} of this shoe dealt, the cards would often run out in "
            f"mid-round. So this plan has a shuffle after {visit.rules.penetration:.0%}."
        )
    if plan.by_count and plan.net.mean > 0:
        return [*lines, *_for_a_counter(plan)]
    edge = f"{abs(plan.net.mean):.2%} of each {dollars(visit.unit)} bet"
    keeps = "You win" if plan.net.mean > 0 else "The house keeps"
    return [*lines, f"{keeps} {edge} on average, if you always play by the pocket card."]


def _for_a_counter(plan: Plan) -> list[str]:
    net, ever = plan.net, plan.outlook.ruin_ever
    margin = plan.win_per_hour * Z_95 * net.error / net.mean
    needed = float(f"{net.bankroll(_SAFE_RISK) * plan.visit.unit / 100:.2g}")
    n0 = float(f"{net.n0():.2g}")
    return [
        f"You win {_money(plan.win_per_hour)} an hour, give or take {_money(margin)}. "
        f"The standard deviation of one hour is {_money(plan.sd_per_hour)}.",
        f"If you play on for ever, your chance of ruin is {_chance(ever)}. "
        f"A bankroll of about {_money(needed)} would make that chance {_SAFE_RISK:.0%}.",
        f"It takes {n0:,.0f} rounds, or {n0 / plan.visit.pace:,.0f} hours, for your average win to "
        "reach one standard deviation. Counters call that N0. The game's SCORE, which is a "
        f"million over N0, is {net.score():.0f}.",
    ]


def small_print(plan: Plan) -> str:
    visit, visits = plan.visit, plan.outlook.visits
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
        f"The win comes from {plan.by_count.rounds:,} simulated rounds, and “give or take” is "
        "its 95% interval."
        if plan.by_count
        else "",
        "With Numba installed, that interval would be about a fifth as wide."
        if plan.by_count and fast_path() == "numpy"
        else "",
    )
    return " ".join(sentences)


def tables(plan: Plan) -> list[AdviceTable]:
    return [*([_bets(plan)] if plan.by_count else []), _rules(plan)]


def count_rows(plan: Plan) -> list[dict[str, float]]:
    """For each count: how often it comes up, the player's edge, and the bet in dollars."""
    if (found := plan.by_count) is None:
        return []
    listed = [*found.counts[found.share >= _WORTH_LISTING].tolist(), *plan.ramp]
    row_of = np.clip(found.counts, min(listed), max(listed))
    rows = []
    for count in np.unique(row_of).tolist():
        share, mean = found.share[row_of == count], found.mean[row_of == count]
        frequency, edge = float(share.sum()), float(np.average(mean, weights=share))
        units = max((bet for step, bet in plan.ramp.items() if step <= count), default=1)
        bet = units * plan.visit.unit / 100
        rows.append({"count": count, "frequency": frequency, "edge": edge, "bet": bet})
    return rows


def _bets(plan: Plan) -> AdviceTable:
    rows = [
        [
            signed(row["count"]),
            f"{row['frequency']:.1%}",
            f"{signed(100 * row['edge'], 1)}%",
            dollars(round(100 * row["bet"])),
        ]
        for row in count_rows(plan)
    ]
    rows[0][0] += " or less"
    rows[-1][0] += " or more"
    heading = [plan.visit.count.level_name, "how often", "your edge", "bet"]
    return AdviceTable("What to bet", [heading, *rows], (1, 2, 3))


def _rules(plan: Plan) -> AdviceTable:
    visit = plan.visit
    action = visit.pace * visit.unit / 100
    rows = [
        [
            f"{cost.label}: {cost.here}",
            cost.instead,
            f"{'costs' if cost.points > 0 else 'saves'} {_money(cost.points * action)}",
        ]
        for cost in sorted(
            rule_costs(visit.rules, visit.others), key=lambda cost: -abs(cost.points)
        )
    ]
    title = "What each rule is worth, in an hour of minimum bets"
    return AdviceTable(title, [["this table", "compared with", "for you"], *rows], (2,))


def picture(plan: Plan) -> Plot:
    cash, start, unit = plan.outlook.final_cash, plan.visit.cash / 100, plan.visit.unit / 100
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
    x = Axis(f"cash at the end (you start with {dollars(plan.visit.cash)})", "dollars")
    return Plot("How visits end", x, Axis("share of visits", "percent"), shapes, 250, 380)


def _money(amount: float) -> str:
    """Without its sign. Cents are shown only where they matter."""
    return f"${abs(amount):,.2f}" if abs(amount) < 10 else f"${abs(amount):,.0f}"


def _result(net: float) -> str:
    return f"{_money(net)} {'down' if net < 0 else 'up'}"


def _chance(share: float) -> str:
    if share < 0.01:
        return "under 1%"
    return "over 99%" if share > 0.99 else f"{share:.0%}"
