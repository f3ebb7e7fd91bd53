"""The exact value of each action, for every observation.

Several hands can show the same observation, so its values are their average, weighted by how
often the policy holds each. The hands' own values come from `analysis`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis.charts.chart import Chart, basic_strategy, moves_of
from ..analysis.charts.fresh_shoe import ChartValues, FreshShoe, Opening, fresh_shoe
from ..analysis.exact.hands import CARDS, SOFT, TOTAL, Floats, index_of
from ..analysis.exact.values import blackjack_value
from ..core.hands import Hand
from ..core.moves import HIT, PLAYS, STAND, Action
from ..core.rules import Rules, read_rules
from ..text.slips import checks_keywords
from .observations import two_card_decisions
from .policies import Policy, ask, chart_of
from .spaces import ONLY_STAND, PEEKED, Observation, Spaces

LOST = -1.0  # What a forbidden action is worth, and a hand that the peek ends.
# A hand that the policy never holds counts only where no other shows the same observation.
_NEXT_TO_NEVER = 1e-30
_MOST_IMPROVEMENTS = 10
_BLACKJACK = index_of(Hand("A K"))


class _Held(NamedTuple):
    """One hand. As in `analysis`, its nets count as 0 in the rounds in which it is not played."""

    total: int
    soft: bool
    chance: float
    played: float
    nets: Mapping[Action, float]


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
        return _values(_best_chart(rules), rules)
    if isinstance(policy, Chart):
        return _values(policy, rules)
    values = _values(chart_of(policy, rules), rules)
    if callable(policy):  # A chart always stands on 21, so it would hide a policy that does not.
        for seen in (seen for seen in values if seen[0] == 21):
            ask(policy, seen, ONLY_STAND, Spaces(rules))
    return values


@lru_cache(maxsize=16)
def _best_chart(rules: Rules) -> Chart:
    """Policy iteration. Basic strategy is a close start, but it judges totals by two cards."""
    chart = basic_strategy(rules)
    for _ in range(_MOST_IMPROVEMENTS):
        if (better := chart_of(_values(chart, rules), rules, quiet=True)) == chart:
            break
        chart = better
    return chart


def _values(chart: Chart, rules: Rules) -> dict[Observation, Floats]:
    spaces = Spaces(rules)
    nets: dict[Observation, Floats] = defaultdict(lambda: np.zeros(len(spaces.actions)))
    met: dict[Observation, float] = defaultdict(float)
    for up, card in enumerate(CARDS):
        play = ChartValues(fresh_shoe(rules, up), moves_of(chart))
        for held in (*_dealt(play), *_after_hits(play), *_without_a_choice(play.shoe)):
            if weight := held.chance * held.played:
                seen = spaces.observe(held.total, held.soft, card, tuple(held.nets))
                joint = [held.nets.get(action, LOST * held.played) for action in spaces.actions]
                nets[seen] += held.chance * np.array(joint)
                met[seen] += weight
    return {seen: nets[seen] / met[seen] for seen in sorted(met)}


def _dealt(play: ChartValues) -> Iterator[_Held]:
    """A split hand is valued as the same two cards unsplit, with the moves that it has left."""
    shoe = play.shoe
    dealt: dict[frozenset[str], tuple[Opening, float]] = {
        _ranks(opening.hand): (opening, chance) for opening, chance in shoe.openings
    }
    for hand, hands, legal in two_card_decisions(shoe.rules, CARDS[shoe.up]):
        opening, chance = dealt[_ranks(hand)]
        nets = {action: play.value(opening, action, hands) for action in legal}
        chance *= 1 if hands == 1 else _NEXT_TO_NEVER
        yield _Held(hand.total, hand.soft, chance, shoe.chances.goes_on[opening.at], nets)


def _ranks(hand: Hand) -> frozenset[str]:
    return frozenset(card.rank for card in hand)


def _after_hits(play: ChartValues) -> Iterator[_Held]:
    """All the hands of one total at once, because there are thousands."""
    shoe = play.shoe
    always_hit = np.full_like(moves_of(basic_strategy(shoe.rules)), PLAYS.index(HIT))
    possible = ChartValues(shoe, always_hit).chance_of_reaching()
    chances = play.chance_of_reaching() + _NEXT_TO_NEVER * possible
    for total, soft in set(zip(TOTAL.tolist(), SOFT.tolist(), strict=True)):
        these = chances * ((total == TOTAL) & (soft == SOFT))
        legal = ONLY_STAND if total == 21 else (HIT, STAND)
        nets = {action: these @ play.values.net[action] for action in legal}
        yield _Held(total, soft, 1, these @ shoe.chances.goes_on, nets)


def _without_a_choice(shoe: FreshShoe) -> Iterator[_Held]:
    """A blackjack, and the rounds that the peek ends."""
    goes_on, chance = shoe.chances.goes_on, shoe.blackjack_chance
    both_have_one = 1 - goes_on[_BLACKJACK]
    tie = both_have_one * blackjack_value(shoe.rules, dealer_blackjack=1)
    yield _Held(21, True, chance, goes_on[_BLACKJACK], {STAND: shoe.blackjacks() / chance - tie})
    yield _Held(PEEKED, False, chance, both_have_one, {STAND: tie})
    ended = sum(chance * (1 - goes_on[opening.at]) for opening, chance in shoe.openings)
    yield _Held(PEEKED, False, ended, 1, {STAND: LOST})
