"""A quiz in a cell."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from markupsafe import escape

from ..classroom.key import GATHERED
from ..core.rules import Rules, read_rules
from ..teaching.homework import Homework, Topic
from ..teaching.journal import LARGEST_FILE
from ..teaching.question import Question
from ..teaching.quiz_run import Asking, QuizRun, Standing
from ..teaching.review import feedback_html
from ..text.files import Save, start_of
from ..text.reports import paragraph
from ..text.words import present
from .answer_sheet import AnswerSheet, recorder_for
from .sheet import button, cards_html, form
from .widget import synced

_KEYS = {"Split": "P", "Surrender": "R"}
_HAND_IN = (
    "You can still change any of them. When you are done, press Download my answers, and hand "
    "that file in. Your teacher will mark it."
)


class Quiz(AnswerSheet):
    """Questions that mark themselves, one at a time: `Quiz("totals", "chances")`.

    topics     any of "totals", "outcomes", "dealer", "payouts", "legal moves", "chances",
               "expected value", "best move" and "count"; a `Question` of your own; or a function
               that takes a `random.Random` and returns one, so that each student gets their own
    questions  how many in all: 10, or as many as your own
    name       what the answers are saved under
    student    who is answering; by default, whoever is working in this folder
    save       True keeps the answers in the working folder; or give a path, or False
    tries      how many answers each question allows, unless the quiz is sealed
    publish_answers  True makes the students' copy mark itself. Otherwise `bj-teacher` seals it.

    The name and the student choose the cards, so each student gets their own, and gets them
    again tomorrow. A quiz that was begun carries on. If it has been corrected since, the answers
    that still apply are kept, and marked again.

    `right`, `answered` and `student` are traits, so they can be observed and linked.
    """

    def __init__(
        self,
        *topics: Topic,
        questions: int | None = None,
        name: str | None = None,
        student: str | None = None,
        rules: Rules | str = "classic",
        save: Save = True,
        tries: int = 1,
        publish_answers: bool = False,
    ) -> None:
        rules = read_rules(rules)
        homework = Homework(topics, questions, name, rules, tries, publish_answers=publish_answers)
        self._open(homework, student, save)

    @classmethod
    def sealed(cls, quiz: dict[str, Any], student: str | None = None, save: Save = True) -> "Quiz":
        """What `bj-teacher assign` puts in the students' copy. It saves answers, and marks none."""
        topics, rules, made = quiz["topics"], Rules(**quiz["rules"]), cls.__new__(cls)
        homework = Homework(topics, quiz["questions"], quiz["name"], rules, is_sealed=True)
        made._open(homework, student, save)
        return made

    def _open(self, homework: Homework, student: str | None, save: Save) -> None:
        recorder = recorder_for(save, student)
        self._work, self._run = homework, QuizRun(homework, recorder)
        self._explaining = self._hinting = False
        # The state last drawn, and last read by `question`. They detect an answer to a stale one.
        self._shown: Standing | None = None
        self._read: Standing | None = None
        commands = {
            "answer": self._answer_on_the_page,
            "hint": lambda _: setattr(self, "_hinting", True),
            "next": lambda _: setattr(self, "_explaining", False),
            "practise": lambda _: self._run.practise(),
            "go to": self.go_to,
        }
        super().__init__(recorder, commands)
        if (gathered := GATHERED.get()) is not None:
            gathered.append(self)

    @property
    def question(self) -> Question | None:
        """The next to be answered, or None once the quiz is finished."""
        self._read = self._run.standing()
        return self._read.asking.question if self._read.asking else None

    @synced
    def right(self) -> int | None:
        """How many were answered correctly, or None if it is sealed. Practice does not count."""
        score = self._run.standing().score
        return None if self._work.is_sealed else score.right

    @synced
    def answered(self) -> int:
        """How many are done with: answered correctly, or with no try left."""
        return self._run.standing().score.answered

    @property
    def name(self) -> str:
        """What the answers are saved under."""
        return self._work.name

    def rename(self, name: str) -> None:
        """Correct the student's name. It is the same learner, with the same work and cards."""
        self._recorder.rename(name)
        self._read = None

    def load(self, path: str | os.PathLike[str]) -> None:
        """Bring back a file from "Download my answers", and carry on as its student."""
        self._recorder.load(start_of(Path(path).expanduser(), LARGEST_FILE))
        self._run.note_corrections()
        self._read = None
        self._redraw()

    def answer(self, answer: object) -> None:
        """Answer the question. One that cannot be read raises ValueError, and is not marked."""
        read, self._read = self._read, None
        self._answer(answer, read)
        self._redraw()

    def go_to(self, number: int | str) -> None:
        """In a sealed quiz, open the question of this number. Its last answer is what counts."""
        self._run.turn_to(number)
        self._hinting, self._read = False, None
        self._redraw()

    def practise(self) -> None:
        """Once it is finished, ask fresh questions on what was missed. The score stays."""
        self._run.practise()
        self._explaining, self._read = False, None
        self._redraw()

    def __repr__(self) -> str:
        verdict, asking = "", self._run.standing().asking
        if last := self._run.last():
            verdict = " ".join(present(last[1].headline, last[1].why))
        who = f"Working as {self.student}." if self.student else ""
        heading = " ".join(present(f"Quiz: {self.name}.", self._place(asking), who))
        question = repr(asking.question) if asking else ""
        return "\n".join(present(verdict, heading, self._run.news(), question))

    def _answer(self, answer: object, seen: Standing | None) -> None:
        if seen and seen.asking and not seen.is_same_as(self._run.standing()):
            raise ValueError("That was not marked: the question or the name has changed since.")
        before = self._run.standing().asking
        self._run.answer(answer)
        after = self._run.standing().asking
        is_asked_again = (
            before and after and after.tries_used and after.question_id == before.question_id
        )
        self._explaining, self._hinting = not (is_asked_again or self._work.is_sealed), False

    def _answer_on_the_page(self, answer: str) -> None:
        self._read = None
        self._answer(answer, self._shown)

    def _choose_student(self, name: str) -> None:
        super()._choose_student(name)
        self._read = None

    def _download(self, _: str) -> None:
        self._run.note_corrections()
        super()._download(_)

    def _take_name(self, name: str) -> None:
        """Update `_shown`, so that an answer sent along with a name is not refused as stale."""
        shown = self._shown
        super()._take_name(name)
        self._shown = shown and shown._replace(learner=self._recorder.learner())

    def _place(self, asking: Asking | None) -> str:
        if asking and asking.number:
            return f"Question {asking.number} of {len(self._work.question_ids)}."
        if self._work.is_sealed:
            return "Every question has an answer."
        return f"Your score is {self.right} of {len(self._work.question_ids)}."

    def _html(self, error: str) -> str:
        _, score, asking = self._shown = self._run.standing()
        last = self._run.last()
        question = asking.question if asking else None
        place = f"{self._place(asking)} " if asking and asking.number else ""
        tally = f"{score.right} of {score.answered} right." if score.answered else ""
        if self._work.is_sealed:
            tally, controls = f"{score.answered} answered.", self._sealed_controls(asking)
        elif last and self._explaining:
            (question, feedback), place = last, ""
            controls = feedback_html(feedback) + _main_button(
                "Next question" if asking else "See my score", "next"
            )
        elif asking:
            not_yet = self._run.so_far()
            controls = feedback_html(not_yet) if not_yet else ""
            controls += self._controls(asking.question, "Check", hinted=not_yet is not None)
        else:
            what = "Practise what I missed" if self._run.missed() else "More questions"
            controls = _main_button(what, "practise") + paragraph(
                "This will not change your score."
            )

        heading = f"{self.name} · {self._work.rules.name} rules"
        text, rule = (question._asks, question._rule) if question else (self._place(None), "")
        cloth = f"{_cards(question)}<h3>{escape(text)}</h3>{paragraph(rule)}"
        results = "".join(
            f"<li>{escape(repr(asked))}{feedback_html(feedback)}</li>"
            for asked, feedback in self._run.results()
        )
        return (
            f"<header><span>{escape(heading)}</span><span>{place}{tally}</span></header>"
            f'<div class="bj-cloth">{cloth}</div>'
            f'<div class="bj-respond">{controls}{paragraph(self._run.news())}</div>{error}'
            f"""{f'<ul class="bj-results">{results}</ul>' if results else ""}{self._footer()}"""
        )

    def _sealed_controls(self, asking: Asking | None) -> str:
        last, answered = self._run.last(), self._run.standing().score.questions
        said = last[1] if last else self._run.so_far()
        controls = self._controls(asking.question, "Save answer") if asking else paragraph(_HAND_IN)
        numbers = "".join(
            button(
                f"{number}{' saved' * (question_id in answered)}",
                "go to",
                str(number),
                look="bj-current" if asking and asking.question_id == question_id else "",
            )
            for number, question_id in enumerate(self._work.question_ids, 1)
        )
        return (
            f"{controls}{feedback_html(said) if said else ''}"
            f'<nav aria-label="Questions"><span>Go to question</span>{numbers}</nav>'
        )

    def _controls(self, question: Question, submit: str, hinted: bool = False) -> str:
        controls = form("Your answer", "answer", submit, look="bj-main")
        if question.choices:
            controls = "".join(_choice_buttons(question.choices))
        if hinted or not question.hint:
            return controls
        return controls + (
            paragraph(question.hint, "status") if self._hinting else button("Hint", "hint", key="?")
        )


def _main_button(label: str, command: str) -> str:
    return button(label, command, key="Enter", look="bj-main")


def _choice_buttons(choices: Sequence[str]) -> Iterator[str]:
    """The keys are first letters if those all differ. Or numbers, unless a choice has a digit."""
    keys = [_KEYS.get(each, each[:1].upper()) for each in choices]
    if len(set(keys)) < len(keys) or not all(key.isascii() and key.isalpha() for key in keys):
        has_digits = any(letter.isdigit() for each in choices for letter in each)
        keys = ["" if has_digits else str(number) for number in range(1, len(choices) + 1)]
    for each, key in zip(choices, keys, strict=True):
        yield button(each, "answer", each, key=key, look="bj-choice")


def _cards(question: Question | None) -> str:
    if question is None:
        return ""
    dealer = cards_html("Dealer", question.dealer) if question.dealer else ""
    hand = cards_html("You" if dealer else "", question.hand) if question.hand else ""
    return dealer + hand
