"""Who wins, and how much."""

from .hands import Hand, is_blackjack
from .moves import Word
from .options import EARLY_SURRENDERS
from .rules import Rules


class Outcome(Word):
    """How a hand ended: "blackjack", "win", "push", "lose", "bust" or "surrender"."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


# Plain names are quicker to look up than an enum's members.
BLACKJACK, WIN, PUSH, LOSE, BUST, SURRENDERED = Outcome


def outcome_at_once(hand: Hand, from_split: bool, rules: Rules) -> Outcome | None:
    """The outcome of a hand that no card of the dealer's can change."""
    total = hand.total
    if total > 21:
        return BUST
    if total == 21 and rules.twenty_one_wins and not is_blackjack(hand, from_split):
        return WIN
    return None


def waits_for_dealer(hand: Hand, from_split: bool, surrendered: bool, rules: Rules) -> bool:
    """Whether the dealer has to draw to settle this hand."""
    decided = outcome_at_once(hand, from_split, rules)
    return not (decided or surrendered or is_blackjack(hand, from_split))


def outcome(hand: Hand, from_split: bool, surrendered: bool, dealer: Hand, rules: Rules) -> Outcome:
    if decided := outcome_at_once(hand, from_split, rules):
        return decided
    total, dealer_total = hand.total, dealer.total
    if total == 21 and is_blackjack(hand, from_split):
        return _tie(rules) if is_blackjack(dealer) else BLACKJACK
    if surrendered and rules.surrender in EARLY_SURRENDERS:
        return SURRENDERED
    if dealer_total == 21 and is_blackjack(dealer):
        return PUSH if total == 21 and rules.dealer_blackjack_ties_21 else LOSE
    if surrendered:
        return SURRENDERED
    if dealer_total > 21 or total > dealer_total:
        return WIN
    return _tie(rules) if total == dealer_total else LOSE


def _tie(rules: Rules) -> Outcome:
    return LOSE if rules.dealer_wins_ties else PUSH


def net(result: Outcome, bet: int, rules: Rules) -> int:
    """What a hand wins or loses, in cents. A fraction of a cent stays with the house."""
    if result is WIN:
        return bet
    if result is PUSH:
        return 0
    if result is BLACKJACK:
        return bet * rules.blackjack_pays.numerator // rules.blackjack_pays.denominator
    if result is SURRENDERED:
        return bet // 2 - bet
    return -bet


def insurance_cost(bet: int) -> int:
    return bet // 2


def insurance_net(cost: int, dealer_has_blackjack: bool) -> int:
    return 2 * cost if dealer_has_blackjack else -cost


def is_even_money(hand: Hand, rules: Rules) -> bool:
    """Whether insuring this hand makes it win exactly its bet, whatever the dealer has."""
    return is_blackjack(hand) and rules.blackjack_pays == 1.5 and _tie(rules) is PUSH
