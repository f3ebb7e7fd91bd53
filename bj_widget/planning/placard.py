"""The rules that a table's placard gives, and what each is worth."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..analysis.charts.chart import house_edge
from ..core.rules import Rules, changed
from ..text.words import counted
from .cut_card import cut_card_effect, with_cards_for_a_round

OTHER = "something else"  # For rules from Python that no choice describes.
USUAL_TABLE = Rules.preset("vegas", surrender=False)
IF_SILENT = (
    "If it does not say, choose 3 to 2, a dealer who hits soft 17 and peeks, doubling on any two "
    "cards and after a split, no surrender, and no splitting aces again. Or ask the dealer."
)


class Line(NamedTuple):
    """One line of a placard. Each choice has the options that it sets, the commonest first."""

    label: str
    choices: Mapping[str, Mapping[str, object]]

    def said_by(self, rules: Rules) -> str:
        for words, options in self.choices.items():
            with suppress(ValueError):  # This choice cannot go with the other rules.
                if changed(rules, **options) == rules:
                    return words
        return OTHER


def _yes_or_no(label: str, option: str) -> Line:
    return Line(label, {"yes": {option: True}, "no": {option: False}})


PLACARD = (
    Line(
        "Blackjack pays",
        {f"{a} to {b}": {"blackjack_pays": f"{a}:{b}"} for a, b in [(3, 2), (6, 5), (1, 1)]},
    ),
    Line("The shoe holds", {counted(n, "deck"): {"decks": n} for n in (6, 8, 4, 2, 1)}),
    _yes_or_no("Dealer hits soft 17", "hit_soft_17"),
    Line(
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
    Line("Dealer peeks", {"yes": {"peek": True, "hole_card": True}, "no": {"peek": False}}),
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
            other_table = changed(rules, **line.choices[instead])
        except ValueError:  # No table has that rule together with these.
            continue
        points = house_edge(rules) - house_edge(other_table)
        if other_table.decks != rules.decks:  # No other line changes the cut card's effect much.
            other_table = with_cards_for_a_round(other_table, others)
            points += cut_card_effect(rules, others) - cut_card_effect(other_table, others)
        yield RuleCost(line.label, here, instead, points)
