"""A count in whole numbers, for the fast loops. Its level is worked out as `System.level` does."""

import math
from typing import NamedTuple

import numpy as np

from ..analysis.exact.hands import Floats, Ints
from ..core.cards import DECK, RANKS
from ..core.options import MOST_DECKS
from .choices import Choices

MOST_UNSEEN = MOST_DECKS * len(DECK) + 1


class WholeCount(NamedTuple):
    """Tags such as 0.5 are multiplied up to whole numbers, and `divisors` undoes that."""

    tags: Ints  # [card]
    start: int
    imbalance: int
    divisors: Floats  # [unseen cards]: the level is 52 times the running count, over this


def whole_count(choices: Choices) -> WholeCount:
    system = choices.system
    scale = math.lcm(*(tag.denominator for tag in system.tags.values()))
    cards = [system.cards_to_divide_by(unseen) for unseen in range(MOST_UNSEEN + 1)]
    return WholeCount(
        tags=np.array([int(system.tags[rank] * scale) for rank in RANKS]),
        start=int(system.start(choices.tables.rules.decks) * scale),
        imbalance=int(system.imbalance * scale),
        divisors=scale * np.array(cards, dtype=float),
    )
