"""A decision that is written out, rather than met in a game."""

from random import Random

from ..engine.cards import Cards, read_card, read_cards
from ..engine.hands import Hand
from ..engine.moves import STAND, legal_plays, stands_by_itself
from ..engine.rules import Rules
from ..engine.scenario import check_playable
from ..engine.shoe import Shoe
from ..engine.turn import Turn

_PLENTY = 10**9  # Cents, against a bet of one.


def read_position(hand: Cards, up: Cards, rules: Rules, seen: Cards | None) -> Turn:
    """The turn of a player with this unsplit hand, and with cash to spare."""
    held, shown = read_cards(hand), read_card(up, "The dealer's up card")
    gone = [] if seen is None else read_cards(seen)
    # The shoe knows which cards can be had, and says why if they cannot.
    shoe = Shoe(rules.decks, Random(0))
    shoe.stack([*held, shown, *gone])
    *cards, up_card = (shoe.show(shoe.draw()) for _ in range(len(held) + 1))
    for _ in gone:
        shoe.show(shoe.draw())

    made = Hand(cards)
    check_playable(made)
    legal = (STAND,) if stands_by_itself(rules, made, 1) else legal_plays(rules, made, 1)
    return Turn(made, up_card, legal, rules, 1, _PLENTY, tuple(shoe.unseen.values()), 1, 0, False)
