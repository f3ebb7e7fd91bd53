"""What the dealer must do. The dealer never has a choice."""

from typing import TypeVar

from .cards import Card
from .hands import Hand, is_blackjack
from .options import RuleOptions

T = TypeVar("T")


def face_down(rules: RuleOptions) -> tuple[bool, bool]:
    """Whether the dealer's first card, and the second, is the hole card, if there is one."""
    return rules.hole_card_first, not rules.hole_card_first


def as_dealt(up: T, hole: T, rules: RuleOptions) -> tuple[T, T]:
    return (hole, up) if rules.hole_card_first else (up, hole)


def offers_insurance(up: Card, rules: RuleOptions) -> bool:
    return rules.insurance and up.rank == "A"


def peeks_under(up: Card, rules: RuleOptions) -> bool:
    """Whether the dealer looks at the hole card before anyone plays."""
    return rules.peek and up.value >= 10


def peek_ends_round(dealer: Hand, rules: RuleOptions) -> bool:
    """Whether the dealer's first two cards end the round before anyone plays."""
    return rules.peek and is_blackjack(dealer)


def dealer_hits(hand: Hand, rules: RuleOptions) -> bool:
    total = hand.total
    return total < 17 or (total == 17 and hand.soft and rules.hit_soft_17)
