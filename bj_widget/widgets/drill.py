"""Practice at the table."""

from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from ..analysis.chart import Chart, basic_strategy
from ..analysis.grid import grid_html
from ..analysis.index_plays import IndexPlays
from ..core.counting import Count
from ..core.rules import Rules, decks_in_words
from ..core.strategy import AnyStrategy, read_strategy, rules_to_play
from ..game.game import Game
from ..game.snapshot import Snapshot
from ..simulation.visit import PLAN_FILE, USUAL_TABLE, SavedPlan
from ..teaching.count_drills import (
    CountdownPractice,
    CountPractice,
    DecksPractice,
    TrueCountPractice,
    tray_in_words,
)
from ..teaching.journal import Recorder
from ..teaching.move_drills import KINDS, HandPractice, IndexPractice
from ..teaching.practice import NumberPractice, Practice, Setup
from ..teaching.review import Review, feedback_html
from ..text.files import Save
from ..text.inputs import choice, read_seed, whole_number
from ..text.money import exact_number
from ..text.reports import card_html, literal, paragraph
from ..text.words import listed, quoted
from .answer_sheet import AnswerSheet
from .controls import JUPYTER_ONLY, Controls, move_buttons, set_class
from .felt import Felt, read_speed
from .publisher import Publisher
from .widget import synced

_MOST_ROUNDS_UNASKED = 20
FOCUSES: dict[str, type[Practice]] = {
    **dict.fromkeys(KINDS, HandPractice),
    "countdown": CountdownPractice,
    "count": CountPractice,
    "decks": DecksPractice,
    "true count": TrueCountPractice,
    "index plays": IndexPractice,
}


def read_focus(focus: object) -> str:
    is_singular = str(focus).strip().casefold() == "pair"
    return choice("pairs" if is_singular else focus, "focus", FOCUSES)


def check_takes(focus: str, **options: object) -> None:
    for name in sorted(options.keys() - FOCUSES[focus].takes):
        if options[name] is not None:
            takers = listed([f'"{each}"' for each in FOCUSES if name in FOCUSES[each].takes], "or")
            raise ValueError(f'The focus "{focus}" takes no {name}. That is for {takers}.')


class Drill(Felt):
    """One practice hand after another, each with a verdict and its reason.

    rules  a `Rules`, or a preset's name. The focus "due" takes by default the table of the plan
           that is saved beside your answers, or else the planner's usual table.
    focus  "all", "hard", "soft" or "pairs"; or "due", which brings the most valuable hands first.
           For counters there are "countdown" (a deck against the clock), "count" (at a table),
           "decks" (judging the discards), "true count" and "index plays".
    seed   the same seed and answers bring the same hands
    speed  milliseconds from one card to the next: 100, or 400 when counting
    save   True keeps your answers in the working folder, or give a path. The drill then
           remembers its score and your missed hands.
    strategy  a function, `Chart`, `IndexPlays` or `Bot` to be held to, in place of basic
              strategy or the 18 most valuable index plays
    count    a `Count` or its name, for the drills on counting: Hi-Lo by default
    players  how many seats are dealt to, when the focus is "count" or "true count"
    minutes  after so long, the drill says what has improved, and offers to keep going
    every    how many rounds pass before the focus "count" asks: 1 by default

    You make the first decision, and basic strategy finishes the hand. Missed hands come back,
    and with `save` the others do too, just before you would forget them.
    `drill.game.turn` is the hand being asked about. `focus`, `speed`, `right` and `answered` are
    traits, and buttons under the table set `focus`.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        focus: str = "all",
        *,
        seed: int | None = None,
        speed: int | None = None,
        save: Save = False,
        strategy: AnyStrategy | None = None,
        count: Count | str | None = None,
        players: int | None = None,
        every: int | None = None,
        minutes: float | None = None,
    ) -> None:
        focus, own = read_focus(focus), None if strategy is None else read_strategy(strategy)
        check_takes(focus, strategy=own, count=count, players=players, every=every)
        self._recorder, self._seed, self._plan = Recorder(save), read_seed(seed), None
        if rules is None and focus == "due" and not (own and own.made_for):
            if answers := self._recorder.journal.path:
                self._plan = SavedPlan.read(answers.with_name(PLAN_FILE))
            rules = self._plan.rules if self._plan else USUAL_TABLE
        self._rules = rules_to_play(rules, own, "Drill(rules={}, strategy=chart)")
        self._chart: Path | None = None  # The learner's chart file, if grading is against it.
        self._minutes = None if minutes is None else float(exact_number(minutes, "minutes"))
        if self._minutes is not None and self._minutes <= 0:
            raise ValueError(f"minutes must be more than 0, not {quoted(minutes)}.")
        self._chosen_speed = None if speed is None else read_speed(speed)
        self._first_focus, self._own = focus, own
        self._count = None if count is None else Count(count)
        seats = self._rules.max_players
        self._players = 1 if players is None else whole_number(players, "players", 1, seats)
        self._every = 1 if every is None else whole_number(every, "every", 1, _MOST_ROUNDS_UNASKED)
        self._practice = self._new_practice(focus)
        host = self._practice.host
        super().__init__(Game._at(host), Publisher(host, 0))
        self._begin()

    @synced
    def focus(self) -> str:
        """What is being practised."""
        return self._practice.focus

    @focus.setter
    def _set_focus(self, focus: object) -> None:
        self._change_to(read_focus(focus))

    @synced
    def right(self) -> int:
        """How many answers were right."""
        return self._practice.review().right

    @synced
    def answered(self) -> int:
        """How many answers were given."""
        return self._practice.review().decisions

    def deal(self) -> None:
        """Go on to the next hand, or to the next cards or tray."""
        self.game.deal()

    def answer(self, count: float) -> None:
        """Give the number that is asked for: a count, or the decks left."""
        if not isinstance(self._practice, NumberPractice):
            raise ValueError("This drill asks for a move, such as hit() or stand(), not a count.")
        self._practice.answer(count)

    def review(self) -> Review:
        """The score, and the mistakes with the costliest first."""
        self._practice.follow_the_learner()
        return self._practice.review()

    def _new_practice(self, focus: str, chart: Path | None = None) -> Practice:
        own, count = self._own, self._count
        if own and own.plays:
            count = count or own.system
        if own and focus != self._first_focus and bool(own.plays) != (focus == "index plays"):
            own = None  # It is for another sort of drill.
        if self._plan and self._plan.plays:
            count = count or Count(self._plan.form.get("count", "hi-lo"))
            if focus == "index plays":
                plays = IndexPlays(basic_strategy(self._rules), self._plan.plays.splitlines())
                own = read_strategy(plays)
        if chart:
            own = read_strategy(Chart.read(chart, self._rules))
        # The seed moves on with each answer. Otherwise every day would begin with the same cards.
        seed = None if self._seed is None else self._seed + len(self._recorder.learner().drilled())
        options = own, count or Count(), self._players, self._every
        practice = FOCUSES[focus](Setup(self._rules, focus, seed, self._recorder, *options))
        practice.minutes, self._chart = self._minutes, chart
        practice.follow_the_learner()
        return practice

    def _setting_changed(self) -> None:
        self._chosen_speed = self.speed
        super()._setting_changed()

    def _change_to(self, focus: str, chart: Path | None = None) -> None:
        if self.comm is None:
            raise ValueError("This drill has been closed.")
        practice = self._new_practice(focus, chart)
        practice.carry_on_from(self._practice)
        self._practice, self._played = practice, Game._at(practice.host)
        self._publisher.controls.close()
        self._publisher.follow(practice.host)
        self._begin()
        self._come_into_view()

    def _begin(self) -> None:
        """Deal the first question, and make the controls for it."""
        practice, publisher, controls = self._practice, self._publisher, self._publisher.controls
        usual = 400 if practice.cards_are_counted else 100
        publisher.speed = usual if self._chosen_speed is None else self._chosen_speed
        publisher.count_shown = practice.count if practice.shows_the_count else None
        if not practice.cards_are_counted:
            self.game.deal()
        set_class(self.ui, "bj-by-eye", practice.shows_the_tray)
        set_class(self.ui, "bj-no-felt", bool(practice.in_place_of_the_table()))
        made = [*_question_controls(controls, self.game, practice), self._focus_buttons(controls)]
        if isinstance(practice, HandPractice):
            made.append(controls.html(partial(_chart_html, practice), "bj-progress"))
        if self._recorder.journal.path:
            made.append(controls.in_the_cell(_Footer, publisher, practice))
        self._lay_out(made)
        self._announce()

    def _focus_buttons(self, controls: Controls) -> ipywidgets.Widget:
        """One for each focus, and one for each chart that the learner has saved in lesson 9."""

        def button(label: str, focus: str, chart: Path | None) -> ipywidgets.Button:
            choose = partial(self._change_to, focus, chart)
            look = ["mod-active"] if (focus, chart) == (self.focus, self._chart) else []
            return controls.button(f"focus-{len(controls.commands)}", label, choose, *look)

        buttons = [button(focus.capitalize(), focus, None) for focus in FOCUSES]
        answers = self._recorder.journal.path
        for chart in sorted(answers.parent.glob("my-*chart.csv")) if answers else ():
            buttons.append(button(chart.stem.replace("-", " ").capitalize(), "due", chart))
        return controls.row(buttons, "bj-footer", "bj-focuses")

    def _act_on(self, message: dict[str, Any]) -> None:
        if "cell" in message and isinstance(self._practice, HandPractice):
            row, up = map(int, str(message["cell"]).split())
            self._practice.ask_about((row, up))
            self._come_into_view()
        super()._act_on(message)

    def _hides_the_felt(self) -> bool:
        """Some drills hide the felt, or the number of cards that is printed on it."""
        return self._practice.shows_the_tray or bool(self._practice.in_place_of_the_table())

    def _picture(self) -> str:
        return "" if self._hides_the_felt() else super()._picture()

    def __repr__(self) -> str:
        practice = self._practice
        practice.follow_the_learner()
        name, feedback = self._recorder.learner().name, practice.feedback()
        who = [f"Working as {name}."] if name and self._recorder.journal.path else []
        asking = [practice.question] if self._hides_the_felt() else []
        verdict = [feedback.headline, feedback.why] if feedback else asking
        verdict += [practice.summary()] if practice.is_time_up else []
        board = practice.in_place_of_the_table() or super().__repr__()
        return "\n".join([board, "", *verdict, practice.score(), *who])


class _Footer(AnswerSheet):
    """Says who is working. When that changes, the drill loads the new learner's score."""

    def __init__(self, publisher: Publisher, practice: Practice) -> None:
        self._publisher, self._practice = publisher, practice
        super().__init__(practice.recorder, {})
        self.add_class(JUPYTER_ONLY).add_class("bj-who")
        publisher.controls.adopt(self)
        publisher.controls.on_refresh(lambda _: self._redraw(None))

    def _html(self, error: str) -> str:
        if self._practice.follow_the_learner():
            self._publisher.changed()
            self._publisher.on_landing()  # It tells the traits' observers.
        return error + self._footer()


def _question_controls(
    controls: Controls, game: Game, practice: Practice
) -> list[ipywidgets.Widget]:
    """A way to answer and to go on, then the verdict, and the score."""

    def label(_: Snapshot) -> None:
        go_on.description = "Keep going" if practice.is_time_up else practice.next_label

    def verdict(_: Snapshot) -> str:
        feedback = practice.feedback()
        said = feedback_html(feedback) if feedback else paragraph(practice.question)
        if not practice.is_time_up:
            return said
        return f'<p class="bj-summary" role="status">{literal(practice.summary())}</p>{said}'

    go_on = controls.button(
        "deal",
        practice.next_label,
        game.deal,
        "bj-move",
        tooltip="Go on.",
        why_not=practice.why_not_next,
    )
    controls.on_refresh(label)
    set_class(go_on, "bj-repeats", isinstance(practice, CountdownPractice))
    if isinstance(practice, NumberPractice):
        answering = [controls.row([go_on, _number_form(controls, practice)], "bj-moves")]
    else:
        answering = [move_buttons(controls, game, go_on)]
    if isinstance(practice, CountdownPractice):
        answering.insert(0, controls.html(partial(_cards_html, practice), "bj-discards"))
    elif practice.shows_the_tray:
        answering.insert(0, controls.html(_tray_html, "bj-discards"))
    return [
        *answering,
        controls.problem_line(),
        # A verdict on a move gives no result away, so it is not masked while the cards are dealt.
        controls.html(verdict, "bj-advice", "bj-tray"),
        controls.html(lambda _: paragraph(practice.score()), "bj-score", "bj-masked"),
    ]


def _number_form(controls: Controls, practice: NumberPractice) -> ipywidgets.Widget:
    def empty_for_each_question(_: Snapshot) -> None:
        if field.disabled == bool(practice.waiting):
            field.value, field.disabled = "", not practice.waiting

    field = controls.make(ipywidgets.Text, description=practice.asked_for, continuous_update=False)
    controls.on_input(field)
    controls.on_refresh(empty_for_each_question)
    check = controls.button(
        "check",
        "Check",
        lambda: practice.answer(field.value),
        "bj-move",
        tooltip="See whether it is right.",
        why_not=lambda _: None if practice.waiting else practice.nothing_to_answer,
    )
    return controls.row([field, check], "bj-form")


def _chart_html(practice: HandPractice, snapshot: Snapshot) -> str:
    heading, cells = practice.chart_so_far()
    return f"<p><b>{heading}</b></p>{grid_html(snapshot.rules, cells, practice.kinds)}"


def _cards_html(practice: CountdownPractice, _: Snapshot) -> str:
    faces = "".join(card_html(card, card.name) for card in practice.face_up())
    return f'<div class="bj-countdown"><div>{faces}</div>{practice.place()}</div>'


def _tray_html(snapshot: Snapshot) -> str:
    """The cards that have been dealt, beside one deck for scale."""
    decks, shoe = snapshot.rules.decks, decks_in_words(snapshot.rules)
    pixels = 72 / max(decks, 2)

    def pile(cards: float, room: float, label: str) -> str:
        stack = f'<i style="height:{cards * pixels:.1f}px"></i>'
        return f'<figure><div style="height:{room * pixels:.1f}px">{stack}</div>{label}</figure>'

    piles = pile(snapshot.decks_gone, decks, f"Discards, from {shoe}") + pile(1, 1, "One deck")
    return f'<div class="bj-piles" role="img" aria-label="{tray_in_words(snapshot)}">{piles}</div>'
