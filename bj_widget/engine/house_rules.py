"""The rules in words."""

from .money import dollars
from .rules import Rules


def felt_lines(rules: Rules) -> list[str]:
    """What a casino would print on the felt: the payout, the dealer's rule, the small print."""
    pays = rules.blackjack_pays
    headline = f"Blackjack pays {pays.numerator} to {pays.denominator}"
    if not rules.betting:
        headline = "21 wins at once" if rules.twenty_one_wins else "Closest to 21 wins"
    dealer = "hits soft 17" if rules.hit_soft_17 else "stands on every 17"
    small_print = []
    if rules.insurance:
        small_print.append("Insurance pays 2 to 1")
    if rules.betting and rules.max_bet:
        small_print.append(f"Bets {dollars(rules._least_bet)} to {dollars(int(rules._most_bet))}")
    return [headline, f"Dealer draws to 16 and {dealer}", " · ".join(small_print)]
