"""The hint, and the coach's verdict and score."""

from html import escape

from ..analysis.bars import odds_html
from ..engine.game import Game
from ..teaching.coach import Coach
from ..teaching.verdicts import Advice, Feedback
from .parts import Parts, Text, offer, paragraph


def feedback_html(feedback: Feedback) -> str:
    right, headline, why = feedback
    tone = "bj-right" if right else "bj-wrong"
    return f'<p role="status"><b class="{tone}">{escape(headline)}</b> {escape(why)}</p>'


class AdvicePanel:
    """Shows the hint that was asked for, or else the verdict on the last decision."""

    def __init__(self, parts: Parts, game: Game, coach: Coach) -> None:
        self._game, self._coach = game, coach
        self._hint: Advice | None = None
        self.button = parts.button("hint", "Hint", self._ask, "bj-move")
        self._text = Text(parts, self._html, "bj-advice", "bj-masked")
        self.score = Text(parts, self._score, "bj-score", "bj-masked")
        self.widget = self._text.widget

    def _why_not(self) -> str | None:
        return None if self._game.turn else "A hint needs a decision. Deal first."

    def _ask(self) -> None:
        if not (turn := self._game.turn):
            raise ValueError(self._why_not())
        self._hint = Advice(turn)

    def refresh(self) -> None:
        offer(self.button, self._why_not(), "See what each move is worth, and why.")
        self._text.refresh()
        self.score.refresh()

    def _html(self) -> str:
        # By identity: the next seat may hold the very same cards.
        turn, hint = self._game.turn, self._hint
        if hint and turn and turn.hand is hint.turn.hand and turn == hint.turn:
            lines = [*hint.odds._lines(), *filter(None, [hint.remark()])]
            return f'<div class="bj-odds" role="status">{odds_html(hint.odds, lines)}</div>'
        if verdict := self._coach.verdict():
            return feedback_html(verdict.feedback())
        return ""

    def _score(self) -> str:
        return paragraph(self._coach.sentence()) * self._coach.on
