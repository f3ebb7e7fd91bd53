"""The rules as arrays, for the loops that play many rounds at once. No strategy is in them.

They are filled in by asking `core` about example hands, so no rule is written here. A card is its
index in RANKS, and everything else is numbered too:

- a *hand* stands for all the hands that play alike, such as every soft 17;
- a *position* is a hand as its player meets it, with the moves on offer;
- a *state* is what comes of a move. In order, the states are the *endings*, which are finished
  hands; `SPLITTING`; the hands that are about to draw a card; and from `ASKING`, those that wait
  for a decision.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..analysis.hand_arrays import EXAMPLES, Flags, Floats, Ints, check_covered
from ..core import payouts
from ..core.cards import BY_RANK, Card
from ..core.hands import EMPTY, Hand, is_blackjack, plus
from ..core.moves import (
    ANSWERS,
    Action,
    barred_against,
    dealer_hits,
    is_pair,
    legal_plays,
    offers_insurance,
    peek_ends_round,
    stands_by_itself,
)
from ..core.payouts import Outcome
from ..core.rules import Rules

RANK_CARDS = list(BY_RANK.values())
MOVES = list(Action)
# By total, and soft before hard, which puts all that a dealer hits first. A blackjack is last.
HANDS = [*sorted(EXAMPLES.values(), key=lambda hand: (hand.total, not hand.soft)), Hand("A K")]
_NUMBERS = {(hand.total, hand.soft): number for number, hand in enumerate(HANDS[:-1])}

# How a hand got its two cards.
FIRST_HAND, ENDED_BY_PEEK, SPLIT_HAND, LAST_SPLIT_HAND = range(4)
# The kinds of ending. An ending's state is its kind times the number of hands, plus its hand.
STOOD, DOUBLED, SURRENDERED, PEEKED_AT = range(4)
SPLITTING = 4 * len(HANDS)
# The states that draw: [hand, up card] for a hit, and [hand] for a double.
_DRAWING = SPLITTING + 1 + np.arange(len(HANDS) * (len(RANK_CARDS) + 1)).reshape(len(HANDS), -1)
HITTING, DOUBLING = _DRAWING[:, :-1], _DRAWING[:, -1]
ASKING = int(_DRAWING.max()) + 1

# A round's net is a code: half bets, counted from EVEN. Blackjacks have codes of their own, because
# their payout varies. The code before BLACKJACK_WON is a blackjack whose insurance was lost.
EVEN, BLACKJACK_WON, NETS = 34, 70, 71


class Position(NamedTuple):
    hand: int
    legal: tuple[Action, ...] = ()  # Empty if there is no decision.
    two_cards: bool = False
    pair: bool = False
    from_split: bool = False  # Known only for two cards.
    ended_by_peek: bool = False


class RuleTables(NamedTuple):
    rules: Rules
    two_cards: Ints  # [first card, second]: a hand
    with_card: Ints  # [hand, card]: a hand

    # The player
    positions: list[Position]
    opening: Ints  # [whether another bet can be paid, way, up card, first card, second]: a position
    insuring: Ints  # [first card, second]: a position
    after_hit: Ints  # [hand, card]: a position
    leads_to: Ints  # [up card, position, move]: a state. Insuring leads to 1, and declining to 0.

    # The dealer, and the payout
    way_to_open: Ints  # [dealer's hand]: FIRST_HAND or ENDED_BY_PEEK
    dealer_hits: Flags  # [dealer's hand]
    waits: Flags  # [ending]: whether the dealer must draw for it
    net: Ints  # [ending, dealer's hand]
    insurable: Flags  # [up card]
    insurance_net: Ints  # [dealer's hand]: what insurance adds to a net
    per_unit: Floats  # [net]: what it wins for each unit bet, without insurance


@lru_cache(maxsize=16)
def rule_tables(rules: Rules) -> RuleTables:
    check_covered(rules)
    positions: dict[Position, int] = {}

    def numbered(found: Position) -> int:
        return positions.setdefault(found, len(positions))

    pairs = [[plus(plus(EMPTY, first), second) for second in RANK_CARDS] for first in RANK_CARDS]
    with_card = [[_number(plus(hand, card)) for card in RANK_CARDS] for hand in HANDS]
    opening = np.zeros((2, 4, *[len(RANK_CARDS)] * 3), dtype=np.intp)
    barred = [barred_against(up, rules) for up in RANK_CARDS]
    for can_pay, way, (place, up) in product((0, 1), range(4), enumerate(RANK_CARDS)):
        if (alike := barred.index(barred[place])) < place:
            opening[can_pay, way, place] = opening[can_pay, way, alike]
            continue
        met = ([_opening(hand, way, bool(can_pay), up, rules) for hand in row] for row in pairs)
        opening[can_pay, way, place] = [list(map(numbered, row)) for row in met]
    insuring = [
        [numbered(Position(_dealt(hand), ANSWERS, True, is_pair(hand, rules))) for hand in row]
        for row in pairs
    ]
    after_hit = [[numbered(_after_hit(hand, rules)) for hand in row] for row in with_card]

    endings = list(product(range(4), HANDS))
    per_unit = (np.arange(NETS) - EVEN) / 2
    per_unit[BLACKJACK_WON] = rules.blackjack_pays
    insured = [payouts.insurance_net(payouts.insurance_cost(2), is_blackjack(h)) for h in HANDS]

    return RuleTables(
        rules=rules,
        two_cards=np.array([[_dealt(hand) for hand in row] for row in pairs]),
        with_card=np.array(with_card),
        positions=list(positions),
        opening=opening,
        insuring=np.array(insuring),
        after_hit=np.array(after_hit),
        leads_to=_leads_to(list(positions)),
        way_to_open=np.where([peek_ends_round(h, rules) for h in HANDS], ENDED_BY_PEEK, FIRST_HAND),
        dealer_hits=np.array([dealer_hits(hand, rules) for hand in HANDS]),
        waits=np.array(
            [payouts.waits_for_dealer(h, False, kind == SURRENDERED, rules) for kind, h in endings]
        ),
        net=np.array([[_net(*ending, dealer, rules) for dealer in HANDS] for ending in endings]),
        insurable=np.array([offers_insurance(card, rules) for card in RANK_CARDS]),
        insurance_net=np.array(insured),
        per_unit=per_unit,
    )


def _number(hand: Hand) -> int:
    """Which of `HANDS` stands for this one. A bust hand never draws, so any will do for those."""
    return _NUMBERS.get((hand.total, hand.soft), 0)


def _dealt(hand: Hand) -> int:
    """The same for the two cards first dealt, which alone can be a blackjack."""
    return len(HANDS) - 1 if is_blackjack(hand) else _number(hand)


def _opening(hand: Hand, way: int, can_pay: bool, up: Card, rules: Rules) -> Position:
    hands = {SPLIT_HAND: 2, LAST_SPLIT_HAND: rules.max_hands}.get(way, 1)
    number = _dealt(hand) if hands == 1 else _number(hand)
    if way == ENDED_BY_PEEK or stands_by_itself(rules, hand, hands, can_pay):
        return Position(number, ended_by_peek=way == ENDED_BY_PEEK)
    legal = legal_plays(rules, hand, hands, can_pay, up)
    return Position(number, legal, True, is_pair(hand, rules), from_split=hands > 1)


def _after_hit(number: int, rules: Rules) -> Position:
    hand = HANDS[number]
    cannot_be_held = hand.total < (12 if hand.soft else 4)
    if cannot_be_held or stands_by_itself(rules, hand, 1):
        return Position(number)
    return Position(number, (Action.HIT, Action.STAND))


def _leads_to(positions: list[Position]) -> Ints:
    hands = np.array([position.hand for position in positions])
    standing = np.where([position.ended_by_peek for position in positions], PEEKED_AT, STOOD)
    states = {
        Action.HIT: HITTING[hands].T,
        Action.STAND: standing * len(HANDS) + hands,
        Action.DOUBLE: DOUBLING[hands],
        Action.SPLIT: SPLITTING,
        Action.SURRENDER: SURRENDERED * len(HANDS) + hands,
        Action.INSURE: 1,
        Action.DECLINE: 0,
    }
    return np.stack(np.broadcast_arrays(*(states[move] for move in MOVES)), axis=-1)


def _net(kind: int, hand: Hand, dealer: Hand, rules: Rules) -> int:
    outcome = payouts.outcome(hand, False, kind == SURRENDERED, dealer, rules)
    if outcome is Outcome.BLACKJACK:
        return BLACKJACK_WON
    bet = 200 if kind == DOUBLED else 100
    cents = payouts.net(outcome, bet, rules)
    if cents % 50 or abs(cents) > bet:
        raise NotImplementedError("The fast loops cover only a blackjack among special payouts.")
    return EVEN + cents // 50
