"""Arranging the cards so that one player meets a chosen decision."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ..core.cards import Card, Written, read_cards
from ..core.counting import System
from ..core.dealer import as_dealt, peek_ends_round
from ..core.hands import Hand, check_playable
from ..core.moves import DECLINE, Phase, stands_by_itself
from ..core.rules import Rules
from ..core.shuffling import cut_card
from ..game.betting import Bets
from ..game.shoe import Shoe, new_shoe
from ..game.table import Table
from .quiz.problem import one_of

_ROOM_FOR_A_ROUND = 26


def dealing_order(hand: Sequence[Card], up: Card, hole: Card, rules: Rules) -> list[Card]:
    """The top of the shoe that gives one player this hand, by hitting after the second card."""
    if not rules.hole_card:
        return [hand[0], up, *hand[1:]]
    first, second = as_dealt(up, hole, rules)
    return [hand[0], first, hand[1], second, *hand[2:]]


def cards_for(
    held: list[Written], dealer: list[Written], later: list[Written], rules: Rules, random: Random
) -> list[Card]:
    """The stack that brings about a decision, with a hole card at random if none is given."""
    if len(dealer) > 1 and not rules.hole_card:
        raise ValueError("These rules have no hole card. Put the dealer's second card in `draws`.")
    shoe = new_shoe(rules.decks, random)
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
    check_can_be_dealt(hand, rules)
    if stands_by_itself(rules, hand, 1):
        raise ValueError(f"{hand} is 21, which stands by itself: there is no decision to make.")


def check_can_be_dealt(hand: Hand, rules: Rules) -> None:
    check_playable(hand)
    for count in range(2, len(hand)):
        if stands_by_itself(rules, start := Hand(hand.cards[:count]), 1):
            raise ValueError(
                f"{hand} cannot be dealt in that order: {start} is 21, which stands by itself."
            )


def deal_decision(table: Table, bet: Bets, cards: list[Card]) -> None:
    """Deal these cards from a new shoe, and go on to the first playing decision."""
    table.begin()
    table.shoe = new_shoe(table.rules.decks, table.random)
    table.deal(bet, cards)
    if table.phase is Phase.INSURANCE:
        table.play(DECLINE, "house")


def part_dealt_shoe(
    rules: Rules,
    random: Random,
    system: System,
    count: float,
    *,
    coming: Sequence[Card] = (),
    to_come: float = 0,
) -> Shoe:
    """A shoe that is some way to its shuffle, with the `coming` cards on top.

    Its level is about `count`, once the running count has moved by `to_come`.
    """
    shoe = new_shoe(rules.decks, random)
    shoe.stack(read_cards(coming))
    kept = Counter(card.rank for card in coming)
    most = shoe.size - max(cut_card(rules), _ROOM_FOR_A_ROUND) - 1
    gone = int(most * (0.3 + 0.7 * random.random()))
    at_the_end = count * system.cards_to_divide_by(shoe.size - gone) / 52 - to_come
    # From here on, the running count is measured from a fresh shoe's.
    wanted, running, tags = at_the_end - system.start(rules.decks), 0.0, system.tags
    for dealt in range(1, gone + 1):
        spare = list((Counter(shoe.unseen) - kept).elements())
        # Any card will do until the count strays from its course. Then, the best of a few.
        off = running - wanted * dealt / gone
        few = [one_of(random, spare) for _ in range(6 if abs(off) > 1 else 1)]
        _, nearest = min((abs(off + tags[rank]), place) for place, rank in enumerate(few))
        shoe.stack([Written(few[nearest], None)])
        running += tags[shoe.show(shoe.draw()).rank]
    return shoe
