"""A visit to a casino: the game as it is really dealt, and the player's cash and time."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..analysis.basic import read_or_basic
from ..analysis.chart import house_edge
from ..analysis.hand_arrays import Floats
from ..analysis.index_plays import effects_of_removal
from ..core.cards import RANKS
from ..core.counting import Count
from ..core.rules import Rules, stored_rules
from ..game.seats import check_can_start, read_cash
from ..text.files import DAMAGED, start_of, write_whole
from ..text.inputs import whole_number
from ..text.money import dollars, exact_number, to_cents, to_dollars
from ..text.words import counted, quoted
from .lineup import Seats, read_lineup
from .numpy_loop import ManyTables
from .shoes import Lanes

# The house edge of a game that is dealt to a cut card.
#
# Small cards make long rounds, which bring the cut card sooner. So on average a round starts from a
# shoe that is a little short of tens, and the game costs more than its first round does.
#
# Results are too noisy to show that quickly. Instead, each shoe is valued before every deal, by the
# effects of removal of the cards that have gone.

_LANES, _ROUNDS = 2048, 256
_CARDS_IN_A_HAND = 2.7  # On average.
_CARDS_KEPT_FOR_A_HAND = 3.2  # Enough for nearly every round.


def with_cards_for_a_round(rules: Rules, others: int) -> Rules:
    """These rules, with an earlier shuffle if the shoe would often run out in mid-round."""
    needed = round(_CARDS_KEPT_FOR_A_HAND * (others + 2))
    if not rules.keeps_a_count or rules.cut_card + 1 >= needed:
        return rules
    return rules.changed(reshuffle_below=round(needed / rules.shoe_size, 2))


@lru_cache(maxsize=64)
def cut_card_effect(rules: Rules, others: int) -> float:
    """What to add to `house_edge`, for basic strategy beside so many other players."""
    if not rules.keeps_a_count:
        return 0
    seats = Seats(read_lineup(read_or_basic(None), rules, others))
    shoes = _ValuedShoes(seats)
    tables, lanes, total = ManyTables(seats, shoes), np.arange(_LANES), 0.0
    cards_in_a_round = _CARDS_IN_A_HAND * (others + 2)
    for _ in range(_ROUNDS):
        before = shoes.values()
        rounds_to_come = np.maximum((shoes.left - rules.cut_card) / cards_in_a_round - 0.5, 0)
        tables.play_round(lanes)
        # A round changes a shoe's value by 0 on average, and the change lasts until the shuffle.
        # So it is a control variate: subtracting it keeps the mean, and removes most of the noise.
        total += (before - (shoes.values_after_round - before) * rounds_to_come).mean()
    return float(-total / _ROUNDS)


class _ValuedShoes(Lanes):
    """Keeps a count whose tags are the effects of removal."""

    def __init__(self, seats: Seats) -> None:
        super().__init__(_LANES, seats.mine, np.random.default_rng(0))
        # Splits and the number of decks hardly change these, once they are scaled to the shoe.
        rules = seats.lineup.rules.changed(split_on="none", decks=6)
        effects = effects_of_removal(rules)
        tags = np.array([effects.get(rank, effects["10"]) for rank in RANKS])
        self._counts, self._cards_less_one = np.True_, rules.shoe_size - 1
        self.tags, self.count = tags - tags.mean(), self.count * 0.0

    def values(self) -> Floats:
        """How much more each shoe is worth to the player than a fresh one."""
        values: Floats = self.count * self._cards_less_one / np.maximum(self.left, 1)
        return values

    def end_round(self) -> None:
        self.values_after_round = self.values()
        super().end_round()


# The rules that a table's placard gives, and what each is worth.

OTHER = "something else"  # For rules from Python that no choice describes.
USUAL_TABLE = Rules.preset("vegas", surrender=False)
IF_SILENT = (
    "If it does not say, choose 3 to 2, a dealer who hits soft 17 and peeks, doubling on any two "
    "cards and after a split, no surrender, and no splitting aces again. Or ask the dealer."
)


class PlacardLine(NamedTuple):
    """One line of a placard. Each choice has the options that it sets, the commonest first."""

    label: str
    choices: Mapping[str, Mapping[str, object]]

    def said_by(self, rules: Rules) -> str:
        for words, options in self.choices.items():
            with suppress(ValueError):  # This choice cannot go with the other rules.
                if rules.changed(**options) == rules:
                    return words
        return OTHER


def _yes_or_no(label: str, option: str) -> PlacardLine:
    return PlacardLine(label, {"yes": {option: True}, "no": {option: False}})


PLACARD = (
    PlacardLine(
        "Blackjack pays",
        {f"{a} to {b}": {"blackjack_pays": f"{a}:{b}"} for a, b in [(3, 2), (6, 5), (1, 1)]},
    ),
    PlacardLine("The shoe holds", {counted(n, "deck"): {"decks": n} for n in (6, 8, 4, 2, 1)}),
    _yes_or_no("Dealer hits soft 17", "hit_soft_17"),
    PlacardLine(
        "Double on",
        {
            "any two cards": {"double_on": "any"},
            "10 or 11": {"double_on": "10-11"},
            "9, 10 or 11": {"double_on": "9-11"},
        },
    ),
    _yes_or_no("Double after a split", "double_after_split"),
    _yes_or_no("Surrender", "surrender"),
    _yes_or_no("Split aces again", "resplit_aces"),
    PlacardLine("Dealer peeks", {"yes": {"peek": True, "hole_card": True}, "no": {"peek": False}}),
)


class RuleCost(NamedTuple):
    label: str
    here: str
    instead: str
    points: float  # How much higher the house edge is here than it would be instead.


def rule_costs(rules: Rules, others: int) -> Iterator[RuleCost]:
    for line in PLACARD:
        here = line.said_by(rules)
        instead = next(words for words in line.choices if words != here)
        try:
            other_table = rules.changed(**line.choices[instead])
        except ValueError:  # No table has that rule together with these.
            continue
        points = house_edge(rules) - house_edge(other_table)
        if other_table.decks != rules.decks:  # No other line changes the cut card's effect much.
            other_table = with_cards_for_a_round(other_table, others)
            points += cut_card_effect(rules, others) - cut_card_effect(other_table, others)
        yield RuleCost(line.label, here, instead, points)


# Rounds an hour with 0 to 6 other players, from Kilby, Fox and Lucas, Casino Operations Management.
USUAL_PACE = (209, 139, 105, 84, 70, 60, 52)
PACE_SOURCE = "Casino Operations Management, by Kilby and others"
MOST_HOURS, MOST_SPREAD = 10_000, 100


@dataclass(frozen=True)
class Visit:
    rules: Rules  # Their smallest bet is the betting unit.
    penetration: float  # As it was given. The rules have less, if the shoe would run out.
    cash: int  # In cents.
    hours: float
    others: int
    chosen_pace: int | None  # In rounds an hour.
    spread: int  # The largest bet, in units. It is 1 for a player who does not count.
    count: Count

    @property
    def game(self) -> Rules:
        """The rules without their limits on bets, so that every minimum shares one cache key."""
        return self.rules.changed(min_bet=Rules.min_bet, max_bet=None)

    @property
    def unit(self) -> int:
        return self.rules._least_bet

    @property
    def pace(self) -> int:
        return self.chosen_pace or USUAL_PACE[self.others]

    @property
    def rounds(self) -> int:
        return max(round(self.hours * self.pace), 1)


def read_visit(
    rules: Rules,
    *,
    cash: object,
    min_bet: object,
    hours: object,
    rounds_per_hour: object,
    spread: object,
    count: Count | str,
    others: object,
) -> Visit:
    if (unit := to_cents(min_bet, "The minimum bet")) <= 0:
        raise ValueError(f"The minimum bet must be more than $0, not {quoted(min_bet)}.")
    spread = 1 if spread is None else whole_number(spread, "The spread", 1, MOST_SPREAD)
    if (limit := rules._most_bet) and spread * unit > limit:
        raise ValueError(
            f"Your largest bet would be {dollars(spread * unit)}, and this table's limit is "
            f"{dollars(limit)}. Choose a smaller minimum or spread."
        )
    rules = rules.changed(min_bet=to_dollars(unit), betting=True)
    check_can_start(cents := read_cash(cash), rules)
    if not 0 < (length := exact_number(hours, "The number of hours")) <= MOST_HOURS:
        raise ValueError(
            f"Give more than 0 hours, and {MOST_HOURS:,} at most, not {quoted(hours)}."
        )
    most_others = min(rules.max_players, len(USUAL_PACE)) - 1
    others = whole_number(others, "The number of other players", 0, most_others)
    pace = None
    if rounds_per_hour is not None:
        pace = whole_number(rounds_per_hour, "The number of rounds an hour", 1, 1000)
    dealt = with_cards_for_a_round(rules, others)
    return Visit(dealt, rules.penetration, cents, float(length), others, pace, spread, Count(count))


# The plan that a learner last made, kept for the planner and for daily practice.

PLAN_FILE = "blackjack-plan.json"
_VERSION, _LARGEST = 1, 100_000  # Bytes.


class SavedPlan(NamedTuple):
    opening: dict[str, str]  # The form as the call's arguments filled it in, and their `rules`.
    form: dict[str, str]  # As it was typed.
    rules: Rules
    plays: str  # A counter's index plays, as text. Empty for one who does not count.

    @classmethod
    def read(cls, path: Path) -> "SavedPlan | None":
        if not path.exists():
            return None
        content = start_of(path, _LARGEST)
        with suppress(*DAMAGED):
            stored = json.loads(content)
            if stored["bj_plan"] == _VERSION:
                opening, form = (
                    {name: str(typed) for name, typed in stored[part].items()}
                    for part in ("opening", "form")
                )
                return cls(opening, form, Rules(**stored["rules"]), str(stored["plays"]))
        raise ValueError(
            f"{path} is not a plan that this version can read. To start afresh, move or delete it."
        )

    def write(self, path: Path) -> None:
        stored = {"bj_plan": _VERSION, **self._asdict(), "rules": stored_rules(self.rules)}
        write_whole(path, json.dumps(stored, indent=1) + "\n")
