"""The house rules: each option, the presets, and the rules in words."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from ..text.inputs import choice, flag
from ..text.money import dollars
from ..text.reports import literal
from ..text.words import counted, did_you_mean, listed, quoted
from .cards import DECK, INFINITE
from .options import (
    EARLY_SURRENDERS,
    MOST_SEATS,
    READERS,
    double_totals,
    rest_of,
    without_penetration,
)


@dataclass(frozen=True, init=False, repr=False)
class Rules:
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

    def __init__(self, **options: object) -> None:
        for option in OPTIONS:  # On the instance, where they are quicker to read than on the class.
            object.__setattr__(self, option, getattr(self, option))
        for option, given in without_penetration(options).items():
            if option not in OPTIONS:
                close = did_you_mean(option, OPTIONS)
                raise TypeError(f"There is no rule called {quoted(option)}.{close}")
            object.__setattr__(self, option, READERS.get(option, flag)(given, option))
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise ValueError(f"max_bet ({self.max_bet}) is below min_bet ({self.min_bet}).")
        if clash := _clash(self):
            raise ValueError(clash)

    @property
    def penetration(self) -> float:
        """The share of the shoe that is dealt before a shuffle."""
        return rest_of(self.reshuffle_below)

    @property
    def name(self) -> str:
        """The name of the preset that has these rules, whatever its decks, or else "custom"."""
        name, changes = nearest_preset(self)
        return name if set(changes) <= {"decks"} else "custom"

    @property
    def keeps_a_count(self) -> bool:
        """Whether the cards can be counted: the shoe is not shuffled after every round."""
        return shuffling(self) in (Shuffling.AT_THE_CUT_CARD, Shuffling.WHEN_EMPTY)

    @property
    def shoe_size(self) -> int:
        """How many cards a fresh shoe holds. An infinite deck counts as one deck."""
        return real_decks(self.decks) * len(DECK)

    @cached_property
    def cut_card(self) -> int:
        """A round that leaves this many cards, or fewer, is followed by a shuffle.

        It is −1 if there is never a shuffle, and the shoe's size less 1 if there always is.
        """
        share = Fraction(str(self.reshuffle_below))  # Exactly: 0.4 is not a binary fraction.
        return -1 if self.decks == INFINITE else math.ceil(share * self.shoe_size) - 1

    @cached_property
    def _least_bet(self) -> int:
        """In cents. Every round asks, and decimal arithmetic is slow."""
        return int(self.min_bet * 100)

    @cached_property
    def _most_bet(self) -> int | None:
        return None if self.max_bet is None else int(self.max_bet * 100)

    @classmethod
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """The rules of this name, with any changes.

        The names are "classic", "heads-up", "bicycle", "vegas", "european", "atlantic-city" and
        "sutton-barto".
        """
        return PRESETS[choice(name, "preset", PRESETS)].changed(**changes)

    def changed(self, **changes: Any) -> "Rules":
        """These rules with some options changed: `rules.changed(decks=2, peek=True)`."""
        return replace(self, **without_penetration(changes))

    def __hash__(self) -> int:
        # Rules are a cache's key at every decision, and hashing every option would be too slow.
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
        return f"<p><strong>House rules: {self.name}</strong></p><ul>{items}</ul>"


OPTIONS = tuple(option.name for option in fields(Rules))


def _clash(rules: Rules) -> str | None:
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


def read_rules(rules: object, decks: float | str | None = None) -> Rules:
    """Read a `Rules` or a preset's name, or None for classic, with other `decks` if given."""
    if callable(rules) or hasattr(rules, "strategy"):
        raise TypeError(
            "A strategy was given in the place of the rules. Give it by name: strategy=..."
        )
    if not isinstance(rules, Rules):
        rules = PRESETS[choice("classic" if rules is None else rules, "preset", PRESETS)]
    return rules if decks is None else rules.changed(decks=decks)


def stored_rules(rules: Rules) -> dict[str, object]:
    """For a file: the options that differ from the classic rules, whose values are fixed."""
    differing = {o: getattr(rules, o) for o in OPTIONS if getattr(rules, o) != getattr(Rules, o)}
    return {o: v if isinstance(v, int | str) else str(v) for o, v in differing.items()}


def nearest_preset(rules: Rules) -> tuple[str, list[str]]:
    """The preset most like these rules, and the options that differ from it."""
    changes = {
        name: [each for each in OPTIONS if getattr(rules, each) != getattr(preset, each)]
        for name, preset in PRESETS.items()
    }
    return min(changes.items(), key=lambda item: len(item[1]))


@lru_cache(maxsize=64)
def first_round_rules(rules: Rules) -> Rules:
    """A cache's key: every option that cannot change a first round's odds has its default."""
    no_matter = (
        "reshuffle_below min_bet max_bet max_players betting insurance hole_card_first hole_card"
    )
    return with_defaults(rules, no_matter)


def with_defaults(rules: Rules, options: str) -> Rules:
    return replace(rules, **{option: getattr(Rules, option) for option in options.split()})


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


def shuffling(rules: Rules) -> Shuffling:
    if rules.decks == INFINITE:
        return Shuffling.NEVER
    if rules.reshuffle_below == 1:
        return Shuffling.EVERY_ROUND
    return Shuffling.AT_THE_CUT_CARD if rules.reshuffle_below else Shuffling.WHEN_EMPTY


def real_decks(decks: float) -> int:
    """An infinite deck is dealt as one deck, from which no card ever leaves."""
    return 1 if decks == INFINITE else int(decks)


def within_limits(bet: int, rules: Rules) -> int:
    """The nearest bet that the table allows."""
    least, most = rules._least_bet, rules._most_bet
    if most is not None and bet > most:
        return most
    return least if bet < least else bet


# The rules in words.


def felt_lines(rules: Rules) -> list[str]:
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


def sentences(rules: Rules) -> Iterator[str]:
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


def dealer_rule(rules: Rules) -> str:
    return f"The dealer {_dealer_must(rules)}."


def unusual_outcomes(rules: Rules) -> Iterator[str]:
    if rules.twenty_one_wins:
        yield "A hand that reaches 21 wins at once."
    if rules.dealer_wins_ties:
        yield "The dealer wins every tie, two blackjacks included."
    if rules.dealer_blackjack_ties_21:
        yield "Any 21 ties with a dealer blackjack."


def decks_in_words(rules: Rules) -> str:
    return "infinite decks" if rules.decks == INFINITE else counted(int(rules.decks), "deck")


def surrender_rule(rules: Rules) -> str:
    if not rules.surrender:
        return "There is no surrender."
    when = ", except against an ace" if rules.surrender == "early-except-ace" else ""
    early = ", even from a dealer blackjack" if rules.surrender in EARLY_SURRENDERS else ""
    return f"You may surrender as your first decision{when}, and get half the bet back{early}."


def blackjack_pays(rules: Rules) -> str:
    return f"Blackjack pays {rules.blackjack_pays.numerator} to {rules.blackjack_pays.denominator}"


def _dealer_must(rules: Rules) -> str:
    return f"draws to 16 and {'hits soft 17' if rules.hit_soft_17 else 'stands on every 17'}"


def _limits(rules: Rules) -> str:
    least, most = rules._least_bet, rules._most_bet
    return f"{dollars(least)} to {dollars(most)}" if most else f"{dollars(least)} or more"


def _shuffled(rules: Rules) -> str:
    if shuffling(rules) is Shuffling.NEVER:
        return "so every rank is always as likely"
    if shuffling(rules) is Shuffling.EVERY_ROUND:
        return "shuffled after every round"
    if shuffling(rules) is Shuffling.WHEN_EMPTY:
        return "shuffled only when it runs out"
    return f"shuffled after a round that leaves less than {rules.reshuffle_below * 100:g}% of it"


def doubling_rule(rules: Rules) -> str:
    if rules.double_on == "none":
        return "There is no doubling."
    hands = "any two cards"
    if rules.double_on != "any":
        hands = (
            f"two cards totalling {listed(double_totals(rules.double_on), 'or')} (an ace counts 1)"
        )
    after = ", also after a split" if rules.double_after_split else ", but not after a split"
    return f"You may double on {hands}{'' if rules.split_on == 'none' else after}."


def splitting_rule(rules: Rules) -> str:
    if rules.split_on == "none":
        return "There is no splitting."
    aces = "may be hit like any hand" if rules.hit_split_aces else "get one card each"
    again = "may" if rules.resplit_aces and rules.max_hands > 2 else "may not"
    return (
        f"You may split two cards of the same {rules.split_on}, up to {rules.max_hands} hands. "
        f"Split aces {aces}, and {again} be split again."
    )
