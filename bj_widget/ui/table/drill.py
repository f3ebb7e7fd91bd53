"""Practice at the table."""

import ipywidgets

from ...analysis.counting.index_plays import index_plays
from ...core.options import OPTIONS
from ...core.rules import CLASSIC, Rules
from ...game.game import Game, game_at
from ...game.snapshot import Snapshot
from ...strategy.its_rules import rules_to_play
from ...strategy.strategy import AnyStrategy, Strategy, read_strategy
from ...teaching.coach.review import Review, feedback_html
from ...teaching.drills.counts import CountPractice, TrueCountPractice, tray_html
from ...teaching.drills.first_moves import KINDS, HandPractice
from ...teaching.drills.index_plays import IndexPractice
from ...teaching.drills.practice import Practice, check_keeps_a_count
from ...teaching.records.desk import Desk
from ...teaching.records.journal import Save
from ...text.inputs import choice
from ...text.markup import paragraph
from ...text.slips import check_setting, checks_keywords, chosen_at_first
from ..controls.move_buttons import MoveButtons
from ..controls.parts import Panel, Parts, Text, enable, problem_line, set_class
from ..controls.plain import JUPYTER_ONLY
from ..sheets.sheet import redraw
from ..sheets.who import WhoSheet
from .felt import Felt, read_speed
from .publisher import Publisher

_COUNT_DRILLS = {"count": CountPractice, "true count": TrueCountPractice}
_USUAL_PLAYS = 18
_IDLE_SETTINGS = chosen_at_first(
    "Drill", "rules", "focus", "seed", "save", "strategy"
) | dict.fromkeys(
    (*OPTIONS, "coach", "show_count", "cash", "players", "stack"),
    "A drill has no such setting: choose its rules and focus when it is made.",
)


class Drill(Felt):
    """One practice hand after another, each with a verdict and its reason.

    rules  a `Rules`, or a preset's name
    focus  "all", "hard", "soft" or "pairs"; or, for counters, "count" (Hi-Lo's running count),
           "true count" or "index plays"
    seed   the same seed and answers bring the same hands
    speed  milliseconds from one card to the next: 100, or 400 when counting
    save   True keeps your answers in the working folder, or give a path. The drill then
           remembers its score and your missed hands.
    strategy  a function, `Chart`, `IndexPlays` or `Bot` to be held to, in place of basic
              strategy or the 18 most valuable index plays

    You make the first decision, and basic strategy finishes the hand. Missed hands come back.
    `drill.game.turn` is the hand being asked about.
    """

    @checks_keywords
    def __init__(
        self,
        rules: Rules | str = CLASSIC,
        focus: str = "all",
        *,
        seed: int | None = None,
        speed: int | None = None,
        save: Save = False,
        strategy: AnyStrategy | None = None,
    ) -> None:
        own = None if strategy is None else read_strategy(strategy)
        rules = rules_to_play(rules, own, "Drill(rules={}, strategy=chart)")
        singular = str(focus).strip().casefold() == "pair"
        focus = choice(
            "pairs" if singular else focus, "focus", [*KINDS, *_COUNT_DRILLS, "index plays"]
        )
        practice = _practice(rules, focus, seed, Desk(save), own)
        practice.follow_the_learner()
        counting = isinstance(practice, CountPractice)
        usual = 400 if counting else 100
        speed = read_speed(usual if speed is None else speed)
        self._practice: Practice = practice
        game, display = game_at(practice.host), Publisher(practice.host)
        if isinstance(practice, IndexPractice):
            display.count_shown = practice.tags
        if not counting:  # Counting waits for a click, because the cards must be watched.
            game.deal()
        super().__init__(
            game,
            display,
            lambda: ([], _controls(display.parts, game, practice) + _footer(display, practice)),
            speed=speed,
        )
        set_class(self.ui, "bj-by-eye", isinstance(practice, TrueCountPractice))

    def deal(self) -> None:
        """Go on to the next hand."""
        self.game.deal()

    def answer(self, count: float) -> None:
        """Give the count that is asked for, when the focus is "count" or "true count"."""
        if not isinstance(self._practice, CountPractice):
            raise ValueError("This drill asks for a move, such as hit() or stand(), not a count.")
        self._practice.answer(count)

    def review(self) -> Review:
        """The score, and the mistakes with the costliest first."""
        self._practice.follow_the_learner()
        return self._practice.review()

    def __setattr__(self, name: str, value: object) -> None:
        check_setting(self, name, ["speed"], _IDLE_SETTINGS)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        self._practice.follow_the_learner()
        name, feedback = self._practice.desk.learner().name, self._practice.feedback()
        who = [f"Working as {name}."] if name and self._practice.desk.journal.path else []
        asking = [self._practice.question] if isinstance(self._practice, TrueCountPractice) else []
        verdict = [feedback.headline, feedback.why] if feedback else asking
        return "\n".join([super().__repr__(), "", *verdict, self._practice.score(), *who])


def _practice(
    rules: Rules, focus: str, seed: int | None, desk: Desk, own: Strategy | None
) -> Practice:
    if focus in KINDS:
        return HandPractice(rules, focus, seed, desk, own)
    if focus in _COUNT_DRILLS:
        if own:
            raise ValueError("A drill on the count asks for no moves, so it takes no strategy.")
        return _COUNT_DRILLS[focus](rules, seed, desk)
    if own and not own.plays:
        raise ValueError("That strategy has no index plays. Give IndexPlays, or leave it out.")
    plays = own or read_strategy(index_plays(check_keeps_a_count(rules)).top(_USUAL_PLAYS))
    return IndexPractice(rules, seed, desk, plays)


class _NextHand:
    def __init__(self, parts: Parts, game: Game, practice: Practice) -> None:
        self._practice = practice
        self.button = parts.button("deal", "Next hand", game.deal, "bj-move")
        # A verdict on a move gives no result away, so it need not wait for the cards.
        self._verdict = Text(parts, self._html, "bj-advice", "bj-tray")
        self.widget = self._verdict.widget

    def _html(self, snapshot: Snapshot) -> str:
        feedback = self._practice.feedback()
        return feedback_html(feedback) if feedback else paragraph(self._practice.question)

    def refresh(self, snapshot: Snapshot) -> None:
        enable(self.button, self._practice.why_not_next(snapshot), "Deal the next hand.")
        self._verdict.refresh(snapshot)


class _CountEntry:
    def __init__(self, parts: Parts, practice: CountPractice, next_hand: ipywidgets.Button) -> None:
        self._practice = practice
        self._field = parts.make(
            ipywidgets.Text, description=practice.asked_for, continuous_update=False
        )
        parts.on_input(self._field)
        self._check = parts.button("check", "Check", self._answer, "bj-move")
        form = parts.row([self._field, self._check], "bj-form")
        self.widget = parts.row([next_hand, form], "bj-moves")

    def _answer(self) -> None:
        self._practice.answer(self._field.value)

    def refresh(self, snapshot: Snapshot) -> None:
        why_not = self._practice.why_not_answer(snapshot)
        enable(self._check, why_not, "See whether the count is right.")
        if self._field.disabled != bool(why_not):  # Each question starts with an empty field.
            self._field.value, self._field.disabled = "", bool(why_not)


class _Who:
    """Who is working. When that changes, the drill takes up the new learner's score."""

    def __init__(self, display: Publisher, practice: Practice) -> None:
        def follow() -> None:
            if practice.follow_the_learner():
                display.changed()

        self.widget = WhoSheet(practice.desk, follow)
        self.widget.add_class(JUPYTER_ONLY).add_class("bj-who")
        practice.check_who = self.widget.who.check_settled
        display.parts.adopt(self.widget)

    def refresh(self, snapshot: Snapshot) -> None:
        redraw(self.widget, None)


def _footer(display: Publisher, practice: Practice) -> list[Panel]:
    return [_Who(display, practice)] if practice.desk.journal.path else []


def _controls(parts: Parts, game: Game, practice: Practice) -> list[Panel]:
    verdict = _NextHand(parts, game, practice)

    def standing(snapshot: Snapshot) -> str:
        return paragraph(practice.score())

    score = Text(parts, standing, "bj-score", "bj-masked")
    if isinstance(practice, CountPractice):
        by_eye = isinstance(practice, TrueCountPractice)
        tray = [Text(parts, tray_html, "bj-discards")] if by_eye else []
        return [
            *tray,
            _CountEntry(parts, practice, verdict.button),
            problem_line(parts),
            verdict,
            score,
        ]
    moves = MoveButtons(parts, game, [verdict.button], [])
    panels: list[Panel] = [moves, problem_line(parts), verdict, score]
    if isinstance(practice, HandPractice):
        panels.append(Text(parts, lambda _: practice.progress_html(), "bj-progress"))
    return panels
