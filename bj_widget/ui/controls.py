"""The controls of a table, put together from its panels."""

import ipywidgets
import traitlets

from ..engine.game import Game
from ..engine.replay import Replay
from ..engine.scenario import Scenario
from .bets import Bets
from .move_buttons import MoveButtons, reasons
from .options import Options
from .parts import Panel, Parts, Text, offer, problem_line, set_class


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
        offer(self.button, game._why_not_deal(), "Start the next round.")
        set_class(self._reasons.widget, "bj-closed", game.turn is None)
        self._ending.children = [self._new_game] if game.phase == "over" else []
        set_class(self._ending, "bj-closed", game.phase != "over")
        self._bets.refresh()
        self._reasons.refresh()


class Footer:
    """The replay buttons, and the switches."""

    def __init__(self, parts: Parts, replay: Replay, switches: list[ipywidgets.Widget]) -> None:
        self._replay = replay
        self._back = parts.button("step-back", "Step back", lambda: replay.move(-1), "bj-repeats")
        self._forward = parts.button(
            "step-forward", "Step forward", lambda: replay.move(1), "bj-repeats"
        )
        self.widget = parts.row([self._back, self._forward, *switches], "bj-footer")

    def refresh(self) -> None:
        offer(self._back, self._replay.why_not_back(), "See the round one event earlier.")
        offer(self._forward, self._replay.why_not_forward(), "See the round one event later.")


def table_controls(
    parts: Parts, game: Game, replay: Replay, settings: traitlets.HasTraits
) -> list[Panel]:
    dealing = Dealing(parts, game)
    options = Options(parts, game, settings)
    return [
        MoveButtons(parts, game, game.play, [dealing.button], []),
        problem_line(parts),
        dealing,
        Footer(parts, replay, [options.toggle]),
        options,
    ]


def scenario_controls(parts: Parts, game: Scenario, replay: Replay) -> list[Panel]:
    again = parts.button("deal", "Try again", game.try_again, "bj-move")
    offer(again, None, "Deal the same cards again.")
    return [
        MoveButtons(parts, game, game.play, [again], []),
        problem_line(parts),
        Text(parts, lambda: reasons(game), "bj-note", "bj-tray", "bj-masked"),
        Footer(parts, replay, []),
    ]
