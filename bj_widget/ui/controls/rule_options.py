"""A control for every rule, and the house edge that they make."""

import re
from functools import partial
from typing import Any

import ipywidgets

from ...core.options import EARLY_SURRENDERS
from ...core.rules import Rules, changed
from ...game.snapshot import Snapshot
from ...text.markup import paragraph
from .parts import Parts, Text, enable

WHEN_RULES_CHANGE = "A change brings a new shoe, once any round in play has ended."
_SWITCHES = {
    "hit_soft_17": "Dealer hits soft 17",
    "hole_card": "Hole card",
    "hole_card_first": "Hole card dealt first",
    "peek": "Dealer peeks",
    "insurance": "Insurance",
    "double_after_split": "Double after a split",
    "resplit_aces": "Resplit aces",
    "hit_split_aces": "Hit split aces",
    "dealer_wins_ties": "Dealer wins ties",
    "dealer_blackjack_ties_21": "Any 21 ties a dealer blackjack",
    "twenty_one_wins": "21 wins at once",
    "betting": "Betting",
}
_MENUS: dict[str, tuple[str, dict[str, object]]] = {
    "surrender": ("Surrender", {"none": False, "late": True} | {e: e for e in EARLY_SURRENDERS}),
    "split_on": ("Split on", {each: each for each in ("rank", "value", "none")}),
    "max_hands": ("Most hands", {str(hands): hands for hands in range(2, 9)}),
    "max_players": ("Seats", {str(seats): seats for seats in range(1, 9)}),
}
_FIELDS = {
    "blackjack_pays": "Blackjack pays",
    "double_on": "Double on",
    "penetration": "Penetration",
    "min_bet": "Least bet",
    "max_bet": "Most bet",
}

_LABELS = _SWITCHES | _FIELDS | {option: label for option, (label, _) in _MENUS.items()}
# An option as Python names it, such as hole_card or peek=True, and not the plain word peek.
_NAMES = "|".join(name if "_" in name else f"{name}(?==)" for name in _LABELS)
_OPTION = re.compile(rf"\b({_NAMES})\b(?:=(True|False))?")


class RuleControls:
    def __init__(self, parts: Parts, table: Any) -> None:
        self._table = table
        controls: dict[str, ipywidgets.Widget] = {}
        self._controls = controls
        for option, label in _FIELDS.items():
            controls[option] = parts.make(
                ipywidgets.Text, "bj-short", description=label, continuous_update=False
            )
        for option, (label, choices) in _MENUS.items():
            menu = list(choices.items())
            controls[option] = parts.make(ipywidgets.Dropdown, description=label, options=menu)
        for option, label in _SWITCHES.items():
            controls[option] = parts.make(ipywidgets.Checkbox, description=label, indent=False)
        for option, control in controls.items():
            parts.on_edit(control, partial(self._set, option))
        self._edge = Text(parts, lambda _: _edge(table.rules), "bj-edge")
        self.widget = parts.row([self._edge.widget, *controls.values()], "bj-rules")

    def _set(self, option: str, value: object) -> None:
        no_limit = option == "max_bet" and str(value).strip().casefold() in ("", "none")
        try:
            rules = changed(self._table.rules, **{option: None if no_limit else value})
        except ValueError as refusal:
            raise ValueError(_OPTION.sub(_as_labelled, str(refusal))) from None
        self._table.rules = rules

    def refresh(self, snapshot: Snapshot) -> None:
        for option, control in self._controls.items():
            control.value = _shown(self._table.rules, option)
            enable(control, None, WHEN_RULES_CHANGE)
        self._edge.refresh(snapshot)


def _as_labelled(option: re.Match[str]) -> str:
    setting = {"True": " on", "False": " off", None: ""}[option[2]]
    return f"“{_LABELS[option[1]]}”{setting}"


def _shown(rules: Rules, option: str) -> object:
    value = getattr(rules, option)
    if option == "blackjack_pays":
        return f"{value.numerator}:{value.denominator}"
    if option == "penetration":
        return f"{100 * value:g}%"
    return str(value or "none") if option in _FIELDS else value


def _edge(rules: Rules) -> str:
    from ...analysis.charts.chart import house_edge  # It needs NumPy, which a first table does not.

    edge = f"{house_edge(rules):.2%}".replace("-", "−")
    return paragraph(f"House edge {edge}, with basic strategy from a fresh shoe.", "status")
