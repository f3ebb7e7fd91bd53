"""The house rules: each option, the presets, and the rules in words."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import cache, lru_cache, wraps
from typing import TYPE_CHECKING, Any, Self

from ..text.inputs import choice, flag, whole_number
from ..text.money import dollars, exact_number, to_cents, to_dollars
from ..text.reports import literal
from ..text.words import checks_keywords, counted, listed, quoted
from .cards import DECK

# The options that make one blackjack table differ from another, and how each is read.

MOST_SEATS = 8
MOST_DECKS = 9
HIGHEST_PAYOUT = 1_000
INFINITE = math.inf
EARLY_SURRENDERS = ("early", "early-except-ace")
_TWO_CARD_TOTALS = range(2, 21)


@dataclass(frozen=True, kw_only=True, repr=False)
class RuleOptions:
    """The bare options. `Rules` explains them, and adds the presets and the displays."""

    decks: float = 6  # An int, unless it is INFINITE.
    hit_soft_17: bool = False
    peek: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    double_on: str = "9-11"
    double_after_split: bool = True
    split_on: str = "rank"
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: bool | str = False
    insurance: bool = False
    reshuffle_below: float = 0.4
    min_bet: Decimal = Decimal("0.01")
    max_bet: Decimal | None = None
    max_players: int = MOST_SEATS
    betting: bool = True
    twenty_one_wins: bool = False
    hole_card_first: bool = False
    hole_card: bool = True
    dealer_wins_ties: bool = False
    dealer_blackjack_ties_21: bool = False

    def __post_init__(self) -> None:
        for option in OPTIONS:
            read = _READERS.get(option, flag)
            object.__setattr__(self, option, read(getattr(self, option), option))
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise ValueError(f"max_bet ({self.max_bet}) is below min_bet ({self.min_bet}).")
        if clash := _clash(self):
            raise ValueError(clash)

    @property
    def penetration(self) -> float:
        """The share of the shoe that is dealt before a shuffle."""
        return _rest_of(self.reshuffle_below)


OPTIONS = tuple(option.name for option in fields(RuleOptions))


def _clash(rules: RuleOptions) -> str | None:
    """Why these options make no sense together."""
    if rules.twenty_one_wins and not rules.peek:
        return (
            "twenty_one_wins needs peek=True: a 21 can win at once only if the dealer "
            "is known not to have blackjack."
        )
    if not rules.hole_card and rules.peek:
        return "hole_card=False needs peek=False: with no hole card there is nothing to peek at."
    if not rules.hole_card and rules.hole_card_first:
        return "hole_card=False needs hole_card_first=False: there is no hole card to deal first."
    if rules.surrender in EARLY_SURRENDERS and rules.peek:
        return "Early surrender needs peek=False: it comes before a dealer's blackjack is known."
    if rules.dealer_blackjack_ties_21 and rules.peek:
        return (
            "dealer_blackjack_ties_21 needs peek=False: a peek would end the round before "
            "anyone could draw to 21."
        )
    if rules.dealer_blackjack_ties_21 and rules.dealer_wins_ties:
        return "dealer_blackjack_ties_21 needs dealer_wins_ties=False: that tie would lose anyway."
    return None


def without_penetration(options: dict[str, Any]) -> dict[str, Any]:
    """The same options, with any `penetration` given as `reshuffle_below`."""
    options = dict(options)
    if (dealt := options.pop("penetration", None)) is None:
        return options
    left = _rest_of(_share(dealt, "penetration"))
    if _share(options.get("reshuffle_below", left), "reshuffle_below") != left:
        raise ValueError("penetration and reshuffle_below must add up to 1. Give only one of them.")
    if _decks(options.get("decks", 1), "decks") == INFINITE:
        raise ValueError("An infinite deck is never shuffled, so it has no penetration.")
    return options | {"reshuffle_below": left}


def _rest_of(share: float) -> float:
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


# The house rules as users hold them, and the presets.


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


# When the shoe is shuffled.


class Shuffling(Enum):
    EVERY_ROUND = auto()
    AT_THE_CUT_CARD = auto()
    WHEN_EMPTY = auto()
    NEVER = auto()  # An infinite deck.


def shuffling(rules: RuleOptions) -> Shuffling:
    if rules.decks == INFINITE:
        return Shuffling.NEVER
    if rules.reshuffle_below == 1:
        return Shuffling.EVERY_ROUND
    return Shuffling.AT_THE_CUT_CARD if rules.reshuffle_below else Shuffling.WHEN_EMPTY


def shoe_size(rules: RuleOptions) -> int:
    return real_decks(rules.decks) * len(DECK)


def real_decks(decks: float) -> int:
    """An infinite deck is dealt as one deck, from which no card ever leaves."""
    return 1 if decks == INFINITE else int(decks)


def keeps_a_count(rules: RuleOptions) -> bool:
    """Whether one round's cards tell anything of the next's."""
    return shuffling(rules) in (Shuffling.AT_THE_CUT_CARD, Shuffling.WHEN_EMPTY)


def cut_card(rules: RuleOptions) -> int:
    """A round that leaves this many cards, or fewer, is followed by a shuffle.

    That covers every kind of `Shuffling`: it is −1 for never, and the second card for always.
    """
    return -1 if rules.decks == INFINITE else _most_below(rules.reshuffle_below, shoe_size(rules))


@lru_cache(maxsize=64)
def _most_below(share: float, cards: int) -> int:
    return math.ceil(Fraction(str(share)) * cards) - 1  # Exactly: 0.4 is not a binary fraction.


# The table's limits, in cents.


def least_bet(rules: RuleOptions) -> int:
    return _in_cents(rules.min_bet)


def most_bet(rules: RuleOptions) -> int | None:
    return None if rules.max_bet is None else _in_cents(rules.max_bet)


@lru_cache(maxsize=64)  # Every round asks, and decimal arithmetic is slow.
def _in_cents(limit: Decimal) -> int:
    return int(limit * 100)


def within_limits(bet: int, rules: RuleOptions) -> int:
    """The nearest bet that the table allows."""
    least, most = least_bet(rules), most_bet(rules)
    if most is not None and bet > most:
        return most
    return least if bet < least else bet


# The rules in words.


def felt_lines(rules: RuleOptions) -> list[str]:
    """What a casino would print on the felt: the payout, the dealer's rule, the small print."""
    headline = blackjack_pays(rules)
    notices = {
        "No hole card": not rules.hole_card,
        "Dealer wins ties": rules.dealer_wins_ties,
        "Any 21 ties a dealer blackjack": rules.dealer_blackjack_ties_21,
        "Early surrender": rules.surrender in EARLY_SURRENDERS,
        "Insurance pays 2 to 1": rules.insurance,
    }
    small_print = [notice for notice, applies in notices.items() if applies]
    if not rules.betting:
        headline = "21 wins at once" if rules.twenty_one_wins else "Closest to 21 wins"
    elif rules.max_bet:
        small_print.append(f"Bets {_limits(rules)}")
    return [headline, f"Dealer {_dealer_must(rules)}", " · ".join(small_print)]


def sentences(rules: RuleOptions) -> Iterator[str]:
    """Every option, as a dealer would explain it."""
    seats = "one player" if rules.max_players == 1 else f"up to {rules.max_players} players"
    yield f"The table seats {seats}. The shoe holds {decks_in_words(rules)}, {_shuffled(rules)}."
    if rules.betting:
        yield f"Bets are {_limits(rules)}. A win pays even money. {blackjack_pays(rules)}."
    else:
        bonus = f" {blackjack_pays(rules)}." if rules.blackjack_pays != 1 else ""
        yield f"There is no betting: the table counts wins, losses and draws.{bonus}"
    hole = "first" if rules.hole_card_first else "second"
    raises_bets = rules.double_on != "none" or rules.split_on != "none"
    takes = "takes doubled and split bets too" if raises_bets else "is seen only at the end"
    peek = (
        "The dealer peeks at it, and a blackjack ends the round before anyone plays."
        if rules.peek
        else f"The dealer does not peek, so a dealer blackjack {takes}."
    )
    yield (
        f"The dealer's {hole} card is dealt face down. {peek}"
        if rules.hole_card
        else "There is no hole card: the dealer takes a second card once the players have "
        f"finished, and a blackjack then {takes}."
    )
    yield dealer_rule(rules)
    yield from unusual_outcomes(rules)
    yield doubling_rule(rules)
    yield splitting_rule(rules)
    yield surrender_rule(rules)
    yield (
        "When the dealer shows an ace, insurance costs half the bet and pays 2 to 1."
        if rules.insurance
        else "There is no insurance."
    )


def dealer_rule(rules: RuleOptions) -> str:
    return f"The dealer {_dealer_must(rules)}."


def unusual_outcomes(rules: RuleOptions) -> Iterator[str]:
    if rules.twenty_one_wins:
        yield "A hand that reaches 21 wins at once."
    if rules.dealer_wins_ties:
        yield "The dealer wins every tie, two blackjacks included."
    if rules.dealer_blackjack_ties_21:
        yield "Any 21 ties with a dealer blackjack."


def decks_in_words(rules: RuleOptions) -> str:
    return "infinite decks" if rules.decks == INFINITE else counted(int(rules.decks), "deck")


def surrender_rule(rules: RuleOptions) -> str:
    if not rules.surrender:
        return "There is no surrender."
    when = ", except against an ace" if rules.surrender == "early-except-ace" else ""
    early = ", even from a dealer blackjack" if rules.surrender in EARLY_SURRENDERS else ""
    return f"You may surrender as your first decision{when}, and get half the bet back{early}."


def blackjack_pays(rules: RuleOptions) -> str:
    return f"Blackjack pays {rules.blackjack_pays.numerator} to {rules.blackjack_pays.denominator}"


def _dealer_must(rules: RuleOptions) -> str:
    return f"draws to 16 and {'hits soft 17' if rules.hit_soft_17 else 'stands on every 17'}"


def _limits(rules: RuleOptions) -> str:
    least, most = least_bet(rules), most_bet(rules)
    return f"{dollars(least)} to {dollars(most)}" if most else f"{dollars(least)} or more"


def _shuffled(rules: RuleOptions) -> str:
    if shuffling(rules) is Shuffling.NEVER:
        return "so every rank is always as likely"
    if shuffling(rules) is Shuffling.EVERY_ROUND:
        return "shuffled after every round"
    if shuffling(rules) is Shuffling.WHEN_EMPTY:
        return "shuffled only when it runs out"
    return f"shuffled after a round that leaves less than {rules.reshuffle_below * 100:g}% of it"


def doubling_rule(rules: RuleOptions) -> str:
    if rules.double_on == "none":
        return "There is no doubling."
    hands = "any two cards"
    if rules.double_on != "any":
        hands = (
            f"two cards totalling {listed(double_totals(rules.double_on), 'or')} (an ace counts 1)"
        )
    after = ", also after a split" if rules.double_after_split else ", but not after a split"
    return f"You may double on {hands}{'' if rules.split_on == 'none' else after}."


def splitting_rule(rules: RuleOptions) -> str:
    if rules.split_on == "none":
        return "There is no splitting."
    aces = "may be hit like any hand" if rules.hit_split_aces else "get one card each"
    again = "may" if rules.resplit_aces and rules.max_hands > 2 else "may not"
    return (
        f"You may split two cards of the same {rules.split_on}, up to {rules.max_hands} hands. "
        f"Split aces {aces}, and {again} be split again."
    )
