"""A decision that is written out, rather than met in a game."""

from random import Random

from ...core.cards import Cards, read_card, read_cards
from ...core.hands import Hand, check_playable
from ...core.moves import STAND, legal_plays, stands_by_itself
from ...core.rules import Rules
from ...core.turn import Situation, Turn
from ...game.shoe import Shoe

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
    situation = Situation(bet=1, cash=_PLENTY, unseen=tuple(shoe.unseen.values()))
    return Turn(made, up_card, legal, rules, situation)
