"""The row of buttons for the moves."""

from functools import partial
from inspect import getdoc

from ipywidgets import Button

from ..core.moves import PLAYS, Action, Phase, not_offered
from ..game.game import Game
from ..game.move_methods import MoveMethods
from ..game.refusals import waiting_for, why_not
from ..game.snapshot import Snapshot
from .parts import Parts, enable, paragraph


class MoveButtons:
    """A button for each move that the rules have, between any `first` and `last` buttons."""

    def __init__(self, parts: Parts, game: Game, first: list[Button], last: list[Button]) -> None:
        self._first, self._last = first, last
        self._buttons = {
            action: parts.button(action, action.title(), partial(game.play, action), "bj-move")
            for action in Action
        }
        self.widget = parts.row([], "bj-moves")

    def refresh(self, seen: Snapshot) -> None:
        offered = [action for action in Action if not not_offered(action, seen.rules)]
        for action in offered:
            meaning = getdoc(getattr(MoveMethods, action)) or ""
            enable(self._buttons[action], why_not(seen, action), meaning)
        self.widget.children = [*self._first, *map(self._buttons.get, offered), *self._last]


def reasons(seen: Snapshot) -> str:
    """Why buttons are off, in plain sight: a tooltip is no use to a finger or a keyboard."""
    if seen.phase is Phase.INSURANCE:
        return paragraph(waiting_for(seen))
    plays = [play for play in PLAYS if not not_offered(play, seen.rules)]
    refusals = dict.fromkeys(filter(None, (why_not(seen, play) for play in plays)))
    return paragraph(" ".join(refusals)) if seen.turn else ""
