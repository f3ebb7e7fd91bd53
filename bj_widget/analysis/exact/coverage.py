"""Refusing rules that the odds and the fast loops would get wrong.

Both ask `core` about one example of each total, and take its answer for every such hand.
"""

from dataclasses import fields
from functools import lru_cache

from ...core import payouts
from ...core.dealer import dealer_hits
from ...core.hands import Hand
from ...core.rules import Rules
from ...text.words import listed
from .hands import EXAMPLES, LONG_EXAMPLES

# Add an option here once the tests hold both the odds and the loops to the engine under it.
COVERED = (
    "decks hit_soft_17 peek blackjack_pays double_on double_after_split split_on max_hands "
    "resplit_aces hit_split_aces surrender reshuffle_below twenty_one_wins hole_card_first "
    "hole_card insurance dealer_wins_ties dealer_blackjack_ties_21 "
    "min_bet max_bet max_players betting"
)


@lru_cache(maxsize=64)
def check_covered(rules: Rules) -> None:
    if unknown := sorted({option.name for option in fields(rules)} - {*COVERED.split()}):
        raise NotImplementedError(f"The odds and the fast loops do not cover {listed(unknown)}.")
    for key, long in LONG_EXAMPLES.items():
        if _treatment(long, True, rules) != _treatment(EXAMPLES[key], False, rules):
            raise NotImplementedError(
                f"The odds and the fast loops go by a hand's total alone, but these rules treat "
                f"{EXAMPLES[key]} and {long} differently."
            )


def _treatment(hand: Hand, from_split: bool, rules: Rules) -> list[object]:
    """How the rules take this hand, as the player's and as the dealer's."""
    others = [EXAMPLES[total, False] for total in range(17, 24)]
    return [
        dealer_hits(hand, rules),
        payouts.waits_for_dealer(hand, from_split, False, rules),
        *(payouts.outcome(hand, from_split, False, other, rules) for other in others),
        *(payouts.outcome(other, False, False, hand, rules) for other in others),
    ]
