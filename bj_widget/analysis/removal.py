"""What each card is worth to the player, by taking one away."""

from functools import lru_cache

from ..core.options import INFINITE
from ..core.rules import Rules, first_round_rules, read_rules
from .chart import basic_strategy, house_edge, moves_of
from .fresh_shoe import ChartValues, FreshShoe
from .hand_arrays import ACE, CARDS, COPIES_IN_A_DECK, ONE

ACE_FIRST = (ACE, *range(ACE))  # The order in which counters list the cards.


def effects_of_removal(rules: Rules | str = "classic") -> dict[str, float]:
    """The change in the player's result, as a share of the bet, with one such card gone.

    It is exact for the first round from the rest of the shoe, played by basic strategy.
    """
    return _effects(first_round_rules(check_countable(read_rules(rules)))).copy()


@lru_cache(maxsize=16)
def _effects(rules: Rules) -> dict[str, float]:
    moves, effects = moves_of(basic_strategy(rules)), {}
    for gone in ACE_FIRST:
        shoes = (
            FreshShoe(rules, up, COPIES_IN_A_DECK * rules.decks - ONE[gone])
            for up in range(len(CARDS))
        )
        net = sum(shoe.chance * ChartValues(shoe, moves).net() for shoe in shoes)
        effects[CARDS[gone].rank] = float(net + house_edge(rules))
    return effects


def check_countable(rules: Rules) -> Rules:
    if rules.decks == INFINITE:
        raise ValueError("No card ever leaves an infinite deck, so there is nothing to count.")
    return rules
