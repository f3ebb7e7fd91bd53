"""Arranging the cards so that one player meets a chosen decision."""

from collections.abc import Sequence
from random import Random

from ..core.cards import Card, Written
from ..core.dealer import as_dealt, peek_ends_round
from ..core.hands import Hand, check_playable
from ..core.moves import DECLINE, Phase, stands_by_itself
from ..core.rules import Rules
from ..game.betting import Bets
from ..game.shoe import Shoe
from ..game.table import Table


def dealing_order(hand: Sequence[Card], up: Card, hole: Card, rules: Rules) -> list[Card]:
    """The top of the shoe that gives one player this hand, by hitting after the second card."""
    first, second = as_dealt(up, hole, rules)
    return [hand[0], first, hand[1], second, *hand[2:]]


def cards_for(
    held: list[Written], dealer: list[Written], later: list[Written], rules: Rules, random: Random
) -> list[Card]:
    """The stack that brings about a decision, with a hole card at random if none is given."""
    shoe = Shoe(rules.decks, random)
    shoe.stack([*held, *dealer, *later])
    hand, (up, *chosen), draws = ([shoe.draw() for _ in part] for part in (held, dealer, later))
    _check_has_decision(Hand(hand), rules)
    for hole in chosen or (shoe.draw() for _ in range(len(shoe))):
        if not peek_ends_round(Hand([up, hole]), rules):
            return [*dealing_order(hand, up, hole, rules), *draws]
    if chosen:
        raise ValueError(
            f"{up} and {chosen[0]} give the dealer a blackjack. Under these rules the dealer "
            "peeks, so the round would end before any decision."
        )
    raise ValueError("The shoe has no card left for the dealer's hole card.")


def _check_has_decision(hand: Hand, rules: Rules) -> None:
    check_playable(hand)
    if stands_by_itself(rules, hand, 1):
        raise ValueError(f"{hand} is 21, which stands by itself: there is no decision to make.")
    for count in range(2, len(hand)):
        if stands_by_itself(rules, start := Hand(hand.cards[:count]), 1):
            raise ValueError(
                f"{hand} cannot be dealt in that order: {start} is 21, which stands by itself."
            )


def deal_decision(table: Table, bet: Bets, cards: list[Card]) -> None:
    """Deal these cards from a new shoe, and go on to the first playing decision."""
    table.begin()
    table.shoe = Shoe(table.rules.decks, table.random)
    table.deal(bet, cards)
    if table.phase is Phase.INSURANCE:
        table.play(DECLINE, "house")
