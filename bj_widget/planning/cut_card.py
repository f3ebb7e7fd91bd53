"""The house edge of a game that is dealt to a cut card.

Small cards make long rounds, which bring the cut card sooner. So on average a round starts from a
shoe that is a little short of tens, and the game costs more than its first round does.

Results are too noisy to show that quickly. Instead, each shoe is valued before every deal, by the
effects of removal of the cards that have gone.
"""

from functools import lru_cache

import numpy as np

from ..analysis.charts.basic import read_or_basic
from ..analysis.counting.removal import effects_of_removal
from ..analysis.exact.hands import Floats
from ..core.cards import RANKS
from ..core.rules import Rules, changed
from ..core.shuffling import cut_card, keeps_a_count, shoe_size
from ..rounds.lanes.many_tables import ManyTables
from ..rounds.lanes.shoes import Lanes
from ..rounds.seats import Seats
from ..simulation.company import read_lineup

_LANES, _ROUNDS = 2048, 256
_CARDS_IN_A_HAND = 2.7  # On average.
_CARDS_KEPT_FOR_A_HAND = 3.2  # Enough for nearly every round.


def with_cards_for_a_round(rules: Rules, others: int) -> Rules:
    """These rules, with an earlier shuffle if the shoe would often run out in mid-round."""
    needed = round(_CARDS_KEPT_FOR_A_HAND * (others + 2))
    if not keeps_a_count(rules) or cut_card(rules) + 1 >= needed:
        return rules
    return changed(rules, reshuffle_below=round(needed / shoe_size(rules), 2))


@lru_cache(maxsize=64)
def cut_card_effect(rules: Rules, others: int) -> float:
    """What to add to `house_edge`, for basic strategy beside so many other players."""
    if not keeps_a_count(rules):
        return 0
    seats = Seats(read_lineup(read_or_basic(None), rules, others, 1, None), rules)
    shoes = _ValuedShoes(seats)
    tables, lanes, total = ManyTables(seats, shoes), np.arange(_LANES), 0.0
    cards_in_a_round = _CARDS_IN_A_HAND * (others + 2)
    for _ in range(_ROUNDS):
        before = shoes.values()
        rounds_to_come = np.maximum((shoes.left - cut_card(rules)) / cards_in_a_round - 0.5, 0)
        tables.play_round(lanes)
        # A round changes a shoe's value by 0 on average, and the change lasts until the shuffle.
        # Taking it away leaves the mean as it is, and removes most of the noise.
        total += (before - (shoes.values_after_round - before) * rounds_to_come).mean()
    return float(-total / _ROUNDS)


class _ValuedShoes(Lanes):
    """Keeps a count whose tags are the effects of removal."""

    def __init__(self, seats: Seats) -> None:
        super().__init__(_LANES, seats.mine, np.random.default_rng(0))
        rules = seats.mine.tables.rules
        effects = effects_of_removal(rules)
        tags = np.array([effects.get(rank, effects["10"]) for rank in RANKS])
        self._counts, self._cards_less_one = np.True_, shoe_size(rules) - 1
        self.tags, self.count = tags - tags.mean(), self.count * 0.0

    def values(self) -> Floats:
        """How much more each shoe is worth to the player than a fresh one."""
        values: Floats = self.count * self._cards_less_one / np.maximum(self.left, 1)
        return values

    def end_round(self) -> None:
        self.values_after_round = self.values()
        super().end_round()
