"""The fold-away controls for who sits at the table, and for its rules."""

import re
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import ipywidgets

from ..core.cards import INFINITE
from ..core.options import EARLY_SURRENDERS, MOST_DECKS
from ..core.rules import PRESETS, Rules, nearest_preset
from ..game.snapshot import Snapshot
from ..text.reports import paragraph
from .controls import HtmlPanel, Parts, enable, set_class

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
        self._edge = HtmlPanel(parts, lambda _: _edge(table.rules), "bj-edge")
        self.widget = parts.row([self._edge.widget, *controls.values()], "bj-rules")

    def _set(self, option: str, value: object) -> None:
        no_limit = option == "max_bet" and str(value).strip().casefold() in ("", "none")
        try:
            rules = self._table.rules.changed(**{option: None if no_limit else value})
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
    from ..analysis.chart import house_edge  # It needs NumPy, which a first table does not.

    edge = f"{house_edge(rules):.2%}".replace("-", "−")
    return paragraph(f"House edge {edge}, with basic strategy from a fresh shoe.", "status")


class Options:
    def __init__(self, parts: Parts, table: Any) -> None:
        """`table` is the `BlackjackTable`, whose traits these set."""
        self._parts, self._table = parts, table
        self._snapshot: Snapshot | None = None
        self._choices = dict(PRESETS)
        self.toggle = parts.make(ipywidgets.ToggleButton, description="Options")
        self.toggle.observe(lambda _: self._fold(), "value")

        self._name = parts.make(ipywidgets.Text, description="Name", continuous_update=False)
        parts.on_input(self._name)
        self._join = parts.button("join", "Join", self._seat_player)
        self._add_bot = parts.button("add-bot", "Add bot", self._seat_bot)
        self._leaver = parts.make(ipywidgets.Dropdown, description="Player")
        self._leave = parts.button("leave", "Leave", lambda: table.leave(self._leaver.value))

        self._speed = speed = parts.make(
            ipywidgets.IntText, "bj-speed", description="Speed (ms a card)", step=50
        )
        decks = [*((str(n), n) for n in range(1, MOST_DECKS + 1)), ("infinite", INFINITE)]
        self._decks = parts.make(ipywidgets.Dropdown, description="Decks", options=decks)
        self._preset = parts.make(ipywidgets.Dropdown, description="Rules", options=list(PRESETS))
        parts.on_edit(speed, partial(setattr, table, "speed"))
        parts.on_edit(self._decks, partial(setattr, table, "decks"))
        parts.on_edit(self._preset, self._set_preset)
        joining = parts.row([self._name, self._join, self._add_bot], "bj-form")
        leaving = parts.row([self._leaver, self._leave])
        self._every_rule = parts.make(ipywidgets.ToggleButton, description="Every rule")
        parts.on_edit(self._every_rule, self._fold_rules)
        self._rules: RuleControls | None = None  # Made when they are first asked for.
        watch = parts.button("watch", "Watch basic strategy play", self._watch)
        settings = parts.row([speed, self._decks, self._preset, self._every_rule])
        groups = [joining, leaving, settings, watch]
        self.widget = parts.row(groups, "bj-options", "bj-masked", "bj-closed")

    def _fold(self) -> None:
        if self._snapshot:
            self._parts.refresh([self], self._snapshot, replaying=self._parts.replaying)
        set_class(self.widget, "bj-closed", not self.toggle.value)

    def _fold_rules(self, shown: bool) -> None:
        if self._rules is None:
            self._rules = RuleControls(self._parts, self._table)
            self.widget.children += (self._rules.widget,)
        set_class(self._rules.widget, "bj-closed", not shown)

    def _seat_player(self) -> None:
        self._table.join(self._name.value)
        self._name.value = ""

    def _seat_bot(self) -> None:
        from ..analysis.basic import Bot  # It needs NumPy, which a first table does not.

        taken = {player.name.casefold() for player in self._table.game.players}
        spare = next(name for n in count(1) if (name := f"Bot {n}").casefold() not in taken)
        self._table.join(Bot(self._name.value.strip() or spare))
        self._name.value = ""

    def _watch(self) -> None:
        self.toggle.value = False
        self._table.autoplay()
        self._table._come_into_view()

    def _set_preset(self, name: str) -> None:
        """A number of decks that was chosen outlasts the preset that it was chosen under."""
        now, new = self._table.rules, self._choices[name]
        chosen = now.decks != PRESETS[nearest_preset(now)[0]].decks
        self._table.rules = replace(new, decks=now.decks) if chosen and name in PRESETS else new

    def refresh(self, snapshot: Snapshot) -> None:
        self._snapshot, name = snapshot, (rules := self._table.rules).name
        if name == "custom":
            # Kept, so that trying a preset does not lose a teacher's own rules.
            self._choices["custom"] = rules
            self._preset.options = list(self._choices)
        self._speed.value = self._table.speed
        self._decks.value, self._preset.value = rules.decks, name
        names = tuple(seat.name for seat in snapshot.seats)
        if names != self._leaver.options:
            self._leaver.options = names
            self._leaver.value = names[-1] if names else None
        self._enable()

    def _enable(self) -> None:
        # While it is folded, updating the tooltips would only send needless messages.
        if not self.toggle.value or (snapshot := self._snapshot) is None:
            return
        enable(self._join, snapshot.why_not_now("Players join"), "Seat a player with this name.")
        enable(self._add_bot, snapshot.why_not_now("Bots join"), "Seat a bot with basic strategy.")
        nobody = None if snapshot.seats else "Nobody is seated."
        enable(self._leave, snapshot.why_not_now("Players leave") or nobody, "Give up this seat.")
        for menu in (self._decks, self._preset):
            enable(menu, None, WHEN_RULES_CHANGE)
        if self._rules and self._every_rule.value:
            self._rules.refresh(snapshot)
