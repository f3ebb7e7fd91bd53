"""The controls of a table, put together from its panels."""

from functools import partial

import ipywidgets
import traitlets

from ..core.moves import Phase
from ..game.game import Game
from ..game.refusals import why_not_deal
from ..game.snapshot import Snapshot
from ..teaching.coach import Coach
from ..teaching.scenario import Scenario
from .advice import AdvicePanel
from .bets import BetBoxes
from .move_buttons import MoveButtons, reasons
from .options import Options
from .parts import Panel, Parts, Text, enable, problem_line, set_class
from .publisher import Publisher

_SWITCHES = {
    "coach": ("Coach", "Have each decision graded."),
    "show_count": ("Count", "Show the Hi-Lo count on the felt."),
}


class Dealing:
    """The Deal button, and under the moves whatever it needs: bets, or a new game."""

    def __init__(self, parts: Parts, game: Game) -> None:
        self._bets = BetBoxes(parts)
        self._reasons = Text(parts, reasons, "bj-note")
        self.button = parts.button("deal", "Deal", lambda: game.deal(self._bets.typed()), "bj-move")
        self._new_game = parts.button("new-game", "New game", game.new_game, "bj-move")
        self._ending = parts.row([self._new_game])
        layers = [self._bets.widget, self._reasons.widget, self._ending]
        self.widget = parts.make(ipywidgets.Box, "bj-tray", "bj-masked", children=layers)

    def refresh(self, seen: Snapshot) -> None:
        self.button.description = seen.stakes.next_round if seen.dealer else "Deal"
        set_class(self.button, "bj-two-labels", seen.stakes.next_round != "Deal")
        enable(self.button, why_not_deal(seen), "Start the next round.")
        set_class(self._reasons.widget, "bj-closed", seen.turn is None)
        set_class(self._ending, "bj-closed", seen.phase is not Phase.OVER)
        self._bets.refresh(seen)
        self._reasons.refresh(seen)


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

    def refresh(self, seen: Snapshot) -> None:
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
    tray: Panel
    if scenario:
        start = parts.button("deal", "Try again", scenario.try_again, "bj-move")
        enable(start, None, "Deal the same cards again.")
        tray, options = Text(parts, reasons, "bj-note", "bj-tray", "bj-masked"), []
    else:
        tray = dealing = Dealing(parts, game)
        start, options = dealing.button, [Options(parts, game, settings)]
    return [
        MoveButtons(parts, game, [start], [advice.button]),
        problem_line(parts),
        advice,
        tray,
        Footer(display, settings, advice.score, [each.toggle for each in options]),
        *options,
    ]
