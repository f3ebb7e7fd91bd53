"""Every observation that some rules can show an agent."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..analysis.charts.cells import OPENINGS
from ..analysis.charts.fresh_shoe import LATER
from ..analysis.exact.hands import CARDS, SOFT, TOTAL
from ..core.cards import Card
from ..core.dealer import peeks_under
from ..core.hands import Hand
from ..core.moves import HIT, SPLIT, STAND, Action, legal_plays, not_offered, stands_by_itself
from ..core.rules import Rules
from .spaces import ONLY_STAND, PEEKED, Observation, Spaces

# Order matters after a split: an 8 that draws an ace is not a split ace.
_EITHER_WAY = [*OPENINGS, *(Hand(hand.cards[::-1]) for hand in OPENINGS)]
_AFTER_HITS = sorted(set(zip(TOTAL[LATER].tolist(), SOFT[LATER].tolist(), strict=True)))


class TwoCards(NamedTuple):
    hand: Hand
    hands: int  # How many the player holds.
    legal: tuple[Action, ...]


def two_card_decisions(rules: Rules, up: Card) -> Iterator[TwoCards]:
    """The first hands, and then those of a split: with room for another, and without."""
    held = [1] if not_offered(SPLIT, rules) else sorted({1, 2, rules.max_hands})
    for hands in held:
        for hand in OPENINGS if hands == 1 else _EITHER_WAY:
            if not stands_by_itself(rules, hand, hands):
                yield TwoCards(hand, hands, legal_plays(rules, hand, hands, up=up))


def only_standing(rules: Rules) -> Iterator[Observation]:
    """The observations that leave no choice."""
    observe = Spaces(rules).observe
    for up in CARDS:
        yield from (observe(21, soft, up, ONLY_STAND) for soft in (False, True))
        if peeks_under(up, rules):
            yield observe(PEEKED, False, up, ONLY_STAND)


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
