"""The fold-away controls for who sits at the table, and how it plays."""

from dataclasses import replace
from itertools import count

import ipywidgets
import traitlets

from ..engine.game import Game
from ..engine.rules import MOST_DECKS, PRESETS, rules_name
from ..teaching.bots import Bot
from .parts import Parts, offer, set_class


class Options:
    def __init__(self, parts: Parts, game: Game, settings: traitlets.HasTraits) -> None:
        self._game = game
        self._choices = dict(PRESETS)
        self.toggle = parts.make(ipywidgets.ToggleButton, description="Options")
        self.toggle.observe(lambda _: self._fold(), "value")

        self._name = parts.make(ipywidgets.Text, description="Name", continuous_update=False)
        self._join = parts.button("join", "Join", self._seat_player)
        self._add_bot = parts.button("add-bot", "Add bot", self._seat_bot)
        self._leaver = parts.make(ipywidgets.Dropdown, description="Player")
        self._leave = parts.button("leave", "Leave", lambda: game.leave(self._leaver.value))

        speed = parts.make(ipywidgets.IntText, "bj-speed", description="Speed (ms a card)", step=50)
        decks = range(1, MOST_DECKS + 1)
        self._decks = parts.make(ipywidgets.Dropdown, description="Decks", options=decks)
        self._preset = parts.make(ipywidgets.Dropdown, description="Rules", options=list(PRESETS))
        self._values = [
            parts.trait(speed, settings, "speed"),
            parts.setting(self._decks, lambda: game.rules.decks, self._set_decks),
            parts.setting(self._preset, lambda: rules_name(game.rules), self._set_preset),
        ]
        joining = parts.row([self._name, self._join, self._add_bot], "bj-form")
        leaving = parts.row([self._leaver, self._leave])
        groups = [joining, leaving, parts.row([speed, self._decks, self._preset])]
        self.widget = parts.row(groups, "bj-options", "bj-masked", "bj-closed")

    def _fold(self) -> None:
        self._offer()
        set_class(self.widget, "bj-closed", not self.toggle.value)

    def _seat_player(self) -> None:
        self._game.join(self._name.value)
        self._name.value = ""

    def _seat_bot(self) -> None:
        taken = {player.name.casefold() for player in self._game.players}
        spare = next(name for n in count(1) if (name := f"Bot {n}").casefold() not in taken)
        self._game.join(Bot(self._name.value.strip() or spare))
        self._name.value = ""

    def _set_decks(self, decks: int) -> None:
        self._game.rules = replace(self._game.rules, decks=decks)

    def _set_preset(self, name: str) -> None:
        self._game.rules = self._choices[name]

    def refresh(self) -> None:
        game = self._game
        if rules_name(game.rules) == "custom":
            # Kept, so that trying a preset does not lose a teacher's own rules.
            self._choices["custom"] = game.rules
            self._preset.options = list(self._choices)
        for show in self._values:
            show()
        names = tuple(player.name for player in game.players)
        if names != self._leaver.options:
            self._leaver.options = names
            self._leaver.value = names[-1] if names else None
        self._offer()

    def _offer(self) -> None:
        # The reasons change with every move, and each would be a message that nobody sees.
        if not self.toggle.value:
            return
        game = self._game
        offer(self._join, game._why_not_now("Players join"), "Seat a player with this name.")
        offer(self._add_bot, game._why_not_now("Bots join"), "Seat a bot with basic strategy.")
        nobody = None if game.players else "Nobody is seated."
        offer(self._leave, game._why_not_now("Players leave") or nobody, "Give up this seat.")
        busy = game._why_not_now("The rules and decks change")
        for menu in (self._decks, self._preset):
            offer(menu, busy, "A change brings a new shoe.")
