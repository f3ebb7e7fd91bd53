"""The fold-away controls for who sits at the table, and for its rules."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from ipywidgets import Checkbox, Dropdown, IntText, Text, Widget

from ..core.cards import INFINITE
from ..core.options import EARLY_SURRENDERS, MOST_DECKS
from ..core.rules import PRESETS, Rules, nearest_preset
from ..game.snapshot import Snapshot
from ..text.reports import paragraph
from .controls import Command, Controls, enable

_DECKS = [*((str(n), n) for n in range(1, MOST_DECKS + 1)), ("infinite", INFINITE)]
_WHEN_RULES_CHANGE = "A change brings a new shoe, once any round in play has ended."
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


def options(table: Any, controls: Controls) -> tuple[Widget, Widget]:
    """The Options button and its panel. `table` is the `BlackjackTable`, whose traits they set."""

    def setting(name: str, widget: Widget) -> Widget:
        return controls.bind(widget, partial(getattr, table, name), partial(setattr, table, name))

    def unfold_rules(_: bool) -> None:
        if panel.children[-1] is watch:  # They are made when they are first asked for.
            panel.children += (
                _every_rule(table, controls, lambda _: toggle.value and every_rule.value),
            )

    def start_watching() -> None:
        toggle.value = False
        table.autoplay()
        table._come_into_view()

    toggle = controls.toggle("Options")
    every_rule = controls.toggle("Every rule", on_press=unfold_rules)
    speed = controls.make(IntText, "bj-speed", description="Speed (ms a card)", step=50)
    decks = controls.make(Dropdown, description="Decks", options=_DECKS)
    enable(decks, None, _WHEN_RULES_CHANGE)
    settings = [setting("speed", speed), setting("decks", decks), _presets(table, controls)]
    watch = controls.button("watch", "Watch basic strategy play", start_watching)
    groups = [*_seating(table, controls, toggle), controls.row([*settings, every_rule]), watch]
    panel = controls.row(groups, "bj-options", "bj-masked")
    controls.show_if(panel, lambda _: toggle.value)
    return toggle, panel


def _seating(table: Any, controls: Controls, unfolded: Widget) -> list[Widget]:
    """A row for joining the table, and one for leaving it."""

    def seat(player: object) -> None:
        table.join(player)
        name.value = ""

    def seat_a_bot() -> None:
        from ..analysis.basic import Bot  # It needs NumPy, which a first table does not.

        taken = {player.name.casefold() for player in table.game.players}
        spare = next(each for n in count(1) if (each := f"Bot {n}").casefold() not in taken)
        seat(Bot(name.value.strip() or spare))

    def button(label: str, command: Command, tooltip: str, what: str) -> Widget:
        def why_not(snapshot: Snapshot) -> str | None:
            if not unfolded.value:  # While hidden, a changing tooltip would waste comm messages.
                return None
            is_empty = label == "Leave" and not snapshot.seats
            return "Nobody is seated." if is_empty else snapshot.why_not_now(what)

        key = label.lower().replace(" ", "-")
        return controls.button(key, label, command, tooltip=tooltip, why_not=why_not)

    def list_the_players(snapshot: Snapshot) -> None:
        if (names := tuple(each.name for each in snapshot.seats)) != leaver.options:
            leaver.options = names
            leaver.value = names[-1] if names else None

    name = controls.make(Text, description="Name", continuous_update=False)
    controls.on_input(name)
    join = button("Join", lambda: seat(name.value), "Seat a player with this name.", "Players join")
    bot = button("Add bot", seat_a_bot, "Seat a bot with basic strategy.", "Bots join")
    leaver = controls.make(Dropdown, description="Player")
    controls.on_refresh(list_the_players)
    leave = button(
        "Leave", lambda: table.leave(leaver.value), "Give up this seat.", "Players leave"
    )
    return [controls.row([name, join, bot], "bj-form"), controls.row([leaver, leave])]


def _presets(table: Any, controls: Controls) -> Widget:
    choices = dict(PRESETS)

    def read() -> object:
        if table.rules.name == "custom":  # So that trying a preset does not lose a teacher's rules.
            choices["custom"] = table.rules
            menu.options = list(choices)
        return table.rules.name

    def write(name: str) -> None:
        """If the number of decks was changed by hand, the new preset keeps it."""
        now, new = table.rules, choices[name]
        was_changed = now.decks != PRESETS[nearest_preset(now)[0]].decks
        table.rules = new.changed(decks=now.decks) if was_changed and name in PRESETS else new

    menu = controls.make(Dropdown, description="Rules", options=list(choices))
    enable(menu, None, _WHEN_RULES_CHANGE)
    return controls.bind(menu, read, write)


def _every_rule(table: Any, controls: Controls, is_shown: Callable[[Snapshot], bool]) -> Widget:
    widgets = {}
    for option, label in _FIELDS.items():
        widgets[option] = controls.make(
            Text, "bj-short", description=label, continuous_update=False
        )
    for option, (label, choices) in _MENUS.items():
        widgets[option] = controls.make(Dropdown, description=label, options=list(choices.items()))
    for option, label in _SWITCHES.items():
        widgets[option] = controls.make(Checkbox, description=label, indent=False)
    for option, widget in widgets.items():
        controls.bind(widget, partial(_read, table, option), partial(_write, table, option))
        enable(widget, None, _WHEN_RULES_CHANGE)
    edge = controls.html(lambda now: _edge(table.rules) if is_shown(now) else "", "bj-edge")
    row = controls.row([edge, *widgets.values()], "bj-rules")
    controls.show_if(row, is_shown)
    return row


def _write(table: Any, option: str, value: object) -> None:
    no_limit = option == "max_bet" and str(value).strip().casefold() in ("", "none")
    try:
        rules = table.rules.changed(**{option: None if no_limit else value})
    except ValueError as refusal:
        raise ValueError(_OPTION.sub(_as_labelled, str(refusal))) from None
    table.rules = rules


def _as_labelled(option: re.Match[str]) -> str:
    setting = {"True": " on", "False": " off", None: ""}[option[2]]
    return f"“{_LABELS[option[1]]}”{setting}"


def _read(table: Any, option: str) -> object:
    value = getattr(table.rules, option)
    if option == "blackjack_pays":
        return f"{value.numerator}:{value.denominator}"
    if option == "penetration":
        return f"{100 * value:g}%"
    return str(value or "none") if option in _FIELDS else value


def _edge(rules: Rules) -> str:
    from ..analysis.chart import house_edge  # It needs NumPy, which a first table does not.

    edge = f"{house_edge(rules):.2%}".replace("-", "−")
    return paragraph(f"House edge {edge}, with basic strategy from a fresh shoe.", "status")
