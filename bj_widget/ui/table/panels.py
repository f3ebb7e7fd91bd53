"""The controls of a table, put together from its panels."""

import sys
from functools import partial

import ipywidgets
import traitlets

from ...core.moves import Phase
from ...game.game import Game
from ...game.refusals import why_not_deal
from ...game.snapshot import Snapshot
from ...teaching.coach.coach import Coach
from ...teaching.scenario import Scenario
from ...text.markup import paragraph
from ..controls.advice import AdvicePanel, ReviewPanel
from ..controls.bets import BetBoxes
from ..controls.move_buttons import MoveButtons, reasons
from ..controls.options import Options
from ..controls.parts import REPLAYING, Panel, Text, enable, problem_line, set_class
from .publisher import Publisher

_SWITCHES = {
    "coach": ("Coach", "Have each decision graded."),
    "show_count": ("Count", "Show the count on the felt."),
}


class Tray:
    """The first button, and under the moves whatever is needed now: bets, notes or a way on."""

    def __init__(self, display: Publisher, game: Game, scenario: Scenario | None) -> None:
        self._parts = parts = display.parts
        self._bets = None if scenario else BetBoxes(parts)
        self._note = Text(parts, self._words, "bj-note")
        if scenario:
            self.button = parts.button("deal", "Try again", scenario.try_again, "bj-move")
            enable(self.button, None, "Deal the same cards again.")
        else:
            self.button = parts.move_button("deal", "Deal", partial(self._deal, game))
        self._ending = parts.row([parts.move_button("new-game", "New game", game.new_game)])
        to_now = parts.button("now", "Back to now", partial(display.step, sys.maxsize))
        self._returning = parts.row([to_now])
        layers = [self._note.widget, self._returning]
        if self._bets:
            layers += [self._bets.widget, self._ending]
        self.widget = parts.make(ipywidgets.Box, "bj-tray", "bj-masked", children=layers)

    def _deal(self, game: Game) -> None:
        game.deal(self._bets.typed() if self._bets else None)

    def _words(self, snapshot: Snapshot) -> str:
        words = REPLAYING if self._parts.replaying else reasons(snapshot)
        return paragraph("" if words == self._parts.problem else words)

    def refresh(self, snapshot: Snapshot) -> None:
        replaying = self._parts.replaying
        self._note.refresh(snapshot)
        set_class(self._returning, "bj-closed", not replaying)
        if self._bets:
            self.button.description = snapshot.stakes.next_round if snapshot.dealer else "Deal"
            set_class(self.button, "bj-two-labels", snapshot.stakes.next_round != "Deal")
            why_not = "This round is not over." if snapshot.in_round else why_not_deal(snapshot)
            self._parts.enable_move(self.button, why_not, "Start the next round.")
            set_class(self._ending, "bj-closed", replaying or snapshot.phase is not Phase.OVER)
            self._bets.refresh(snapshot)


class Footer:
    """The replay buttons, the score, and a switch for each of the table's on-or-off settings."""

    def __init__(
        self,
        display: Publisher,
        settings: traitlets.HasTraits,
        score: Text,
        last: list[ipywidgets.Widget],
    ) -> None:
        parts, self._replay, self._settings = display.parts, display.replay, settings
        self._back = parts.button("step-back", "Step back", partial(display.step, -1), "bj-repeats")
        self._forward = parts.button(
            "step-forward", "Step forward", partial(display.step, 1), "bj-repeats"
        )
        self._switches = {
            name: parts.make(ipywidgets.ToggleButton, description=label, tooltip=tooltip)
            for name, (label, tooltip) in _SWITCHES.items()
        }
        for name, switch in self._switches.items():
            parts.on_edit(switch, partial(setattr, settings, name))
        children = [self._back, self._forward, score.widget, *self._switches.values(), *last]
        self.widget = parts.row(children, "bj-footer")

    def refresh(self, snapshot: Snapshot) -> None:
        enable(self._back, self._replay.why_not_back(), "See the round one event earlier.")
        enable(self._forward, self._replay.why_not_forward(), "See the round one event later.")
        for name, switch in self._switches.items():
            switch.value = getattr(self._settings, name)


def table_controls(
    display: Publisher,
    game: Game,
    coach: Coach,
    settings: traitlets.HasTraits,
    scenario: Scenario | None,
) -> list[Panel]:
    """The panels, from top to bottom. A scenario has no bets to make, and no options."""
    parts = display.parts
    advice = AdvicePanel(parts, game, coach)
    tray = Tray(display, game, scenario)
    folded: list[ReviewPanel | Options] = [ReviewPanel(parts, coach)]
    if not scenario:
        folded.append(Options(parts, game, settings))
    return [
        MoveButtons(parts, game, [tray.button], [advice.button]),
        problem_line(parts),
        advice,
        tray,
        Footer(display, settings, advice.score, [each.toggle for each in folded]),
        *folded,
    ]
