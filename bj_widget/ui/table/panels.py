"""The controls of a table, put together from its panels."""

import sys
from functools import partial
from typing import Any, TypeAlias

import ipywidgets

from ...core.moves import Phase
from ...game.refusals import why_not_deal
from ...game.snapshot import Snapshot
from ...game.table import Table
from ...teaching.scenario import Scenario
from ...text.markup import paragraph
from ..controls.advice import AdvicePanel, ReviewPanel
from ..controls.bets import BetBoxes
from ..controls.move_buttons import MoveButtons, reasons
from ..controls.options import Options
from ..controls.parts import REPLAYING, Panel, Text, enable, problem_line, set_class
from ..controls.plain import JUPYTER_ONLY

TableWidget: TypeAlias = Any  # A `BlackjackTable`, which imports this file.
_SWITCHES = {
    "coach": ("Coach", "Have each decision graded."),
    "show_count": ("Count", "Show the count on the felt."),
}


class Tray:
    """The first button, and under the moves whatever is needed now: bets, notes or a way back."""

    def __init__(self, table: TableWidget, scenario: Scenario | None) -> None:
        self._parts = parts = table._publisher.parts
        choose_bet = partial(table._host.move, Table.choose_bet)
        self._bets = None if scenario else BetBoxes(parts, choose_bet)
        self._note = Text(parts, self._words, "bj-note")
        if scenario:
            self.button = parts.button("deal", "Try again", scenario.try_again, "bj-move")
            enable(self.button, None, "Deal the same cards again.")
        else:
            self.button = parts.move_button("deal", "Deal", partial(self._deal, table))
        # It is not held back while cards are in the air, which is nearly all of autoplay.
        self.pause = parts.make(ipywidgets.Button, "bj-pause", description="Pause")
        self.pause.on_click(lambda _: parts.answer(table.pause))
        to_now = parts.button("now", "Back to now", partial(table.step_forward, sys.maxsize))
        self._returning = parts.row([to_now])
        layers = [self._note.widget, self._returning, *([self._bets.widget] if self._bets else [])]
        self.widget = parts.make(ipywidgets.Box, "bj-tray", "bj-masked", children=layers)

    def _deal(self, table: TableWidget) -> None:
        table.deal(self._bets.typed() if self._bets else None)

    def _words(self, snapshot: Snapshot) -> str:
        if self._parts.replaying:
            words = REPLAYING
        elif snapshot.phase is Phase.OVER and self._bets:
            words = "The game is over. Press New game to play again."
        else:
            words = "" if self._parts.autoplaying else reasons(snapshot)
        return paragraph("" if words == self._parts.problem else words)

    def refresh(self, snapshot: Snapshot) -> None:
        self._note.refresh(snapshot)
        set_class(self._returning, "bj-closed", not self._parts.replaying)
        set_class(self.pause, "bj-closed", not self._parts.autoplaying)
        if self._bets:
            self.button.description = snapshot.stakes.next_round if snapshot.dealer else "Deal"
            set_class(self.button, "bj-two-labels", snapshot.stakes.next_round != "Deal")
            why_not = "This round is not over." if snapshot.in_round else why_not_deal(snapshot)
            self._parts.enable_move(self.button, why_not, "Start the next round.")
            self._bets.refresh(snapshot)


class GraphPanel:
    """A graph behind a button. It is made at the first press, and rests while it is folded."""

    def __init__(self, table: TableWidget) -> None:
        self._table, parts = table, table._publisher.parts
        self.toggle = parts.make(
            ipywidgets.ToggleButton,
            JUPYTER_ONLY,
            description="Graph",
            tooltip="See the game so far.",
        )
        parts.on_edit(self.toggle, self._fold)
        self.widget = parts.make(ipywidgets.Box, "bj-graphs", "bj-closed", JUPYTER_ONLY)

    def _fold(self, shown: bool) -> None:
        if not self.widget.children:
            self.widget.children = [self._table._new_graph("cash")]
            self._table._publisher.parts.adopt(*self.widget.children)
        (self._table._graphs.append if shown else self._table._graphs.remove)(*self.widget.children)
        set_class(self.widget, "bj-closed", not shown)

    def refresh(self, snapshot: Snapshot) -> None:
        """The table brings it up to date once the cards have landed."""


class Footer:
    """The replay buttons, the score, a switch for each on-or-off setting, and New game."""

    def __init__(
        self, table: TableWidget, score: Text, toggles: list[ipywidgets.Widget], can_restart: bool
    ) -> None:
        self._table, parts = table, table._publisher.parts
        self._back = parts.button("step-back", "Step back", table.step_back, "bj-repeats")
        self._forward = parts.button(
            "step-forward", "Step forward", table.step_forward, "bj-repeats"
        )
        self._switches = {
            name: parts.make(ipywidgets.ToggleButton, description=label, tooltip=tooltip)
            for name, (label, tooltip) in _SWITCHES.items()
        }
        for name, switch in self._switches.items():
            parts.on_edit(switch, partial(setattr, table, name))
        self._new_game = parts.button("new-game", "New game", table.new_game)
        set_class(self._new_game, "bj-closed", not can_restart)
        first = [self._back, self._forward, score.widget, *self._switches.values()]
        self.widget = parts.row([*first, *toggles, self._new_game], "bj-footer")

    def refresh(self, snapshot: Snapshot) -> None:
        replay = self._table._replay
        enable(self._back, replay.why_not_back(), "See the round one event earlier.")
        enable(self._forward, replay.why_not_forward(), "See the round one event later.")
        in_round = "A new game starts only between rounds." if snapshot.in_round else None
        enable(self._new_game, in_round, "Start again, with a new shoe and the starting cash.")
        for name, switch in self._switches.items():
            switch.value = getattr(self._table, name)


def table_controls(table: TableWidget, scenario: Scenario | None) -> list[Panel]:
    """The panels, from top to bottom. A scenario has no bets to make, no graph and no options."""
    parts, autosave = table._publisher.parts, table._autosave
    advice, tray = AdvicePanel(parts, table.game, table._coach), Tray(table, scenario)
    folded: list[ReviewPanel | GraphPanel | Options] = [ReviewPanel(parts, table._coach)]
    if not scenario:
        folded += [GraphPanel(table), Options(parts, table)]
    unsaved = (
        [Text(parts, lambda _: paragraph(autosave.file.trouble), "bj-problem")] if autosave else []
    )
    return [
        MoveButtons(parts, table.game, [tray.button], [advice.button, tray.pause]),
        problem_line(parts),
        advice,
        tray,
        *unsaved,
        Footer(table, advice.score, [each.toggle for each in folded], can_restart=not scenario),
        *folded,
    ]
