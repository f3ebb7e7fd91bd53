"""The hint, and the coach's verdict and score."""

from typing import TYPE_CHECKING

import ipywidgets

from ...game.game import Game
from ...game.snapshot import Snapshot
from ...teaching.coach.coach import Coach
from ...teaching.coach.review import feedback_html
from ...text.markup import paragraph
from .parts import Parts, Text, set_class

if TYPE_CHECKING:
    from ...teaching.coach.verdicts import Advice

_NO_DECISION = "A hint needs a decision. Deal first."


class AdvicePanel:
    """Shows the hint that was asked for, or else the verdict on the last decision."""

    def __init__(self, parts: Parts, game: Game, coach: Coach) -> None:
        self._parts, self._game, self._coach = parts, game, coach
        self._hint: Advice | None = None
        self.button = parts.move_button("hint", "Hint", self._ask)
        self._text = Text(parts, self._html, "bj-advice", "bj-masked")
        self.score = Text(parts, self._score, "bj-score", "bj-masked")
        self.widget = self._text.widget

    def _ask(self) -> None:
        if not (turn := self._game.turn):
            raise ValueError(_NO_DECISION)
        from ...teaching.coach.verdicts import (
            Advice,  # It needs NumPy, which a first table does not.
        )

        coach = self._coach
        self._hint = Advice(turn, coach.strategy, coach.own_move(turn), coach.counting)

    def refresh(self, snapshot: Snapshot) -> None:
        why_not = None if snapshot.turn else _NO_DECISION
        self._parts.enable_move(self.button, why_not, "See what each move is worth, and why.")
        self._text.refresh(snapshot)
        self.score.refresh(snapshot)

    def _html(self, snapshot: Snapshot) -> str:
        if self._parts.replaying:
            return ""
        # By identity: the next seat may hold the very same cards.
        turn, hint = snapshot.turn, self._hint
        if hint and turn and turn.hand is hint.turn.hand and turn == hint.turn:
            return f'<div class="bj-odds" role="status">{hint.html()}</div>'
        feedback = self._coach.feedback()
        return feedback_html(feedback) if feedback else ""

    def _score(self, snapshot: Snapshot) -> str:
        return paragraph(self._coach.sentence()) if self._coach.on else ""


class ReviewPanel:
    """The coach's list of mistakes, behind a button that is there while the coach is on."""

    def __init__(self, parts: Parts, coach: Coach) -> None:
        self._coach = coach
        self.toggle = parts.make(
            ipywidgets.ToggleButton, description="Review", tooltip="See your costliest mistakes."
        )
        parts.on_edit(self.toggle, lambda _: None)  # The refresh that follows an edit draws it.
        self._text = Text(parts, self._html, "bj-review", "bj-masked")
        self.widget = self._text.widget

    def _html(self, snapshot: Snapshot) -> str:
        return self._coach.review()._html_to_press() if self._coach.on and self.toggle.value else ""

    def refresh(self, snapshot: Snapshot) -> None:
        set_class(self.toggle, "bj-closed", not self._coach.on)
        self._text.refresh(snapshot)
