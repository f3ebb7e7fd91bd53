"""The options that make one blackjack table differ from another."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .inputs import checks_keywords, choice, flag, whole_number
from .markup import literal
from .money import dollars, exact_number, to_cents, to_dollars

MOST_SEATS = 8
MOST_DECKS = 9
DOUBLE_TOTALS = {"any": range(2, 21), "9-11": range(9, 12), "10-11": range(10, 12), "none": ()}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The house rules: `Rules(decks=2, peek=True)` or `Rules.preset("vegas", decks=8)`.

    The defaults are the classic table. Wherever rules are taken, a preset's name will do.

    decks               1 to 9
    hit_soft_17         the dealer hits a 17 that counts an ace as 11
    peek                the dealer checks for blackjack before anyone acts
    blackjack_pays      "3:2", "6:5", 1.5 or a Fraction; at least 1
    double_on           "any", "9-11", "10-11" or "none"
    double_after_split  a split hand may double
    split_on            "rank" (K-K), "value" (K-Q too) or "none"
    max_hands           2 to 8 hands for one player, by splitting
    resplit_aces        split aces may be split again
    hit_split_aces      split aces play like any other split hand
    surrender           give up a first hand for half the bet
    insurance           a side bet, offered when the dealer shows an ace
    reshuffle_below     shuffle when less than this share of the shoe is left; 1 is every round
    min_bet, max_bet    dollars; max_bet may be None
    max_players         1 to 8
    betting             False plays for a tally, not for money
    twenty_one_wins     any 21 wins at once; needs peek
    hole_card_first     the dealer's first card is the face-down one
    """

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

    if TYPE_CHECKING:
        # Each option takes more forms than the one that it is stored in.
        def __init__(self, **options: object) -> None: ...

    def __post_init__(self) -> None:
        for option in fields(self):
            read = _READERS.get(option.name, flag)
            object.__setattr__(self, option.name, read(getattr(self, option.name), option.name))
        if self._most_bet < self._least_bet:
            raise ValueError(f"max_bet ({self.max_bet}) is below min_bet ({self.min_bet}).")
        if self.twenty_one_wins and not self.peek:
            raise ValueError(
                "twenty_one_wins needs peek=True: a 21 can win at once only if the dealer "
                "is known not to have blackjack."
            )

    @classmethod
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """The rules called "classic", "heads-up", "bicycle" or "vegas", with any changes."""
        return replace(PRESETS[choice(name, "preset", PRESETS)], **changes)

    @cached_property
    def _least_bet(self) -> int:
        return int(self.min_bet * 100)

    @cached_property
    def _most_bet(self) -> float:
        return math.inf if self.max_bet is None else int(self.max_bet * 100)

    @cached_property
    def _shuffle_at(self) -> int:
        """A round that leaves this many cards, or fewer, is followed by a shuffle."""
        return math.ceil(Fraction(str(self.reshuffle_below)) * self.decks * 52) - 1

    def __repr__(self) -> str:
        name, changes = nearest_preset(self)
        options = [f"{option}={_as_typed(getattr(self, option))}" for option in changes]
        if name == "classic":
            return f"Rules({', '.join(options)})"
        return f"Rules.preset({', '.join([repr(name), *options])})"

    def __str__(self) -> str:
        from .house_rules import sentences  # It imports this module.

        return "\n".join(sentences(self))

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{literal(line)}</li>" for line in str(self).splitlines())
        return f"<p><strong>House rules: {rules_name(self)}</strong></p><ul>{items}</ul>"


Rules.__init__ = checks_keywords(Rules.__init__)  # type: ignore[method-assign]


def _payout(value: object, what: str) -> Fraction:
    advice = f'{what} must be at least 1, written like "3:2", "6:5" or 1.5, not {value!r}.'
    try:
        if isinstance(value, str) and len(parts := re.split(":|/|to", value)) == 2:
            pays = exact_number(parts[0], what) / exact_number(parts[1], what)
        else:
            pays = exact_number(value, what)
    except (ValueError, ZeroDivisionError):
        raise ValueError(advice) from None
    if pays < 1:
        raise ValueError(advice)
    return pays.limit_denominator(10**6)  # So that the float 4 / 3 means 4 to 3.


def _share(value: object, what: str) -> float:
    percent = isinstance(value, str) and value.strip().endswith("%")
    share = (
        exact_number(str(value).strip()[:-1], what) / 100 if percent else exact_number(value, what)
    )
    if not 0 <= share <= 1:
        raise ValueError(f"{what} is a share of the shoe from 0 to 1, such as 0.4, not {value!r}.")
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

PRESETS = {
    "classic": Rules(),
    "heads-up": Rules(
        decks=1,
        peek=True,
        blackjack_pays=1,
        double_on="none",
        split_on="none",
        reshuffle_below=1,
        max_players=1,
        betting=False,
        twenty_one_wins=True,
        hole_card_first=True,
    ),
    "bicycle": Rules(
        peek=True,
        double_after_split=False,
        max_hands=2,
        insurance=True,
        reshuffle_below=0.22,
        min_bet=2,
        max_bet=500,
    ),
    "vegas": Rules(
        hit_soft_17=True,
        peek=True,
        double_on="any",
        split_on="value",
        surrender=True,
        insurance=True,
        reshuffle_below=0.25,
        min_bet=10,
        max_bet=5000,
    ),
}


def read_rules(rules: object, decks: int | None = None) -> Rules:
    """Read a `Rules` or a preset's name, with another number of decks if one is given."""
    if not isinstance(rules, Rules):
        rules = PRESETS[choice(rules, "preset", PRESETS)]
    return rules if decks is None else replace(rules, decks=decks)


def nearest_preset(rules: Rules) -> tuple[str, list[str]]:
    """The preset most like these rules, and the options that differ from it."""
    changes = {
        name: [f.name for f in fields(rules) if getattr(rules, f.name) != getattr(preset, f.name)]
        for name, preset in PRESETS.items()
    }
    return min(changes.items(), key=lambda item: len(item[1]))


def rules_name(rules: Rules) -> str:
    """A preset's name, whatever the number of decks, or "custom"."""
    name, changes = nearest_preset(rules)
    return name if changes in ([], ["decks"]) else "custom"


def _as_typed(value: object) -> str:
    if isinstance(value, Fraction):
        return f"'{value.numerator}:{value.denominator}'"
    return str(value) if isinstance(value, Decimal) else repr(value)
