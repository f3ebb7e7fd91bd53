"""Practice at turning a running count into a true one."""

from ...core.counting import HI_LO, running_count, true_count
from ...core.house_rules import decks_in_words
from ...game.snapshot import Snapshot
from ...game.table import Table
from ...text.answers import as_typed, read_number
from ...text.report import FlatRow
from ..coach.review import Feedback
from ..quiz.kinds import problem_from
from ..quiz.problem import Problem
from ..stacking import part_dealt_shoe
from .running_count import CountPractice

_LOWEST, _HIGHEST = -4, 7  # The true counts that are aimed for.


class TrueCountPractice(CountPractice):
    """Plays a round from somewhere in a shoe. The decks left are judged from the discard tray."""

    kind, asked_for = "true count", "True count"
    question = "Deal a hand. Then divide the running count by the decks that are still in the shoe."

    def ask(self) -> None:
        rules, random = self.table.rules, self.table.random
        aim = _LOWEST + (_HIGHEST - _LOWEST) * random.random()
        self.table.shoe = part_dealt_shoe(rules, random, HI_LO, aim)
        super().ask()
        self.question = self._problem(self.table.snapshot()).text

    def answer(self, count: object) -> None:
        self.host.move(self._convert, as_typed(count))

    def _problem(self, snapshot: Snapshot) -> Problem:
        facts = {"running": running_count(snapshot.unseen), "left": max(snapshot.cards_left, 1)}
        return problem_from({"kind": self.kind, **facts}, snapshot.rules)

    def _convert(self, table: Table, typed: str) -> None:
        snapshot = self.open_question()
        problem = self._problem(snapshot)
        right = problem.mark(typed).right
        self.save(problem.facts, typed)
        said, count = float(read_number(typed, "").value), true_count(snapshot.unseen)
        row: FlatRow = {"round": snapshot.round, "running": problem.facts["running"], "said": said}
        row |= {"count": count, "off_by": abs(said - count)}
        headline = f"{'✓' if right else '✗'} The true count is {problem.answer()}."
        self.record(Feedback(right, headline, problem.working()), row)


def tray_html(snapshot: Snapshot) -> str:
    """The cards that have been dealt, beside one deck for scale."""
    decks, shoe = snapshot.rules.decks, decks_in_words(snapshot.rules)
    gone, pixels = decks - snapshot.cards_left / 52, 72 / max(decks, 2)

    def pile(cards: float, room: float, label: str) -> str:
        stack = f'<i style="height:{cards * pixels:.1f}px"></i>'
        return f'<figure><div style="height:{room * pixels:.1f}px">{stack}</div>{label}</figure>'

    told = f"The discard tray holds about {round(2 * gone) / 2:g} of {shoe}."
    piles = pile(gone, decks, f"Discards, from {shoe}") + pile(1, 1, "One deck")
    return f'<div class="bj-piles" role="img" aria-label="{told}">{piles}</div>'
