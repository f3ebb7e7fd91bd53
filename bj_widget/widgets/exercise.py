"""A programming exercise in a cell."""

from collections.abc import Callable, Iterable
from typing import Any

from markupsafe import escape

from ..classroom.key import GATHERED
from ..core.rules import Rules, read_rules
from ..teaching.assignment import Assignment, Results
from ..teaching.attempts import SavedLine
from ..teaching.checking import Verdict, cards_in
from ..teaching.marks import Marked, Score, merit, result_in_words
from ..text.files import Save
from ..text.reports import paragraph, with_code
from ..text.words import present
from .answer_sheet import AnswerSheet, recorder_for
from .sheet import button, cards_html
from .widget import synced


class Exercise(AnswerSheet):
    """A function to write, which marks itself. Show it for the task, and then call `check`.

    task      "card value", "hand total", "dealer hits", "outcome", "bust chance", "running count"
              or "strategy"; or your own task in words, with a `solution` and `cases`
    name      what it is saved under. Exercises that share a name add up to one mark.
    student   who is working; by default, whoever is working in this folder
    save      True keeps the best try in the working folder; or give a path, or False
    edge      the house edge that a "strategy" must reach: 0.01 by default, which is 1%
    solution  your own function, whose answers are the right ones
    cases     the arguments to try, as a list of tuples: `[(["A", "5"],), (["K", "9"],)]`
    hints     sentences, which are shown one at a time on request
    """

    def __init__(
        self,
        task: str,
        name: str | None = None,
        student: str | None = None,
        rules: Rules | str = "classic",
        save: Save = True,
        *,
        edge: float | None = None,
        solution: Callable[..., object] | None = None,
        cases: Iterable[tuple[object, ...]] | None = None,
        hints: Iterable[str] | None = None,
    ) -> None:
        self._work = Assignment(
            task, name, read_rules(rules), edge=edge, solution=solution, cases=cases, hints=hints
        )
        self._hints_shown = 0
        super().__init__(recorder_for(save, student), {"hint": lambda _: self.hint()})
        if (gathered := GATHERED.get()) is not None:
            gathered.append(self)

    @classmethod
    def sealed(
        cls, exercise: dict[str, Any], student: str | None = None, save: Save = True
    ) -> "Exercise":
        """What `bj-teacher assign` puts in the students' copy, in place of one with a solution."""
        results = Results(**exercise["results"])
        task, name, rules = exercise["task"], exercise["name"], Rules(**exercise["rules"])
        own = {"solution": results, "cases": results.cases, "hints": exercise["hints"]}
        return cls(task, name, student, rules, save, **own)

    def check(self, function: object) -> Verdict:
        """Try your function, as often as you like. Show the result to see what to mend.

        The result's `passed` is True or False. Your best try is saved, with its source.
        """
        verdict, fields = self._work.check(function)
        if fields and self._is_worth_saving(line := self._recorder.line_with(**fields)):
            self._recorder.journal.add(line)
        self._redraw()
        return verdict

    def hint(self) -> str:
        """The next hint. After the last, it is the last again."""
        hints = self._work.hints
        self._hints_shown = min(self._hints_shown + 1, len(hints))
        self._redraw()
        return hints[self._hints_shown - 1] if hints else "This exercise has no hints."

    @synced
    def passed(self) -> bool:
        """Whether any of this student's tries has passed."""
        return bool((best := self._best()) and best.right)

    @property
    def name(self) -> str:
        """What it is saved under."""
        return self._work.name

    def __repr__(self) -> str:
        examples = [call for _, call in self._work.examples()]
        who = f"Working as {self.student}." if self.student else ""
        heading = " ".join(present(f"Exercise: {self.name}.", self._standing(), who))
        return "\n".join([heading, self._work.text, *examples, *self._hints()])

    def _best(self) -> Marked | None:
        score = Score(self._recorder.learner(), self.name, exercises=[self._work])
        return score.exercises.get(self._work.task)

    def _is_worth_saving(self, line: SavedLine) -> bool:
        """Whether it is the best so far, or as good and written differently."""
        if not ((best := self._best()) and (new := line.attempt)):
            return True
        old, target = best.attempts[-1], self._work.target
        is_different = (new.typed, new.facts) != (old.typed, old.facts)
        return is_different and merit(new, target) >= merit(old, target)

    def _hints(self) -> list[str]:
        shown = self._work.hints[: self._hints_shown]
        return [f"Hint {number}: {hint}" for number, hint in enumerate(shown, 1)]

    def _standing(self) -> str:
        if best := self._best():
            return f"Your best try has {result_in_words(best)}."
        if self._work.task in Score(self._recorder.learner(), self.name).exercises:
            return "This has changed since your last try. Check your function again."
        return "Not tried yet."

    def _html(self, error: str) -> str:
        assignment = self._work
        heading = f"{self.name} · {assignment.rules.name} rules"
        examples = "".join(_example(*each) for each in assignment.examples())
        hints = "".join(paragraph(hint, "status") for hint in self._hints())
        if self._hints_shown < len(assignment.hints):
            hints += button("Another hint" if hints else "Hint", "hint", key="?")
        return (
            f"<header><span>{escape(heading)}</span><span>{self._standing()}</span></header>"
            f'<div class="bj-cloth"><h3>{with_code(assignment.text)}</h3>{examples}</div>'
            f'<div class="bj-respond">{hints}</div>{error}{self._footer()}'
        )


def _example(arguments: dict[str, object], call: str) -> str:
    hands = {name: cards_in(value) for name, value in arguments.items()}
    cards = "".join(cards_html(name, hand) for name, hand in hands.items() if hand)
    return f'<div class="bj-example">{cards}<p><code>{escape(call)}</code></p></div>'
