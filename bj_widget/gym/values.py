"""The exact value of each action, for every observation.

Several hands can show the same observation, so its values are their average, weighted by how
often the policy holds each. The hands' own values come from `analysis`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis.basic import ChartValues, FreshShoe, fresh_shoe
from ..analysis.cells import always
from ..analysis.chart import Chart, basic_strategy
from ..analysis.hand_arrays import CARDS, SOFT, TOTAL, Floats, index_of
from ..analysis.values import blackjack_value
from ..core.cards import Card, Cards
from ..core.hands import Hand
from ..core.moves import HIT, STAND, Action, IllegalMove
from ..core.rules import Rules, read_rules
from ..simulation.plots import GREEN, INK, RED, SERIES, Axis, Dots, Line, Plot, Shape, short_name
from ..simulation.result_plots import Drawing, drawn
from .policies import LearnedTable, Policy, chart_of, forfeits
from .spaces import ONLY_STAND, PEEKED, Observation, Spaces, pips, read_one_card, two_card_decisions

LOST = -1.0  # What a forbidden action is worth, and a hand that the peek ends.
# The weight of a hand that the policy never holds: it counts only where there is no other.
_NEXT_TO_NEVER = 1e-30
_MOST_IMPROVEMENTS = 10
_BLACKJACK = index_of(Hand("A K"))
_ALWAYS_HIT = always(HIT)


class _Held(NamedTuple):
    """A hand that the player may hold: how often, and what each legal move is then worth."""

    total: int
    soft: bool
    chance: float
    worth: Mapping[Action, float]


def action_values(
    rules: Rules | str, policy: Policy | Chart | None = None
) -> dict[Observation, Floats]:
    """For every observation, the value in bets of each action, if `policy` plays on afterwards.

    With no policy, the play is the best that observations allow. A forbidden action is worth −1.
    A value is the net of the hand in play, and of any that are split from it.

    An observation's values are the average over the unsplit hands that show it, weighted by how
    often the policy holds each. In an infinite deck those hands are all worth the same, except
    that a soft 21 may be a blackjack. In a shoe they differ by the cards that they take out.
    """
    if callable(rules):
        raise TypeError('The rules come first: action_values("sutton-barto", policy).')
    rules = read_rules(rules)
    if policy is None:
        return {observation: values.copy() for observation, values in _best_values(rules).items()}
    if isinstance(policy, Chart):
        return _values(policy, rules)
    _check_plays_as_its_chart(policy, rules)
    return _values(chart_of(policy, rules), rules)


def _check_plays_as_its_chart(policy: Policy, rules: Rules) -> None:
    if callable(policy):
        if 21 in forfeits(policy, rules):
            raise IllegalMove("The policy does not stand on 21, where nothing else is allowed.")
    elif LearnedTable(policy, Spaces(rules)).holds_chances():
        raise ValueError(
            "Each of this table's rows adds up to 1, as chances do. A policy that acts at random "
            "cannot be valued. For its likeliest actions, give chart_of(table, rules)."
        )


@lru_cache(maxsize=16)
def _best_values(rules: Rules) -> dict[Observation, Floats]:
    """Policy iteration. Basic strategy is a close start, but it judges totals by two cards."""
    chart = basic_strategy(rules)
    values = _values(chart, rules)
    for _ in range(_MOST_IMPROVEMENTS):
        if (better := chart_of(values, rules, quiet=True)) == chart:
            break
        chart, values = better, _values(better, rules)
    return values


def _values(chart: Chart, rules: Rules) -> dict[Observation, Floats]:
    spaces, showing = Spaces(rules), defaultdict(list)
    for up, card in enumerate(CARDS):
        play = ChartValues(fresh_shoe(rules, up), chart._moves)
        for held in (*_dealt(play), *_after_hits(play), *_without_a_choice(play.shoe)):
            if held.chance:
                showing[spaces.observe(held.total, held.soft, card, tuple(held.worth))].append(held)
    return {observation: _average(showing[observation], spaces) for observation in sorted(showing)}


def _average(hands: list[_Held], spaces: Spaces) -> Floats:
    rows = [[held.worth.get(action, LOST) for action in spaces.actions] for held in hands]
    average: Floats = np.average(rows, axis=0, weights=[held.chance for held in hands])
    return average


# `analysis` counts a round that the peek ends as 0. To get a value as the player meets it,
# each of these divides by the chance that the round goes on.


def _dealt(play: ChartValues) -> Iterator[_Held]:
    """A split hand is valued as the same two cards unsplit, with the moves that it has left."""
    shoe = play.shoe
    openings = {_ranks(opening.hand): (opening, chance) for opening, chance in shoe.openings}
    for hand, hands, legal in two_card_decisions(shoe.rules, CARDS[shoe.up]):
        opening, chance = openings[_ranks(hand)]
        goes_on, weight = shoe.chances.goes_on[opening.at], 1 if hands == 1 else _NEXT_TO_NEVER
        worth = {action: play.value(opening, action, hands) / goes_on for action in legal}
        yield _Held(hand.total, hand.soft, chance * goes_on * weight, worth)


def _ranks(hand: Hand) -> frozenset[str]:
    return frozenset(card.rank for card in hand)


def _after_hits(play: ChartValues) -> Iterator[_Held]:
    """All the hands of one total at once, because there are thousands."""
    possible = ChartValues(play.shoe, _ALWAYS_HIT).chance_of_reaching()
    reached = play.chance_of_reaching() + _NEXT_TO_NEVER * possible
    for total, soft in set(zip(TOTAL.tolist(), SOFT.tolist(), strict=True)):
        these = reached * ((total == TOTAL) & (soft == SOFT))
        if chance := these @ play.shoe.chances.goes_on:
            legal = ONLY_STAND if total == 21 else (HIT, STAND)
            worth = {action: these @ play.values.net[action] / chance for action in legal}
            yield _Held(total, soft, chance, worth)


def _without_a_choice(shoe: FreshShoe) -> Iterator[_Held]:
    """A blackjack, and the rounds that the peek ends."""
    rules, goes_on, blackjack = shoe.rules, shoe.chances.goes_on, shoe.blackjack_chance
    spared = goes_on[_BLACKJACK]
    dealer_has_one = 0 if rules.peek else shoe.chances.blackjack[_BLACKJACK]
    yield _Held(21, True, blackjack * spared, {STAND: blackjack_value(rules, dealer_has_one)})
    yield _Held(PEEKED, False, blackjack * (1 - spared), {STAND: blackjack_value(rules, 1)})
    others = sum(chance * (1 - goes_on[opening.at]) for opening, chance in shoe.openings)
    yield _Held(PEEKED, False, others, {STAND: LOST})


# What an agent has learned, drawn against the exact answer.

_ONE_NUMBER = (
    "Give dicts with one number for each observation, such as the value of the policy's action: "
    "{obs: values[policy(obs)] for obs, values in table.items()}."
)


def plot_values(
    learned: Mapping[Observation, float], exact: Mapping[Observation, float], up: Cards
) -> Drawing:
    """Learned values as dots over the exact ones as lines, against one up card.

    Each is a dict with one number for an observation. Where a hand has several observations,
    the one that offers the most is drawn.
    """
    if not (isinstance(learned, Mapping) and isinstance(exact, Mapping)):
        raise TypeError(_ONE_NUMBER)
    card = Card(read_one_card(up, "The up card").rank)
    shapes: list[Shape] = []
    for soft, kind, colour in [(0, "hard", RED), (1, "soft", GREEN)]:
        shown = {s[0]: s for s in sorted(exact) if s[0] and s[1:3] == (pips(card), soft)}
        if not shown:
            raise ValueError(f"`exact` has no {kind} hand against {card.rank}.")
        met = {total: observation for total, observation in shown.items() if observation in learned}
        shapes.append(Line(list(shown), _numbers(exact, shown), colour, f"{kind}, exact"))
        shapes.append(Dots(list(met), _numbers(learned, met), colour, f"{kind}, learned"))
    title = f"What a hand is worth against {card.rank}"
    return drawn(Plot(title, Axis("total"), Axis("share of the bet", "percent"), shapes))


def _numbers(values: Mapping[Observation, float], shown: Mapping[int, Observation]) -> list[float]:
    try:
        return [float(values[observation]) for observation in shown.values()]
    except TypeError:
        raise TypeError(_ONE_NUMBER) from None


def plot_learning(edges: Mapping[str, Mapping[int, float]], best: float) -> Drawing:
    """The house edge against each learner as its rounds add up: `{name: {rounds: edge}}`."""
    runs = edges.values() if isinstance(edges, Mapping) else [None]
    if not (runs and all(isinstance(run, Mapping) and run and min(run) > 0 for run in runs)):
        raise ValueError(
            'Give the edges by name and then by rounds played, from 1 up: {"mine": {1000: 0.2}}.'
        )
    ends = [min(map(min, edges.values())), max(map(max, edges.values()))]
    shapes: list[Shape] = [Line(ends, [best, best], INK, "best play", dashed=True)]
    for number, (name, run) in enumerate(edges.items()):
        rounds, colour = sorted(run), SERIES[number % len(SERIES)]
        reached = [run[played] for played in rounds]
        shapes += [Line(rounds, reached, colour, short_name(name)), Dots(rounds, reached, colour)]
    axes = Axis("rounds played", "log"), Axis("house edge", "percent")
    return drawn(Plot("The exact house edge, as the agent learns", *axes, shapes))
