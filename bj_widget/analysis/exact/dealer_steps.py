"""The dealer's play card by card, the way that one would work it out by hand.

`dealer.py` reaches the same figures far faster, by a way that is harder to follow.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ...core.cards import VALUES, Card
from ...core.dealer import dealer_hits, peek_ends_round
from ...core.hands import Hand, is_blackjack, plus
from ...core.options import INFINITE
from ...core.rules import Rules
from .dealer import ENDINGS, ending_hands
from .hands import CARDS


class Step(NamedTuple):
    """A card that may come next: `copies` of the `out_of` cards that it could be."""

    card: Card
    copies: int
    out_of: int
    hand: Hand


class DealerSteps:
    def __init__(self, hand: Hand, rules: Rules, unseen: Mapping[str, int]) -> None:
        ending_hands(rules)  # Refuses rules whose dealer has other endings.
        self.start, self.rules = hand, rules
        self._unseen: Counter[int] = Counter()
        for rank, count in unseen.items():
            self._unseen[VALUES[rank]] += count
        self._known: dict[tuple[int, ...], dict[str, float]] = {}

    def ending(self, hand: Hand) -> str | None:
        """How the hand has ended, or None if the dealer must draw."""
        if dealer_hits(hand, self.rules):
            return None
        return "blackjack" if is_blackjack(hand) else "bust" if hand.total > 21 else str(hand.total)

    def steps(self, hand: Hand) -> list[Step]:
        if self.ending(hand):
            return []
        drawn = () if self.rules.decks == INFINITE else hand.cards[len(self.start) :]
        left = self._unseen - Counter(card.value for card in drawn)
        # If play goes on, the peek found no blackjack.
        cards = [
            c for c in CARDS if left[c.value] and not peek_ends_round(plus(hand, c), self.rules)
        ]
        if not cards:
            raise ValueError("So many cards are seen that the dealer could run out.")
        out_of = sum(left[card.value] for card in cards)
        return [Step(card, left[card.value], out_of, plus(hand, card)) for card in cards]

    def endings(self, hand: Hand) -> dict[str, float]:
        """The chance of each ending, added up over the cards that may come next."""
        key = tuple(sorted(card.value for card in hand))
        if key not in self._known:
            ended = self.ending(hand)
            chances = {ending: float(ending == ended) for ending in ENDINGS}
            for step in self.steps(hand):
                for ending, chance in self.endings(step.hand).items():
                    chances[ending] += step.copies / step.out_of * chance
            self._known[key] = chances
        return self._known[key]
