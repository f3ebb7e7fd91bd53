"""Reading each of the options that make one table differ from another, as people write it."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from ..text.inputs import choice, flag, whole_number
from ..text.money import dollars, exact_number, exact_share, to_cents, to_dollars
from ..text.words import quoted
from .cards import INFINITE

MOST_SEATS = 8
MOST_DECKS = 9
HIGHEST_PAYOUT = 1_000
EARLY_SURRENDERS = ("early", "early-except-ace")
_TWO_CARD_TOTALS = range(2, 21)


def without_penetration(options: dict[str, Any]) -> dict[str, Any]:
    """The same options, with any `penetration` given as `reshuffle_below`."""
    options = dict(options)
    if (dealt := options.pop("penetration", None)) is None:
        return options
    left = rest_of(_share(dealt, "penetration"))
    if _share(options.get("reshuffle_below", left), "reshuffle_below") != left:
        raise ValueError("penetration and reshuffle_below must add up to 1. Give only one of them.")
    if _decks(options.get("decks", 1), "decks") == INFINITE:
        raise ValueError("An infinite deck is never shuffled, so it has no penetration.")
    return options | {"reshuffle_below": left}


def rest_of(share: float) -> float:
    return float(1 - Fraction(str(share)))  # Exactly: 1 - 0.22 is not 0.78 in floats.


@cache
def double_totals(double_on: str) -> range:
    if double_on in ("any", "none"):
        return _TWO_CARD_TOTALS if double_on == "any" else range(0)
    totals = double_on.split("-")
    return range(int(totals[0]), int(totals[-1]) + 1)


def _double_on(value: object, what: str) -> str:
    if isinstance(value, range) and value.step == 1:
        value = f"{value.start}-{value.stop - 1}"
    found = re.fullmatch(r"(\d\d?)(?: ?(?:[-–−_ ]|to) ?(\d\d?))?", str(value)[:100].strip())
    if not found:
        return choice(value, f"{what} setting", ("any", "9-11", "10-11", "none"))
    low, high = int(found[1]), int(found[2] or found[1])
    if not (low <= high and low in _TWO_CARD_TOTALS and high in _TWO_CARD_TOTALS):
        raise ValueError(
            f'{what} takes totals from 2 to 20, the lower first, as in "9-11", not {quoted(value)}.'
        )
    if range(low, high + 1) == _TWO_CARD_TOTALS:
        return "any"
    return str(low) if low == high else f"{low}-{high}"


def _decks(value: object, what: str) -> float:
    if isinstance(value, str | float) and str(value).strip().casefold() in ("inf", "infinite", "∞"):
        return INFINITE
    try:
        return whole_number(value, what, 1, MOST_DECKS)
    except ValueError as refusal:
        raise ValueError(f'{refusal} It may also be "infinite".') from None


def _surrender(value: object, what: str) -> bool | str:
    if not isinstance(value, str):
        return flag(value, what)
    kind = choice(value, f"kind of {what}", ("late", *EARLY_SURRENDERS))
    return True if kind == "late" else kind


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
    if not 0 <= (share := exact_share(value, what)) <= 1:
        raise ValueError(
            f"{what} is a share of the shoe from 0 to 1, such as 0.4, not {quoted(value)}."
        )
    return float(share)


def _limit(value: object, what: str) -> Decimal:
    cents = to_cents(value, what)
    if cents <= 0:
        raise ValueError(f"{what} must be more than $0, not {dollars(cents)}.")
    return to_dollars(cents)


READERS: dict[str, Callable[[object, str], object]] = {
    "decks": _decks,
    "blackjack_pays": _payout,
    "double_on": _double_on,
    "surrender": _surrender,
    "split_on": lambda value, what: choice(value, f"{what} setting", ("rank", "value", "none")),
    "max_hands": lambda value, what: whole_number(value, what, 2, 8),
    "reshuffle_below": _share,
    "min_bet": _limit,
    "max_bet": lambda value, what: None if value is None else _limit(value, what),
    "max_players": lambda value, what: whole_number(value, what, 1, MOST_SEATS),
}
