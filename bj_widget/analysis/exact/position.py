"""A decision that is written out, rather than met in a game."""

from random import Random

from ...core.cards import Card, Cards, Written, read_card, read_cards
from ...core.hands import Hand, check_playable
from ...core.moves import STAND, legal_plays, stands_by_itself
from ...core.rules import Rules
from ...core.turn import Situation, Turn
from ...game.shoe import Shoe

_PLENTY = 10**9  # Bets.


def read_position(hand: Cards, up: Cards, rules: Rules, seen: Cards | None, bet: int = 100) -> Turn:
    """The turn of a player with this unsplit hand, and with cash to spare."""
    held, shown = read_cards(hand), read_card(up, "The dealer's up card")
    (*cards, up_card), unseen = face_up([*held, shown], seen, rules)
    made = Hand(cards)
    check_playable(made)
    legal = (STAND,) if stands_by_itself(rules, made, 1) else legal_plays(rules, made, 1)
    situation = Situation(bet=bet, cash=_PLENTY * bet, unseen=tuple(unseen.values()))
    return Turn(made, up_card, legal, rules, situation)


def face_up(
    cards: list[Written], seen: Cards | None, rules: Rules
) -> tuple[list[Card], dict[str, int]]:
    """These cards from a fresh shoe, and what is unseen once they and the `seen` have gone."""
    gone = [] if seen is None else read_cards(seen)
    # The shoe knows which cards can be had, and says why if they cannot.
    shoe = Shoe(rules.decks, Random(0))
    shoe.stack([*cards, *gone])
    drawn = [shoe.show(shoe.draw()) for _ in range(len(cards) + len(gone))]
    return drawn[: len(cards)], shoe.unseen
