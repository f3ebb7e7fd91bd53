"""Every observation that some rules can show an agent."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..analysis.charts.cells import OPENINGS
from ..analysis.charts.fresh_shoe import LATER
from ..analysis.exact.hands import CARDS, SOFT, TOTAL
from ..core.cards import Card
from ..core.hands import Hand
from ..core.moves import HIT, SPLIT, STAND, Action, legal_plays, stands_by_itself
from ..core.rules import Rules
from .spaces import Observation, Spaces

_AFTER_HITS = sorted(set(zip(TOTAL[LATER].tolist(), SOFT[LATER].tolist(), strict=True)))


class TwoCards(NamedTuple):
    hand: Hand
    hands: int  # How many the player holds.
    legal: tuple[Action, ...]


def two_card_decisions(rules: Rules, up: Card) -> Iterator[TwoCards]:
    """The first hands, and then those of a split: with room for another, and without."""
    pairs = [hand for hand in OPENINGS if SPLIT in legal_plays(rules, hand, 1)]
    either_way = [*OPENINGS, *(Hand(hand.cards[::-1]) for hand in OPENINGS)] if pairs else []
    for hands, possible in {1: OPENINGS, 2: either_way, rules.max_hands: either_way}.items():
        for hand in possible:
            if not stands_by_itself(rules, hand, hands):
                yield TwoCards(hand, hands, legal_plays(rules, hand, hands, up=up))


@lru_cache(maxsize=16)
def decisions(rules: Rules) -> dict[Observation, tuple[Action, ...]]:
    """The observations that leave a choice, each with its legal moves."""
    spaces, found = Spaces(rules), dict[Observation, tuple[Action, ...]]()
    for up in CARDS:
        for hand, _, legal in two_card_decisions(rules, up):
            found.setdefault(spaces.observe(hand.total, hand.soft, up, legal), legal)
        for total, soft in _AFTER_HITS:
            found[spaces.observe(total, soft, up, ())] = HIT, STAND
    return dict(sorted(found.items()))
