"""A quiz in a cell."""

import re
from collections.abc import Iterator, Sequence

from markupsafe import escape

from ...core.rules import Rules, read_rules, rules_name
from ...teaching.coach.review import feedback_html
from ...teaching.quiz.own import Question, question_of
from ...teaching.quiz.problem import Problem
from ...teaching.records.journal import FILE_NAME, Save
from ...teaching.sitting import Sitting
from ...text.slips import check_setting, checks_keywords, chosen_at_first
from ...text.words import present
from .sheet import Sheet, button, cards_html, download, form, redraw

_KEYS = {"Split": "P", "Surrender": "R"}
_IDLE_SETTINGS = chosen_at_first("Quiz", "questions", "rules", "save")


class Quiz(Sheet):
    """Questions that mark themselves, one at a time: `Quiz("totals", "chances")`.

    topics     any of "totals", "outcomes", "dealer", "payouts", "legal moves", "chances",
               "expected value", "best move" and "count", and `Question`s of your own
    questions  how many in all: 10, or as many as your own
    name       what the answers are saved under
    student    who is answering; by default, the name that was typed into a quiz before
    save       True keeps the answers in the working folder; or give a path, or False

    The name and the student choose the cards, so each student gets their own, and gets them
    again tomorrow. A quiz that was begun carries on.
    """

    @checks_keywords
    def __init__(
        self,
        *topics: str | Question,
        questions: int | None = None,
        name: str | None = None,
        student: str | None = None,
        rules: Rules | str = "classic",
        save: Save = True,
    ) -> None:
        self._sitting = sitting = Sitting(
            topics,
            questions=questions,
            name=name,
            student=student,
            rules=read_rules(rules),
            save=save,
        )
        self._explaining = False
        commands = {
            "answer": self._answer,
            "next": lambda _: setattr(self, "_explaining", False),
            "practise": lambda _: sitting.practise(),
            "name": sitting.give_name,
            "download": self._download,
        }
        super().__init__(self._html, commands)

    @property
    def question(self) -> Question | None:
        """The next to be answered, or None once the quiz is finished."""
        problem = self._sitting.problem()
        return question_of(problem) if problem else None

    @property
    def right(self) -> int:
        """How many were answered correctly. Extra practice does not count."""
        return self._sitting.right

    @property
    def answered(self) -> int:
        """How many have been answered."""
        return self._sitting.answered

    @property
    def name(self) -> str:
        """What the answers are saved under."""
        return self._sitting.name

    @property
    def student(self) -> str:
        """Who is answering. Setting it does what typing a name does."""
        return self._sitting.student

    @student.setter
    def student(self, name: str) -> None:
        self._sitting.give_name(name)
        redraw(self)

    def answer(self, answer: object) -> None:
        """Answer the question. One that cannot be read raises ValueError, and is not marked."""
        self._answer(answer)
        redraw(self)

    def practise(self) -> None:
        """Once it is finished, ask fresh questions on what was missed. The score stays."""
        self._sitting.practise()
        self._explaining = False
        redraw(self)

    def __setattr__(self, name: str, value: object) -> None:
        check_setting(self, name, ["student"], _IDLE_SETTINGS)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        verdict = ""
        if self._sitting.last:
            _, feedback = self._sitting.last
            verdict = " ".join(present(feedback.headline, feedback.why))
        question = repr(self.question) if self.question else ""
        return "\n".join(present(verdict, f"Quiz: {self.name}. {self._standing()}", question))

    def _answer(self, answer: object) -> None:
        self._sitting.answer(answer)
        self._explaining = True

    def _download(self, _: str) -> None:
        if not self.student:
            raise ValueError("Save your name first, so that your teacher knows whose it is.")
        name = re.sub(r"\W+", "-", self.student).strip("-")
        download(self, f"{name}-{FILE_NAME}", self._sitting.journal.to_hand_in())

    def _standing(self) -> str:
        if number := self._sitting.number:
            return f"Question {number} of {self._sitting.length}."
        return f"Your score is {self.right} of {self._sitting.length}."

    def _html(self, error: str) -> str:
        sitting = self._sitting
        explained = sitting.last if self._explaining else None
        problem = explained[0] if explained else sitting.problem()
        if explained:
            going_on = "Next question" if sitting.problem() else "See my score"
            controls = feedback_html(explained[1]) + _main_button(going_on, "next")
        elif problem is None:
            what = "Practise what I missed" if sitting.missed else "More questions"
            controls = _main_button(what, "practise") + "<p>They will not change your score.</p>"
        elif problem.choices:
            controls = "".join(_choice_buttons(problem.choices))
        else:
            controls = form("Your answer", "answer", "Check", look="bj-main")

        place = "" if explained or not sitting.number else f"{self._standing()} "
        score = f"{self.right} of {self.answered} right." if self.answered else ""
        heading = f"{self.name} · {rules_name(sitting.rules)} rules"
        text = problem.text if problem else self._standing()
        return (
            f"<header><span>{escape(heading)}</span><span>{place}{score}</span></header>"
            f'<div class="bj-cloth">{_cards(problem)}<h3>{escape(text)}</h3></div>'
            f'<div class="bj-respond">{controls}</div>{error}{self._footer()}'
        )

    def _footer(self) -> str:
        journal = self._sitting.journal
        if journal.path is None:
            return ""
        note = "" if self.student else "Give your name for cards of your own, and to hand in."
        name = form("Your name", "name", "Save name", text=self.student)
        return (
            f"<footer>{name}{button('Download my answers', 'download')}"
            f"<span>{escape(journal.trouble or note)}</span></footer>"
        )


def _main_button(label: str, command: str) -> str:
    return button(label, command, key="Enter", look="bj-main")


def _choice_buttons(choices: Sequence[str]) -> Iterator[str]:
    """Each has a letter for a key if they all differ, and otherwise a number."""
    keys = [_KEYS.get(each, each[:1].upper()) for each in choices]
    if len(set(keys)) < len(keys) or not all(key.isascii() and key.isalpha() for key in keys):
        keys = [str(number) for number in range(1, len(choices) + 1)]
    for each, key in zip(choices, keys, strict=True):
        yield button(each, "answer", each, key=key, look="bj-choice")


def _cards(problem: Problem | None) -> str:
    if problem is None:
        return ""
    dealer = cards_html("Dealer", problem.dealer) if problem.dealer else ""
    hand = cards_html("You" if dealer else "", problem.hand) if problem.hand else ""
    return dealer + hand
