"""What a player may do, and what the dealer must."""

from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from ..text.inputs import choice
from ..text.money import dollars
from ..text.words import does, listed
from .cards import BY_RANK, Card
from .hands import EMPTY, Hand, is_blackjack, plus
from .options import double_totals
from .rules import Rules


class Word(StrEnum):
    """An enum that is its own plain string, in a notebook's output too."""

    def __repr__(self) -> str:
        return repr(self.value)


class Action(Word):
    """A player's move: "hit", "stand", "double", "split", "surrender", "insure" or "decline".

    Plain strings work too, because `Action.HIT == "hit"`.
    """

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


class Phase(Word):
    """What the table is waiting for: "betting", "insurance", "playing", or "over"."""

    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYING = "playing"
    OVER = "over"


class IllegalMove(ValueError):
    """A move or bet that the rules forbid. The message gives the rule, and nothing has changed."""


HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = Action
PLAYS = (HIT, STAND, DOUBLE, SPLIT, SURRENDER)
ANSWERS = (INSURE, DECLINE)

_ACTIONS = {action.value: action for action in Action}


def read_action(action: object) -> Action:
    if isinstance(action, str) and action in _ACTIONS:
        return _ACTIONS[action]
    return _ACTIONS[choice(action, "move", _ACTIONS)]


def not_offered(action: Action, rules: Rules) -> str | None:
    """Why these rules never allow this move, or None if they have it."""
    if action is DOUBLE and rules.double_on == "none":
        return "These rules have no doubling."
    if action is SPLIT and rules.split_on == "none":
        return "These rules have no splitting."
    if action is SURRENDER and not rules.surrender:
        return "These rules have no surrender."
    if action in ANSWERS and not rules.insurance:
        return "These rules have no insurance."
    return None


def barred_against(up: Card | None, rules: Rules) -> tuple[Action, ...]:
    """The plays that these rules have, but not against this up card."""
    barred = rules.surrender == "early-except-ace" and up is not None and up.rank == "A"
    return (SURRENDER,) if barred else ()


def is_pair(hand: Hand, rules: Rules) -> bool:
    """Whether these rules count the hand as a pair, were there cash and room to split it."""
    if len(hand.cards) != 2 or rules.split_on == "none":
        return False
    first, second = hand.cards
    return first.rank == second.rank if rules.split_on == "rank" else first.value == second.value


def obstacle(
    action: Action, rules: Rules, hand: Hand, hands: int, can_pay: bool, up: Card | None = None
) -> str | None:
    """The rule against a play, as a sentence for `explain` to fill in, or None if it is legal.

    `hands` is how many the player holds, so more than one means that this one was split.
    Without `up`, the limits on the up card are skipped.
    """
    if action is STAND:
        return None
    if never := not_offered(action, rules):
        return never
    if action in barred_against(up, rules):
        return "These rules have no surrender against an ace."
    cards = hand.cards
    split_ace = hands > 1 and cards[0].rank == "A"
    if action in (HIT, DOUBLE) and split_ace and not rules.hit_split_aces:
        return "A split ace gets one card only; {has} had it."
    if action is DOUBLE:
        if len(cards) != 2:
            return "Doubling needs a hand of two cards; {has} {count} cards."
        if hands > 1 and not rules.double_after_split:
            return "These rules do not allow doubling after a split."
        if hand.hard_total not in double_totals(rules.double_on):
            return "Doubling needs two cards totalling {totals}; {has} {total}."
        if not can_pay:
            return "Doubling needs a second bet of {bet}; {has} {cash} left."
    elif action is SPLIT:
        if len(cards) != 2:
            return "Splitting needs a hand of two cards; {has} {count} cards."
        if not is_pair(hand, rules):
            return "Splitting needs two cards of the same {split_on}; {has} {ranks}."
        if split_ace and not rules.resplit_aces:
            return "These rules do not allow split aces to be split again."
        if hands >= rules.max_hands:
            return "Splitting stops at {hands} hands; {has} {hands} already."
        if not can_pay:
            return "Splitting needs a second bet of {bet}; {has} {cash} left."
    elif action is SURRENDER:
        if hands > 1:
            return "Surrender must be the first decision; {has} already split."
        if len(cards) != 2:
            return "Surrender must be the first decision; {has} already hit."
    return None


def legal_plays(
    rules: Rules, hand: Hand, hands: int, can_pay: bool = True, up: Card | None = None
) -> tuple[Action, ...]:
    cards = hand.cards
    if len(cards) == 2:
        plays = _plays_for_two_cards(rules, cards[0].rank, cards[1].rank, hands, can_pay)
        barred = barred_against(up, rules)
        return tuple(play for play in plays if play not in barred) if barred else plays
    # Each of the other plays needs two cards.
    return (STAND,) if obstacle(HIT, rules, hand, hands, can_pay) else (HIT, STAND)


@lru_cache(maxsize=4096)
def _plays_for_two_cards(
    rules: Rules, first: str, second: str, hands: int, can_pay: bool
) -> tuple[Action, ...]:
    hand = plus(plus(EMPTY, BY_RANK[first]), BY_RANK[second])
    return tuple(play for play in PLAYS if not obstacle(play, rules, hand, hands, can_pay))


def explain(rule: str, rules: Rules, name: str, hand: Hand, *, bet: int, cash: int) -> str:
    """Fill in an obstacle's sentence. Kept apart because most checks never need the words."""
    return rule.format(
        has=does(name, "have", opening=False),
        count=len(hand),
        total=hand.label,
        ranks=listed([card.rank for card in hand]),
        totals=listed(double_totals(rules.double_on) or [""], "or"),
        split_on=rules.split_on,
        hands=rules.max_hands,
        bet=dollars(bet),
        cash=dollars(cash),
    )


def stands_by_itself(rules: Rules, hand: Hand, hands: int, can_pay: bool = True) -> bool:
    """Whether a hand has no decision left: it is 21 or over, or may only stand."""
    return hand.total >= 21 or (hands > 1 and legal_plays(rules, hand, hands, can_pay) == (STAND,))


# What the dealer must do. The dealer never has a choice.

T = TypeVar("T")


def face_down(rules: Rules) -> tuple[bool, bool]:
    """Whether the dealer's first card, and the second, is the hole card, if there is one."""
    return rules.hole_card_first, not rules.hole_card_first


def as_dealt(up: T, hole: T, rules: Rules) -> tuple[T, T]:
    return (hole, up) if rules.hole_card_first else (up, hole)


def offers_insurance(up: Card, rules: Rules) -> bool:
    return rules.insurance and up.rank == "A"


def peeks_under(up: Card, rules: Rules) -> bool:
    """Whether the dealer looks at the hole card before anyone plays."""
    return rules.peek and up.value >= 10


def peek_ends_round(dealer: Hand, rules: Rules) -> bool:
    """Whether the dealer's first two cards end the round before anyone plays."""
    return rules.peek and is_blackjack(dealer)


def dealer_hits(hand: Hand, rules: Rules) -> bool:
    total = hand.total
    return total < 17 or (total == 17 and hand.soft and rules.hit_soft_17)
