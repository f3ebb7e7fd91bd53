"""Resuming a saved table, and applying any constructor arguments that have changed since."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.rules import stored_rules
from ..game.host import Host, Move
from ..game.replay import Replay
from ..game.saved import SavedGame
from ..game.table import Table
from ..teaching.coach import Coach


class Autosave:
    """A saved setting overrides the one in `settings`, unless that argument has changed since."""

    def __init__(
        self,
        path: Path,
        host: Host,
        replay: Replay,
        coach: Coach,
        seed: int | None,
        settings: dict[str, Any],
    ) -> None:
        self._host, self._coach, self._asked_for = host, coach, host.table
        self._call: dict[str, Any] = settings | {
            "rules": stored_rules(replace(host.table.rules, decks=6)),
            "decks": str(host.table.rules.decks),
            "players": [[seat.name, seat.bot is not None] for seat in host.table.seats],
            "cash": host.table.first_cash,
        }
        self.file = SavedGame(path, host, replay, seed)
        self.load()
        saved, earlier = self.file.notes.get("settings", {}), self._earlier_call
        self.settings = settings | {
            name: value for name, value in saved.items() if earlier.get(name) == settings.get(name)
        }
        self._has_news = False
        host.listen(self._hear)
        coach.on_mistake = lambda row: self.file.mistakes.append(row)

    def load(self) -> None:
        self.file.load()
        self._earlier_call = self._call | self.file.notes.get("call", {})
        self._coach.recall(self.file.notes.get("scores", []), self.file.mistakes)

    def follow_the_call(self) -> None:
        """Between rounds, apply the constructor arguments that differ from the saved ones."""
        earlier, host, asked_for = self._earlier_call, self._host, self._asked_for
        if earlier == self._call or host.table.in_round:
            return
        self._earlier_call, self._has_news = self._call, True
        host.table.first_cash = asked_for.first_cash
        for name, is_a_bot in earlier["players"]:
            if [name, is_a_bot] not in self._call["players"] and self._is_seated(name):
                host.move(Table.leave, name)
        if earlier["rules"] != self._call["rules"]:
            host.move(Table.change_rules, asked_for.rules)
        elif earlier["decks"] != self._call["decks"]:
            host.move(Table.change_rules, replace(host.table.rules, decks=asked_for.rules.decks))
        for seat, player in zip(asked_for.seats, self._call["players"], strict=True):
            if player not in earlier["players"] and not self._is_seated(seat.name):
                host.move(Table.join, seat)

    def save(self, settings: dict[str, Any]) -> None:
        """Write the file only if a move was made or a setting changed."""
        if self._has_news or settings != self.settings:
            self._has_news, self.settings = False, settings
            scores = self._coach.scores()
            self.file.notes = {"call": self._earlier_call, "settings": settings, "scores": scores}
            self.file.save()

    def _is_seated(self, name: str) -> bool:
        return any(seat.name == name for seat in self._host.table.seats)

    def _hear(self, move: Move) -> None:
        self._has_news = True
        self.file.hear(move)
