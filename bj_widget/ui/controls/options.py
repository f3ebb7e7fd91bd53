"""The fold-away controls for who sits at the table, and how it plays."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import ipywidgets

from ...core.options import INFINITE, MOST_DECKS
from ...core.rules import PRESETS, nearest_preset, rules_name
from ...game.refusals import why_not_now
from ...game.snapshot import Snapshot
from .parts import Parts, enable, set_class
from .rule_options import WHEN_RULES_CHANGE, RuleControls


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
        from ...simulation.bot import Bot  # It needs NumPy, which a first table does not.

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
        self._snapshot, name = snapshot, rules_name(rules := self._table.rules)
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
        # The reasons change with every move, and each would be a message that nobody sees.
        if not self.toggle.value or (snapshot := self._snapshot) is None:
            return
        enable(self._join, why_not_now(snapshot, "Players join"), "Seat a player with this name.")
        enable(self._add_bot, why_not_now(snapshot, "Bots join"), "Seat a bot with basic strategy.")
        nobody = None if snapshot.seats else "Nobody is seated."
        enable(self._leave, why_not_now(snapshot, "Players leave") or nobody, "Give up this seat.")
        for menu in (self._decks, self._preset):
            enable(menu, None, WHEN_RULES_CHANGE)
        if self._rules and self._every_rule.value:
            self._rules.refresh(snapshot)
