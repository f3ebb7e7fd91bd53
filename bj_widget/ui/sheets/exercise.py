"""A programming exercise in a cell."""

from collections.abc import Callable, Iterable

from markupsafe import escape

from ...core.rules import Rules, read_rules, rules_name
from ...teaching.exercises.assignment import Assignment
from ...teaching.exercises.verdict import Verdict, cards_in
from ...teaching.records.desk import Desk
from ...teaching.records.key import GATHERED
from ...teaching.records.lines import solution_fields
from ...teaching.records.solutions import best_for, is_worth_saving
from ...text.files import Save
from ...text.markup import paragraph, with_code
from ...text.slips import check_setting, checks_keywords, chosen_at_first
from ...text.words import present
from ..widget import synced
from .sheet import Sheet, button, cards_html, redraw
from .who import WhoIsWorking

_IDLE_SETTINGS = chosen_at_first("Exercise", "rules", "save", "edge", "solution", "cases", "hints")


class Exercise(Sheet):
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

    @checks_keywords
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
        self._assignment = Assignment(
            task, name, read_rules(rules), edge=edge, solution=solution, cases=cases, hints=hints
        )
        if (key := GATHERED.get()) is not None:
            key.append(self._assignment)
        self._desk = Desk(save if key is None else False, student)
        self._who = WhoIsWorking(self._desk, self, lambda: None)
        self._hints_shown = 0
        super().__init__(self._html, {**self._who.commands, "hint": lambda _: self.hint()})

    def check(self, function: object) -> Verdict:
        """Try your function, as often as you like. Show the result to see what to mend.

        The result's `passed` is True or False. Your best try is saved, with its source.
        """
        findings, attempt = self._assignment.check(function)
        if attempt and is_worth_saving(attempt, self._assignment, self._desk.learner()):
            self._desk.add(**solution_fields(self._assignment, attempt))
        redraw(self)
        return Verdict(findings)

    def hint(self) -> str:
        """The next hint. After the last, it is the last again."""
        hints = self._assignment.hints
        self._hints_shown = min(self._hints_shown + 1, len(hints))
        redraw(self)
        return hints[self._hints_shown - 1] if hints else "This exercise has no hints."

    @synced
    def passed(self) -> bool:
        """Whether any of this student's tries has passed."""
        best = best_for(self._assignment, self._desk.learner())
        return best is not None and best.passed

    @property
    def name(self) -> str:
        """What it is saved under."""
        return self._assignment.name

    @synced
    def student(self) -> str:
        """Who is working. Set it for someone else. A first name claims the nameless work."""
        return self._desk.learner().name

    @student.setter
    def _set_student(self, name: str) -> None:
        self._desk.set_student(name)

    def __homework__(self) -> Assignment:
        return self._assignment

    def __setattr__(self, name: str, value: object) -> None:
        check_setting(self, name, ["student"], _IDLE_SETTINGS)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        examples = [call for _, call in self._assignment.examples()]
        who = f"Working as {self.student}." if self.student else ""
        heading = " ".join(present(f"Exercise: {self.name}.", self._standing(), who))
        return "\n".join([heading, self._assignment.text, *examples, *self._hints()])

    def _hints(self) -> list[str]:
        shown = self._assignment.hints[: self._hints_shown]
        return [f"Hint {number}: {hint}" for number, hint in enumerate(shown, 1)]

    def _standing(self) -> str:
        best = best_for(self._assignment, self._desk.learner())
        return f"Your best try has {best.result}." if best else "Not tried yet."

    def _html(self, error: str) -> str:
        assignment = self._assignment
        heading = f"{self.name} · {rules_name(assignment.rules)} rules"
        examples = "".join(_example(*each) for each in assignment.examples())
        hints = "".join(paragraph(hint, "status") for hint in self._hints())
        if self._hints_shown < len(assignment.hints):
            hints += button("Another hint" if hints else "Hint", "hint", key="?")
        return (
            f"<header><span>{escape(heading)}</span><span>{self._standing()}</span></header>"
            f'<div class="bj-cloth"><h3>{with_code(assignment.text)}</h3>{examples}</div>'
            f'<div class="bj-respond">{hints}</div>{error}{self._who.html()}'
        )


def _example(arguments: dict[str, object], call: str) -> str:
    hands = {name: cards_in(value) for name, value in arguments.items()}
    cards = "".join(cards_html(name, hand) for name, hand in hands.items() if hand)
    return f'<div class="bj-example">{cards}<p><code>{escape(call)}</code></p></div>'
