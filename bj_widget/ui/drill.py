"""Practice at the table."""

import ipywidgets

from ..engine.inputs import checks_keywords, choice
from ..engine.rules import Rules, read_rules
from ..teaching.count_practice import CountPractice
from ..teaching.practice import KINDS, HandPractice, Practice
from ..teaching.review import Review
from .advice import feedback_html
from .felt import Felt, read_speed
from .move_buttons import MoveButtons
from .parts import Panel, Parts, Text, offer, paragraph, problem_line


class Drill(Felt):
    """One practice hand after another, each with a verdict and its reason.

    rules  a `Rules`, or a preset's name
    focus  "all", "hard", "soft" or "pairs"; or "count", to practise keeping the Hi-Lo count
    seed   the same seed and answers bring the same hands
    speed  milliseconds from one card to the next: 100, or 400 when counting

    You make the first decision, and basic strategy finishes the hand. Missed hands come back.
    """

    @checks_keywords
    def __init__(
        self,
        rules: Rules | str = "classic",
        focus: str = "all",
        *,
        seed: int | None = None,
        speed: int | None = None,
    ) -> None:
        rules = read_rules(rules)
        singular = str(focus).strip().casefold() == "pair"
        focus = choice("pairs" if singular else focus, "focus", [*KINDS, "count"])
        counting = focus == "count"
        game = CountPractice(rules, seed) if counting else HandPractice(rules, focus, seed)
        self._practice: Practice = game
        usual = 400 if counting else 100
        super().__init__(game, speed=read_speed(usual if speed is None else speed))
        if not counting:  # Counting waits for a click, because the cards must be watched.
            game.deal()
        self._lay_out([], _controls(self._parts, game))

    @property
    def game(self) -> Practice:
        """The `Game` on the table: `drill.game.turn` is the hand being asked about."""
        return self._practice

    def deal(self) -> None:
        """Go on to the next hand."""
        self._practice.deal()

    def answer(self, count: int) -> None:
        """Give the running count, when the focus is "count"."""
        if not isinstance(self._practice, CountPractice):
            raise ValueError("This drill asks for a move, such as hit() or stand(), not a count.")
        self._practice.answer(count)

    def review(self) -> Review:
        """The score, and the mistakes with the costliest first."""
        with self._practice._lock:
            return self._practice.review()

    def __repr__(self) -> str:
        with self._practice._lock:
            feedback = self._practice.feedback()
            verdict = [feedback.headline, feedback.why] if feedback else []
            return "\n".join([super().__repr__(), "", *verdict, self._practice.score()])


class _NextHand:
    def __init__(self, parts: Parts, game: Practice) -> None:
        self._game = game
        self.button = parts.button("deal", "Next hand", game.deal, "bj-move")
        # A verdict on a move gives no result away, so it need not wait for the cards.
        self._verdict = Text(parts, self._html, "bj-advice", "bj-tray")
        self.widget = self._verdict.widget

    def _html(self) -> str:
        feedback = self._game.feedback()
        return feedback_html(feedback) if feedback else paragraph(self._game.question)

    def refresh(self) -> None:
        offer(self.button, self._game.why_not_next(), "Deal the next hand.")
        self._verdict.refresh()


class _CountEntry:
    def __init__(self, parts: Parts, game: CountPractice, next_hand: ipywidgets.Button) -> None:
        self._game = game
        self._field = parts.make(
            ipywidgets.Text, description="Running count", continuous_update=False
        )
        self._check = parts.button("check", "Check", self._answer, "bj-move")
        form = parts.row([self._field, self._check], "bj-form")
        self.widget = parts.row([next_hand, form], "bj-moves")

    def _answer(self) -> None:
        self._game.answer(self._field.value)
        self._field.value = ""

    def refresh(self) -> None:
        offer(self._check, self._game.why_not_answer(), "See whether the count is right.")


def _controls(parts: Parts, game: HandPractice | CountPractice) -> list[Panel]:
    verdict = _NextHand(parts, game)
    score = Text(parts, lambda: paragraph(game.score()), "bj-score", "bj-masked")
    if isinstance(game, CountPractice):
        return [_CountEntry(parts, game, verdict.button), problem_line(parts), verdict, score]
    progress = Text(parts, game.progress_html, "bj-progress")
    return [
        MoveButtons(parts, game, [verdict.button], []),
        problem_line(parts),
        verdict,
        score,
        progress,
    ]
