"""The controls of a table, put together from its panels."""

from functools import partial

import ipywidgets
import traitlets

from ..engine.game import Game
from ..engine.replay import Replay
from ..engine.scenario import Scenario
from ..teaching.coach import Coach
from .advice import AdvicePanel
from .bets import Bets
from .move_buttons import MoveButtons, reasons
from .options import Options
from .parts import Panel, Parts, Text, offer, problem_line, set_class

_SWITCHES = {
    "coach": ("Coach", "Have each decision graded."),
    "show_count": ("Count", "Show the Hi-Lo count on the felt."),
}


class Dealing:
    """The Deal button, and under the moves whatever it needs: bets, or a new game."""

    def __init__(self, parts: Parts, game: Game) -> None:
        self._game = game
        self._bets = Bets(parts, game)
        self._reasons = Text(parts, lambda: reasons(game), "bj-note")
        self.button = parts.button("deal", "Deal", lambda: game.deal(self._bets.typed()), "bj-move")
        self._new_game = parts.button("new-game", "New game", game.new_game, "bj-move")
        self._ending = parts.row([self._new_game])
        layers = [self._bets.widget, self._reasons.widget, self._ending]
        self.widget = parts.make(ipywidgets.Box, "bj-tray", "bj-masked", children=layers)

    def refresh(self) -> None:
        game = self._game
        again = not game.rules.betting and any(player.hands for player in game.players)
        self.button.description = "Play again" if again else "Deal"
        set_class(self.button, "bj-two-labels", not game.rules.betting)
        offer(self.button, game._why_not_deal(), "Start the next round.")
        set_class(self._reasons.widget, "bj-closed", game.turn is None)
        set_class(self._ending, "bj-closed", game.phase != "over")
        self._bets.refresh()
        self._reasons.refresh()


class Footer:
    """The replay buttons, the score, and a switch for each of the table's on-or-off settings."""

    def __init__(
        self,
        parts: Parts,
        replay: Replay,
        settings: traitlets.HasTraits,
        score: Text,
        last: list[ipywidgets.Widget],
    ) -> None:
        self._replay = replay
        self._back = parts.button("step-back", "Step back", partial(replay.move, -1), "bj-repeats")
        self._forward = parts.button(
            "step-forward", "Step forward", partial(replay.move, 1), "bj-repeats"
        )
        switches = {
            name: parts.make(ipywidgets.ToggleButton, description=label, tooltip=tooltip)
            for name, (label, tooltip) in _SWITCHES.items()
        }
        self._values = [parts.trait(switch, settings, name) for name, switch in switches.items()]
        children = [self._back, self._forward, score.widget, *switches.values(), *last]
        self.widget = parts.row(children, "bj-footer")

    def refresh(self) -> None:
        offer(self._back, self._replay.why_not_back(), "See the round one event earlier.")
        offer(self._forward, self._replay.why_not_forward(), "See the round one event later.")
        for show in self._values:
            show()


def table_controls(
    parts: Parts, game: Game, replay: Replay, coach: Coach, settings: traitlets.HasTraits
) -> list[Panel]:
    """The panels, from top to bottom. A scenario has no bets to make, and no options."""
    advice = AdvicePanel(parts, game, coach)
    tray: Panel
    if isinstance(game, Scenario):
        start = parts.button("deal", "Try again", game.try_again, "bj-move")
        offer(start, None, "Deal the same cards again.")
        tray, options = Text(parts, lambda: reasons(game), "bj-note", "bj-tray", "bj-masked"), []
    else:
        tray = dealing = Dealing(parts, game)
        start, options = dealing.button, [Options(parts, game, settings)]
    return [
        MoveButtons(parts, game, [start], [advice.button]),
        problem_line(parts),
        advice,
        tray,
        Footer(parts, replay, settings, advice.score, [each.toggle for each in options]),
        *options,
    ]
