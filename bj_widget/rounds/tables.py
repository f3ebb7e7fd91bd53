"""The rules as arrays, for the loops that play many rounds at once. No strategy is in them.

They are filled in by asking `core` about example hands, so no rule is written here. A card is its
index in RANKS, and everything else is numbered too:

- a *hand* stands for all the hands that play alike, such as every soft 17;
- a *position* is a hand as its player meets it, with a chart's row and the moves on offer;
- an *ending* is a hand that is finished, with the bets riding on it.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis.charts.cells import PLAIN, offer_of, open_against, row_index, row_of
from ..analysis.exact.hands import EXAMPLES, Flags, Floats, Ints, column
from ..core import payouts
from ..core.cards import BY_RANK
from ..core.dealer import dealer_hits, face_down, offers_insurance, peek_ends_round
from ..core.hands import EMPTY, Hand, is_blackjack, plus
from ..core.moves import legal_plays, stands_by_itself
from ..core.options import OPTIONS
from ..core.payouts import Outcome
from ..core.rules import Rules
from ..core.shuffling import Shuffling, cut_card, shoe_size, shuffling
from ..text.words import listed

RANK_CARDS = list(BY_RANK.values())
UP_CARDS = 10  # By value, as in a chart.
_BLACKJACK = Hand("A K")
HANDS = [*EXAMPLES.values(), _BLACKJACK]

# The ways to come by two cards.
FIRST_HAND, ENDED_BY_PEEK, SPLIT_HAND, LAST_SPLIT_HAND = range(4)
NO_CHOICE = 0  # The offer to a hand that has no decision.
# A net is counted in half bets, from EVEN. A blackjack may pay anything, so it is apart, and the
# net just before it is a blackjack whose insurance was lost.
EVEN, BLACKJACK_WON, NETS = 34, 70, 71

# A new option must be put in one of these, and so cannot be overlooked.
_IN_THE_TABLES = (
    "decks hit_soft_17 peek blackjack_pays double_on double_after_split split_on max_hands "
    "resplit_aces hit_split_aces surrender reshuffle_below twenty_one_wins hole_card_first "
    "hole_card insurance dealer_wins_ties dealer_blackjack_ties_21"
)
_NO_MATTER = "min_bet max_bet max_players betting"  # To a lone player with no limits.


class RuleTables(NamedTuple):
    # The cards
    shoe_size: int
    cut_card: int
    endless: bool  # Whether a card that is dealt stays in the shoe.
    hole_card: bool
    hole_card_first: bool
    max_hands: int
    column: Ints  # [card]: its column in a chart
    two_cards: Ints  # [first card, second]: a hand
    with_card: Ints  # [hand, card]: a hand

    # The player
    opening: Ints  # [way, first card, second]: a position
    after_hit: Ints  # [hand, card]: a position
    hand: Ints  # [position]
    row: Ints  # [position]
    offer: Ints  # [position]
    open_against: Ints  # [up card's column]: the bits of an offer that it does not bar
    after_stand: Ints  # [hand]: an ending
    after_double: Ints  # [hand, card]: an ending
    after_surrender: int  # An ending

    # The dealer, and the payout
    way_to_open: Ints  # [dealer's hand]: FIRST_HAND or ENDED_BY_PEEK
    dealer_hits: Flags  # [dealer's hand]
    waits: Flags  # [ending]: whether the dealer must draw for it
    net: Ints  # [ending, dealer's hand]
    insurable: Ints  # [up card]
    insurance_net: Ints  # [dealer's hand]: what insurance adds to a net
    per_unit: Floats  # [net]: what it wins for each unit bet


class _Position(NamedTuple):
    hand: int
    row: int = 0
    offer: int = NO_CHOICE


class _Ending(NamedTuple):
    hand: Hand
    bets: int = 1
    surrendered: bool = False


@lru_cache(maxsize=16)
def rule_tables(rules: Rules) -> RuleTables:
    if unknown := set(OPTIONS) - {*_IN_THE_TABLES.split(), *_NO_MATTER.split()}:
        raise NotImplementedError(f"The fast loops do not cover {listed(sorted(unknown))}.")
    positions: dict[_Position, int] = {}
    endings: dict[_Ending, int] = {}

    def position(found: _Position) -> int:
        return positions.setdefault(found, len(positions))

    def ending(hand: int, bets: int = 1, surrendered: bool = False) -> int:
        return endings.setdefault(_Ending(_finished(hand), bets, surrendered), len(endings))

    pairs = [[plus(plus(EMPTY, first), second) for second in RANK_CARDS] for first in RANK_CARDS]
    with_card = [[_number(plus(hand, card)) for card in RANK_CARDS] for hand in HANDS]
    opening = [
        [[position(_opening(hand, way, rules)) for hand in row] for row in pairs]
        for way in (FIRST_HAND, ENDED_BY_PEEK, SPLIT_HAND, LAST_SPLIT_HAND)
    ]
    after_hit = [[position(_after_hit(hand, rules)) for hand in row] for row in with_card]
    after_stand = [ending(hand) for hand in range(len(HANDS))]
    after_double = [[ending(hand, bets=2) for hand in row] for row in with_card]
    after_surrender = ending(_number(Hand("10 6")), surrendered=True)
    per_unit = (np.arange(NETS) - EVEN) / 2
    insured = [payouts.insurance_net(payouts.insurance_cost(2), is_blackjack(h)) for h in HANDS]
    for side_bet in (0, min(insured)):
        per_unit[BLACKJACK_WON + side_bet] = float(rules.blackjack_pays + Fraction(side_bet, 2))

    return RuleTables(
        shoe_size=shoe_size(rules),
        cut_card=cut_card(rules),
        endless=shuffling(rules) is Shuffling.NEVER,
        hole_card=rules.hole_card,
        hole_card_first=face_down(rules)[0],
        max_hands=rules.max_hands,
        column=np.array([column(card) for card in RANK_CARDS]),
        two_cards=np.array([[_number(hand, dealt=True) for hand in row] for row in pairs]),
        with_card=np.array(with_card),
        opening=np.array(opening),
        after_hit=np.array(after_hit),
        hand=np.array([each.hand for each in positions]),
        row=np.array([each.row for each in positions]),
        offer=np.array([each.offer for each in positions]),
        open_against=np.array([open_against(up, rules) for up in range(UP_CARDS)]),
        after_stand=np.array(after_stand),
        after_double=np.array(after_double),
        after_surrender=after_surrender,
        way_to_open=np.where([peek_ends_round(h, rules) for h in HANDS], ENDED_BY_PEEK, FIRST_HAND),
        dealer_hits=np.array([dealer_hits(hand, rules) for hand in HANDS]),
        waits=np.array([_waits(each, rules) for each in endings]),
        net=np.array([[_net(each, dealer, rules) for dealer in HANDS] for each in endings]),
        insurable=np.array([offers_insurance(card, rules) for card in RANK_CARDS]),
        insurance_net=np.array(insured),
        per_unit=per_unit,
    )


def _number(hand: Hand, *, dealt: bool = False) -> int:
    """Which of `HANDS` stands for this one. Only the two cards first dealt can be a blackjack."""
    if dealt and is_blackjack(hand):
        return HANDS.index(_BLACKJACK)
    return HANDS.index(EXAMPLES[min(hand.total, 22), hand.soft])


def _finished(number: int) -> Hand:
    """Once a hand is over, it no longer matters whether it was soft."""
    hand = HANDS[number]
    return hand if hand is _BLACKJACK else EXAMPLES[max(hand.total, 4), False]


def _opening(hand: Hand, way: int, rules: Rules) -> _Position:
    hands = {SPLIT_HAND: 2, LAST_SPLIT_HAND: rules.max_hands}.get(way, 1)
    number = _number(hand, dealt=hands == 1)
    if way == ENDED_BY_PEEK or stands_by_itself(rules, hand, hands):
        return _Position(number)
    return _Position(number, row_of(hand, rules), offer_of(legal_plays(rules, hand, hands)))


def _after_hit(number: int, rules: Rules) -> _Position:
    hand = HANDS[number]
    too_low_for_a_hit = hand.total < (12 if hand.soft else 4)
    if too_low_for_a_hit or stands_by_itself(rules, hand, 1):
        return _Position(number)
    return _Position(number, row_index(hand.total, hand.soft, False), PLAIN)


def _waits(ending: _Ending, rules: Rules) -> bool:
    return payouts.waits_for_dealer(ending.hand, False, ending.surrendered, rules)


def _net(ending: _Ending, dealer: Hand, rules: Rules) -> int:
    outcome = payouts.outcome(ending.hand, False, ending.surrendered, dealer, rules)
    if outcome is Outcome.BLACKJACK:
        return BLACKJACK_WON
    return EVEN + payouts.net(outcome, 2 * ending.bets, rules)
