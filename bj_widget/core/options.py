"""The options that make one blackjack table differ from another, and how each is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction

from ..text.inputs import choice, flag, whole_number
from ..text.money import dollars, exact_number, to_cents, to_dollars
from ..text.quoting import quoted

MOST_SEATS = 8
MOST_DECKS = 9
HIGHEST_PAYOUT = 1_000
DOUBLE_TOTALS = {"any": range(2, 21), "9-11": range(9, 12), "10-11": range(10, 12), "none": ()}


@dataclass(frozen=True, kw_only=True, repr=False)
class RuleOptions:
    """The bare options. `Rules` explains them, and adds the presets and the displays."""

    decks: int = 6
    hit_soft_17: bool = False
    peek: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    double_on: str = "9-11"
    double_after_split: bool = True
    split_on: str = "rank"
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: bool = False
    insurance: bool = False
    reshuffle_below: float = 0.4
    min_bet: Decimal = Decimal("0.01")
    max_bet: Decimal | None = None
    max_players: int = MOST_SEATS
    betting: bool = True
    twenty_one_wins: bool = False
    hole_card_first: bool = False

    def __post_init__(self) -> None:
        for option in OPTIONS:
            read = _READERS.get(option, flag)
            object.__setattr__(self, option, read(getattr(self, option), option))
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise ValueError(f"max_bet ({self.max_bet}) is below min_bet ({self.min_bet}).")
        if self.twenty_one_wins and not self.peek:
            raise ValueError(
                "twenty_one_wins needs peek=True: a 21 can win at once only if the dealer "
                "is known not to have blackjack."
            )


OPTIONS = tuple(option.name for option in fields(RuleOptions))


def _payout(value: object, what: str) -> Fraction:
    advice = (
        f"{what} must be at least 1 and at most {HIGHEST_PAYOUT:,}, "
        f'written like "3:2", "6:5" or 1.5, not {quoted(value)}.'
    )
    try:
        if isinstance(value, str) and len(parts := re.split(":|/|to", value[:1000])) == 2:
            pays = exact_number(parts[0], what) / exact_number(parts[1], what)
        else:
            pays = exact_number(value, what)
    except (ValueError, ZeroDivisionError):
        raise ValueError(advice) from None
    if not 1 <= pays <= HIGHEST_PAYOUT:
        raise ValueError(advice)
    return pays.limit_denominator(10**6)  # So that the float 4 / 3 means 4 to 3.


def _share(value: object, what: str) -> float:
    if isinstance(value, str) and value.strip().endswith("%"):
        share = exact_number(value.strip()[:-1], what) / 100
    else:
        share = exact_number(value, what)
    if not 0 <= share <= 1:
        raise ValueError(
            f"{what} is a share of the shoe from 0 to 1, such as 0.4, not {quoted(value)}."
        )
    return float(share)


def _limit(value: object, what: str) -> Decimal:
    cents = to_cents(value, what)
    if cents <= 0:
        raise ValueError(f"{what} must be more than $0, not {dollars(cents)}.")
    return to_dollars(cents)


_READERS: dict[str, Callable[[object, str], object]] = {
    "decks": lambda value, what: whole_number(value, what, 1, MOST_DECKS),
    "blackjack_pays": _payout,
    "double_on": lambda value, what: choice(value, f"{what} setting", DOUBLE_TOTALS),
    "split_on": lambda value, what: choice(value, f"{what} setting", ("rank", "value", "none")),
    "max_hands": lambda value, what: whole_number(value, what, 2, 8),
    "reshuffle_below": _share,
    "min_bet": _limit,
    "max_bet": lambda value, what: None if value is None else _limit(value, what),
    "max_players": lambda value, what: whole_number(value, what, 1, MOST_SEATS),
}
