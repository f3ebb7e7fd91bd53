"""The row of buttons for the moves."""

from functools import partial

from ipywidgets import Button

from ...core.moves import ANSWERS, PLAYS, Action, Phase, not_offered
from ...game.game import Game
from ...game.refusals import offers_even_money, waiting_for, why_not
from ...game.snapshot import Snapshot
from .parts import Parts, set_class

_TOOLTIPS = {
    Action.HIT: "Take another card.",
    Action.STAND: "Keep the hand as it is.",
    Action.DOUBLE: "Double the bet, for exactly one more card.",
    Action.SPLIT: "Make a pair into two hands, with a second bet.",
    Action.SURRENDER: "Give up the hand, and get half the bet back.",
    Action.INSURE: "Add half a bet, which pays 2 to 1 if the dealer has blackjack.",
    Action.DECLINE: "Say no to insurance.",
}


class MoveButtons:
    """A button for each move that the rules have, between any `first` and `last` buttons.

    While insurance is being asked about, its two answers take the place of the plays.
    """

    def __init__(self, parts: Parts, game: Game, first: list[Button], last: list[Button]) -> None:
        self._parts, self._first, self._last = parts, first, last
        self._buttons = {
            action: parts.move_button(action, action.title(), partial(game.play, action))
            for action in Action
        }
        for action, button in self._buttons.items():
            button.add_class("bj-answer" if action in ANSWERS else "bj-play")
        self.widget = parts.row([], "bj-moves")

    def refresh(self, snapshot: Snapshot) -> None:
        offered = [action for action in Action if not not_offered(action, snapshot.rules)]
        insuring = snapshot.phase is Phase.INSURANCE and not self._parts.replaying
        for action in offered:
            # A hidden button's changing reasons would be messages that nobody sees.
            hidden = action in ANSWERS and not insuring
            why = "Insurance is not on offer." if hidden else why_not(snapshot, action)
            self._parts.enable_move(self._buttons[action], why, _TOOLTIPS[action])
        insure = self._buttons[Action.INSURE]
        insure.description = "Even money" if offers_even_money(snapshot) else "Insure"
        set_class(self.widget, "bj-insuring", insuring)
        self.widget.children = [*self._first, *map(self._buttons.get, offered), *self._last]


def reasons(snapshot: Snapshot) -> str:
    """Why buttons are off, in plain sight: a tooltip is no use to a finger or a keyboard."""
    if snapshot.phase is Phase.INSURANCE:
        return waiting_for(snapshot)
    plays = [play for play in PLAYS if not not_offered(play, snapshot.rules)]
    refusals = dict.fromkeys(filter(None, (why_not(snapshot, play) for play in plays)))
    return " ".join(refusals) if snapshot.turn else ""
