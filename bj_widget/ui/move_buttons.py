"""The row of buttons for the moves."""

from functools import partial
from inspect import getdoc

from ipywidgets import Button

from ..engine.game import Game
from ..engine.moves import ANSWERS, Action, not_offered
from ..engine.plays import Plays
from .parts import Parts, offer, paragraph


class MoveButtons:
    """A button for each move that the rules have, between any `first` and `last` buttons."""

    def __init__(self, parts: Parts, game: Game, first: list[Button], last: list[Button]) -> None:
        self._game, self._first, self._last = game, first, last
        self._buttons = {
            action: parts.button(action, action.title(), partial(game.play, action), "bj-move")
            for action in Action
        }
        self.widget = parts.row([], "bj-moves")

    def refresh(self) -> None:
        offered = [action for action in Action if not not_offered(action, self._game.rules)]
        for action in offered:
            meaning = getdoc(getattr(Plays, action)) or ""
            offer(self._buttons[action], self._game.why_not(action), meaning)
        self.widget.children = [*self._first, *map(self._buttons.get, offered), *self._last]


def reasons(game: Game) -> str:
    """Why buttons are off, in plain sight: a tooltip is no use to a finger or a keyboard."""
    if game.phase == "insurance":
        return paragraph(game.why_not(Action.HIT) or "")
    plays = [a for a in Action if a not in ANSWERS and not not_offered(a, game.rules)]
    refusals = dict.fromkeys(filter(None, map(game.why_not, plays)))
    return paragraph(" ".join(refusals)) if game.turn else ""
