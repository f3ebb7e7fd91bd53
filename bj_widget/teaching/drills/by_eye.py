"""Practice at judging the tray of discards: by itself, and to work out a true count."""

from ...analysis.counting.count import Count, system_of
from ...core.counting import HI_LO
from ...core.house_rules import decks_in_words
from ...core.rules import Rules
from ...game.snapshot import Snapshot
from ...text.answers import read_number
from ...text.report import FlatRow
from ..coach.review import Feedback
from ..desk import Desk
from ..quiz.kinds import problem_from
from ..quiz.on_counting import decks_in
from ..quiz.problem import Facts, Problem
from ..stacking import part_dealt_shoe
from .by_number import NumberPractice
from .practice import check_keeps_a_count

_LOWEST, _HIGHEST = -4, 7  # The true counts that are aimed for.


class DecksPractice(NumberPractice):
    kind, asked_for, scored_as, next_label = "decks", "Decks left", "trays", "Next tray"
    nothing_to_answer = "This tray is done. Go on to the next."

    def __init__(self, rules: Rules, seed: int | None, desk: Desk) -> None:
        super().__init__(check_keeps_a_count(rules), self.kind, seed, desk)

    def show_more(self) -> Facts:
        self.table.shoe = part_dealt_shoe(self.table.rules, self.table.random, HI_LO, 0)
        facts = {"kind": self.kind, "left": len(self.table.shoe)}
        self.question = problem_from(facts, self.table.rules).text
        return facts

    def verdict(self, problem: Problem, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        said, decks = float(decks_in(typed)), problem.facts["left"] / 52
        headline = f"{'✓' if right else '✗'} There are {problem.answer()} decks left."
        row: FlatRow = {"said": said, "decks": decks, "off_by": abs(said - decks)}
        return Feedback(right, headline, problem.working()), row

    def picture(self, snapshot: Snapshot) -> str:
        return _tray_html(snapshot)

    def in_place_of_the_table(self) -> str:
        return _tray_in_words(self.table.snapshot())


class TrueCountPractice(NumberPractice):
    """Plays a round from somewhere in a shoe. The decks left are judged from the discard tray."""

    kind, asked_for = "true count", "True count"
    question = "Deal a hand. Then divide the running count by the decks that are still in the shoe."

    def __init__(
        self, rules: Rules, seed: int | None, desk: Desk, count: Count, players: int
    ) -> None:
        if not count.balanced:
            raise ValueError(
                f'The count {count} is unbalanced, so it has no true count. Use focus="count".'
            )
        super().__init__(check_keeps_a_count(rules), self.kind, seed, desk, players)
        self._system = system_of(count)

    def show_more(self) -> Facts:
        rules, random = self.table.rules, self.table.random
        aim = _LOWEST + (_HIGHEST - _LOWEST) * random.random()
        self.table.shoe = part_dealt_shoe(rules, random, self._system, aim)
        self.table.deal()
        self.play_out()
        snapshot = self.table.snapshot()
        running, left = float(self._system.running(snapshot.unseen)), max(snapshot.cards_left, 1)
        facts = {"kind": self.kind, "running": running, "left": left}
        self.question = problem_from(facts, rules).text
        return facts

    def verdict(self, problem: Problem, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        said, running = float(read_number(typed, "").value), problem.facts["running"]
        count = 52 * running / problem.facts["left"]
        headline = f"{'✓' if right else '✗'} The true count is {problem.answer()}."
        row: FlatRow = {"running": running, "said": said, "count": count}
        return Feedback(right, headline, problem.working()), row | {"off_by": abs(said - count)}

    def picture(self, snapshot: Snapshot) -> str:
        return _tray_html(snapshot)


def _decks_gone(snapshot: Snapshot) -> float:
    return snapshot.rules.decks - snapshot.cards_left / 52


def _tray_in_words(snapshot: Snapshot) -> str:
    about = round(2 * _decks_gone(snapshot)) / 2
    return f"The discard tray holds about {about:g} of {decks_in_words(snapshot.rules)}."


def _tray_html(snapshot: Snapshot) -> str:
    """The cards that have been dealt, beside one deck for scale."""
    decks, shoe = snapshot.rules.decks, decks_in_words(snapshot.rules)
    pixels = 72 / max(decks, 2)

    def pile(cards: float, room: float, label: str) -> str:
        stack = f'<i style="height:{cards * pixels:.1f}px"></i>'
        return f'<figure><div style="height:{room * pixels:.1f}px">{stack}</div>{label}</figure>'

    piles = pile(_decks_gone(snapshot), decks, f"Discards, from {shoe}") + pile(1, 1, "One deck")
    return f'<div class="bj-piles" role="img" aria-label="{_tray_in_words(snapshot)}">{piles}</div>'
