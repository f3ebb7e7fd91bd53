"""The house rules as users hold them, and the presets."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, Self

from ..text.inputs import choice
from ..text.markup import literal
from ..text.quoting import quoted
from ..text.slips import checks_keywords
from .house_rules import sentences
from .options import INFINITE, OPTIONS, RuleOptions, without_penetration


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleOptions):
    """The house rules: `Rules(decks=2, peek=True)` or `Rules.preset("vegas", decks=8)`.

    The defaults are the classic table. Wherever rules are taken, a preset's name will do.

    decks               1 to 9, or "infinite"
    hit_soft_17         the dealer hits a 17 that counts an ace as 11
    peek                the dealer checks for blackjack before anyone acts
    blackjack_pays      "3:2", "6:5", 1.5 or a Fraction; at least 1
    double_on           "any", "none", or totals such as "9-11" or "11"
    double_after_split  a split hand may double
    split_on            "rank" (K-K), "value" (K-Q too) or "none"
    max_hands           2 to 8 hands for one player, by splitting
    resplit_aces        split aces may be split again
    hit_split_aces      split aces play like any other split hand
    surrender           give up a first hand for half the bet: True (late), "early" or
                        "early-except-ace"
    insurance           a side bet, offered when the dealer shows an ace
    reshuffle_below     shuffle when less than this share of the shoe is left; 1 is every round
    penetration         another way to give that: the share that is dealt before a shuffle
    min_bet, max_bet    dollars; max_bet may be None
    max_players         1 to 8
    betting             False plays for a tally, not for money
    twenty_one_wins     any 21 wins at once; needs peek
    hole_card_first     the dealer's first card is the face-down one
    hole_card           False is the European deal: the dealer's second card comes after the play
    dealer_wins_ties    every push is a loss
    dealer_blackjack_ties_21    a 21 that was drawn pushes with a dealer's blackjack
    """

    if TYPE_CHECKING:
        # Each option takes more forms than the one that it is stored in.
        def __init__(self, **options: object) -> None: ...

    def __new__(cls, *unnamed: object, **options: object) -> Self:
        if unnamed:
            raise TypeError(
                f"Rules takes options by name, as in Rules(decks=2), not {quoted(unnamed[0])}. "
                'For a preset, write Rules.preset("vegas").'
            )
        return super().__new__(cls)

    @classmethod
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """The rules of this name, with any changes.

        The names are "classic", "heads-up", "bicycle", "vegas", "european", "atlantic-city" and
        "sutton-barto".
        """
        return changed(PRESETS[choice(name, "preset", PRESETS)], **changes)

    def __hash__(self) -> int:
        # Caches ask at every decision, and hashing all the options would cost more than they save.
        return hash((self.decks, self.peek, self.hit_soft_17, self.double_on, self.max_hands))

    def __repr__(self) -> str:
        name, changes = nearest_preset(self)
        options = [f"{option}={_as_typed(getattr(self, option))}" for option in changes]
        if name == "classic":
            return f"Rules({', '.join(options)})"
        return f"Rules.preset({', '.join([repr(name), *options])})"

    def __str__(self) -> str:
        return "\n".join(sentences(self))

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{literal(line)}</li>" for line in str(self).splitlines())
        return f"<p><strong>House rules: {rules_name(self)}</strong></p><ul>{items}</ul>"


def _takes_penetration(init: Callable[..., None]) -> Callable[..., None]:
    """As a field, it would clash with `reshuffle_below` in `dataclasses.replace`."""

    @wraps(init)
    def either_way(self: Rules, **options: object) -> None:
        init(self, **without_penetration(options))

    known = inspect.signature(init).parameters.values()
    more = inspect.Parameter("penetration", inspect.Parameter.KEYWORD_ONLY, default=None)
    either_way.__signature__ = inspect.Signature([*known, more])  # type: ignore[attr-defined]
    return either_way


Rules.__init__ = checks_keywords(_takes_penetration(Rules.__init__))  # type: ignore[method-assign]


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
    "european": Rules(
        hole_card=False,
        split_on="value",
        max_hands=2,
        insurance=True,
        reshuffle_below=0.25,
        min_bet=5,
        max_bet=500,
    ),
    "atlantic-city": Rules(
        decks=8,
        peek=True,
        double_on="any",
        split_on="value",
        surrender=True,
        insurance=True,
        reshuffle_below=0.25,
        min_bet=10,
        max_bet=5000,
    ),
    "sutton-barto": Rules(
        decks=INFINITE,
        blackjack_pays=1,
        double_on="none",
        split_on="none",
        dealer_blackjack_ties_21=True,
        max_players=1,
        betting=False,
    ),
}


class _Unchosen(str):
    """A preset that is only a default."""


CLASSIC = _Unchosen("classic")


def read_rules(rules: object, decks: float | str | None = None) -> Rules:
    """Read a `Rules` or a preset's name, with another number of decks if one is given."""
    if callable(rules) or hasattr(rules, "strategy"):
        raise TypeError(
            "A strategy was given in the place of the rules. Give it by name: strategy=..."
        )
    if not isinstance(rules, Rules):
        rules = PRESETS[choice(rules, "preset", PRESETS)]
    return rules if decks is None else changed(rules, decks=decks)


def changed(rules: Rules, **changes: Any) -> Rules:
    """These rules with some options changed, each in any form that `Rules` takes."""
    return replace(rules, **without_penetration(changes))


def stored_rules(rules: Rules) -> dict[str, object]:
    """The options that differ from the classic ones, which never change."""
    differing = {o: getattr(rules, o) for o in OPTIONS if getattr(rules, o) != getattr(Rules, o)}
    return {o: v if isinstance(v, int | str) else str(v) for o, v in differing.items()}


def nearest_preset(rules: Rules) -> tuple[str, list[str]]:
    """The preset most like these rules, and the options that differ from it."""
    changes = {
        name: [each for each in OPTIONS if getattr(rules, each) != getattr(preset, each)]
        for name, preset in PRESETS.items()
    }
    return min(changes.items(), key=lambda item: len(item[1]))


def rules_name(rules: Rules, ignoring: Iterable[str] = ()) -> str:
    """A preset's name, or "custom". The decks may differ, as may the options in `ignoring`."""
    name, changes = nearest_preset(rules)
    return name if set(changes) <= {"decks", *ignoring} else "custom"


@lru_cache(maxsize=64)
def first_round_rules(rules: Rules) -> Rules:
    """These rules, less all that cannot change how a fresh shoe's first round is best played."""
    no_matter = (
        "reshuffle_below min_bet max_bet max_players betting insurance hole_card_first hole_card"
    )
    return replace(rules, **{option: getattr(Rules, option) for option in no_matter.split()})


def options_set_through_rules(owner: str) -> dict[str, str]:
    """Advice for `check_setting`, on something that has `rules`."""
    return {
        option: f"It is one of the rules: write {owner}.rules = Rules({option}=...)."
        for option in (*OPTIONS, "penetration")
    }


def _as_typed(value: object) -> str:
    if value == INFINITE:
        return "'infinite'"
    if isinstance(value, Fraction):
        return f"'{value.numerator}:{value.denominator}'"
    return str(value) if isinstance(value, Decimal) else repr(value)
