"""The exact value of each action, for every observation.

Several hands can show the same observation, so its values are their average, weighted by how
often the policy holds each. The hands' own values come from `analysis`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis.charts.cells import OFFERS, ROWS
from ..analysis.charts.chart import Chart, basic_strategy, moves_of
from ..analysis.charts.fresh_shoe import ChartValues, FreshShoe, fresh_shoe
from ..analysis.exact.hands import CARDS, SOFT, TOTAL, Floats, index_of
from ..analysis.exact.values import blackjack_value
from ..core.hands import Hand
from ..core.moves import HIT, PLAYS, STAND, Action, IllegalMove
from ..core.rules import Rules, read_rules
from ..text.slips import checks_keywords
from .learned import LearnedTable
from .observations import two_card_decisions
from .policies import Policy, chart_of, forfeits
from .spaces import ONLY_STAND, PEEKED, Observation, Spaces

LOST = -1.0  # What a forbidden action is worth, and a hand that the peek ends.
# The weight of a hand that the policy never holds: it counts only where there is no other.
_NEXT_TO_NEVER = 1e-30
_MOST_IMPROVEMENTS = 10
_BLACKJACK = index_of(Hand("A K"))
_ALWAYS_HIT = np.full((len(ROWS), len(CARDS), OFFERS), PLAYS.index(HIT), dtype=np.int8)


class _Held(NamedTuple):
    """A hand that the player may hold: how often, and what each legal move is then worth."""

    total: int
    soft: bool
    chance: float
    worth: Mapping[Action, float]


@checks_keywords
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
        play = ChartValues(fresh_shoe(rules, up), moves_of(chart))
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
