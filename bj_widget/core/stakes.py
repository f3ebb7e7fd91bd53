"""What a table plays for: money, or a tally of wins, losses and draws.

The engine always counts in cents. At a tally table each round stakes one `UNIT` that nobody
pays, so histories, odds and simulations work alike at both. Other files ask `rules.betting`
where the two differ in more than their words.
"""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ..text.money import dollars, signed_dollars
from ..text.words import does
from .rules import Rules

UNIT, FIRST_BET = 100, 10_00


class WinsAndLosses(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    def after(self, net: int) -> "WinsAndLosses":
        return WinsAndLosses(self.won + (net > 0), self.lost + (net < 0), self.drawn + (net == 0))


class ForMoney:
    unit = "dollars"
    tie = "Push"
    tie_means = ", so the bet comes back"
    before_a_round = "bets and a deal"
    next_round = "Deal"
    tiny_amount_text = "less than a cent"

    def paid(self, cents: int) -> int:
        """How much of an amount really changes hands."""
        return cents

    def amount(self, cents: int, in_words: str) -> str:
        return dollars(cents)

    def worth(self, units: float, *, sign: bool = False) -> str:
        return (signed_dollars if sign else dollars)(round(units * 100))

    def standing(self, cash: int, tally: WinsAndLosses) -> str:
        return dollars(cash)

    def result(self, name: str, net: int) -> str:
        if not net:
            return does(name, "push")
        return f"{does(name, 'win' if net > 0 else 'lose')} {dollars(abs(net))}"

    def why_blackjack_wins(self, pays: Fraction) -> str:
        return f"a blackjack pays {pays.numerator} to {pays.denominator}"

    def insurance(self, cost: int, net: int | None) -> str:
        return f"Insurance {dollars(cost) if net is None else signed_dollars(net)}"


class ForTally:
    unit = "bets"
    tie = "Draw"
    tie_means = ""
    before_a_round = "a deal"
    next_round = "Play again"
    tiny_amount_text = "under 0.01 bets"

    def paid(self, cents: int) -> int:
        return 0

    def amount(self, cents: int, in_words: str) -> str:
        return in_words

    def worth(self, units: float, *, sign: bool = False) -> str:
        plus = "+" if sign and units > 0 else ""
        noun = "bet" if abs(units) == 1 else "bets"
        return f"{plus}{round(units, 2):g} {noun}".replace("-", "−")

    def standing(self, cash: int, tally: WinsAndLosses) -> str:
        return f"won {tally.won}, lost {tally.lost}, drawn {tally.drawn}"

    def result(self, name: str, net: int) -> str:
        if not net:
            return f"{does(name, 'draw')} with the dealer"
        return does(name, "win" if net > 0 else "lose")

    def why_blackjack_wins(self, pays: Fraction) -> str:
        return "a 21 on the deal wins at once"

    def insurance(self, cost: int, net: int | None) -> str:
        if net is None:
            return "Insured"
        return "Insurance won" if net > 0 else "Insurance lost"


Stakes: TypeAlias = ForMoney | ForTally
MONEY, TALLY = ForMoney(), ForTally()


def stakes_of(rules: Rules) -> Stakes:
    return MONEY if rules.betting else TALLY


def is_broke(cash: int, rules: Rules) -> bool:
    return cash < rules._least_bet and rules.betting
