"""A learner's own progress."""

import json
import os
from collections import defaultdict
from datetime import date
from itertools import cycle
from pathlib import Path
from statistics import fmean
from typing import Any

from ..analysis.cells import ROWS, row_of
from ..analysis.grid import Cell, grid_html
from ..analysis.hand_arrays import CARDS, column
from ..core.rules import first_round_rules
from ..simulation.plots import INK, SERIES, Axis, Dots, Line, Plot, Shape, svg_of
from ..simulation.result_plots import Drawing, drawn
from ..text.files import read_save
from ..text.reports import FlatRow, Report, Section, paragraph
from ..text.words import listed
from .attempts import Attempt
from .journal import FILE_NAME, Recorder, open_journal
from .learners import Learner, Learners
from .marks import COLUMNS, drill_rows, grades_table, in_order, result_in_words, saved_scores
from .question import hand_of
from .schedule import Schedule

_DAYS_SHOWN, _WEAK_SHOWN = 14, 8


class Progress(Report):
    """What is done, accuracy by day, and the weak cells, for whoever is working."""

    def __init__(self, path: Path, learners: Learners) -> None:
        self._path, self._mine = path, learners.owner or Learner("")
        self._rows = {learner: _rows_of(learner) for learner in learners.everyone()}
        answers = self._answers = _marked_as_now(self._mine)
        moves = [answer for answer in answers if answer.facts["kind"] == "best move"]
        # A chart is for one set of rules: those last practised.
        self._rules = moves[-1].rules if moves else None
        charted = first_round_rules(self._rules) if self._rules else None
        # By hand and up card, as `due` gives them.
        self._schedule: Schedule[tuple[str, str]] = Schedule(())
        self._marks: dict[tuple[str, str], list[bool]] = defaultdict(list)
        for answer in answers:
            if answer.facts["kind"] == "index play":
                item = answer.facts["play"], ""
            elif answer.facts["kind"] == "best move" and first_round_rules(answer.rules) == charted:
                item = _hand_and_up(*cell_of(answer))
            else:
                continue
            self._marks[item].append(answer.right)
            if answer.is_drill:
                self._schedule.mark(item, answer.right, answer.time)

    def due(self) -> list[dict[str, Any]]:
        """A flat dict for each hand to practise now, the weakest first: `hand`, `up` and `due`.

        An index play is written out as the `hand`, and has no `up`.
        """
        cards = self._schedule.cards
        return [
            {"hand": hand, "up": up, "due": cards[hand, up].due.isoformat(timespec="seconds")}
            for hand, up in self._schedule.due()
        ]

    def plot(self) -> Drawing:
        """A figure of your accuracy by day, with a line for each sort of drill."""
        if not (plot := self._by_day()).shapes:
            raise ValueError("There is nothing to plot yet. Try a Drill with save=True.")
        return drawn(plot)

    def _by_day(self) -> Plot:
        drilled = [answer for answer in self._answers if answer.is_drill]
        today, shapes = date.today(), list[Shape]()
        marks: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for answer in drilled:
            marks[answer.facts["kind"]][(answer.time.date() - today).days].append(answer.right)
        for (kind, by_day), colour in zip(marks.items(), cycle(SERIES)):
            days = sorted(by_day)
            shares = [fmean(by_day[day]) for day in days]
            shapes += [Line(days, shares, colour, kind), Dots(days, shares, colour)]
        if drilled:  # These keep the scale at 0 to 100%, and show at least a week.
            days = [min(-7, *(day for by_day in marks.values() for day in by_day)), 0]
            shapes += [Line(days, [share, share], INK, width=0.8) for share in (0, 1)]
        x, y = Axis("days from today"), Axis("right", "percent")
        return Plot("Accuracy by day", x, y, shapes, height=260, width=380)

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for everyone's quizzes, exercises and drills, for `pandas.DataFrame`.

        The keys are student, quiz, right, answered, questions and last_answer.
        """
        return in_order(row.copy() for rows in self._rows.values() for row in rows)

    def _sections(self) -> list[Section]:
        if not self._mine.attempts:
            by = f" by {self._mine.name}" if self._mine.name else ""
            return [
                Section(
                    [f"There are no answers{by} in {self._path.name} yet. Try a quiz or a drill."]
                )
            ]
        days: dict[str, list[Attempt]] = defaultdict(list)
        for answer in self._answers:
            days[answer.time.date().isoformat()].append(answer)
        by_day = [[day, *_accuracy(days[day])] for day in sorted(days)[-_DAYS_SHOWN:]]
        rows = self._rows[self._mine]
        keys = COLUMNS[:-1] if any(row["student"] for row in rows) else COLUMNS[1:-1]
        sections = [Section(["Your scores:"], grades_table(rows, keys))]
        if exercises := [
            [score.title, task, result_in_words(marked)]
            for score in saved_scores(self._mine)
            for task, marked in score.exercises.items()
        ]:
            sections.append(Section(["Exercises:"], [["name", "task", "best try"], *exercises]))
        if by_day:
            sections.append(Section(["By day:"], [["day", "right", "accuracy"], *by_day], (1, 2)))
        shares = {item: fmean(marks) for item, marks in self._marks.items()}
        if weak := sorted((item for item in shares if shares[item] < 1), key=shares.__getitem__):
            names = [
                f"{hand} against {up}" if up else f"“{hand}”" for hand, up in weak[:_WEAK_SHOWN]
            ]
            sections.append(Section([f"Weakest hands: {listed(names)}."]))
        return sections

    def _cell(self, row: int, up: int) -> Cell:
        marks = self._marks.get(_hand_and_up(row, up))
        return Cell(f"{sum(marks)}/{len(marks)}", marked=not all(marks)) if marks else Cell("")

    def _picture(self) -> str:
        by_day = self._by_day()
        plot = svg_of(by_day) if by_day.shapes else ""
        if self._rules is None:
            return plot
        key = (
            "Each cell shows how often you were right, out of the times that you were asked, "
            "under the rules that you last practised. A red cell has at least one mistake."
        )
        return plot + paragraph(key) + grid_html(self._rules, self._cell, key=False)


def _rows_of(learner: Learner) -> list[FlatRow]:
    rows = [score.row(learner.name) for score in saved_scores(learner)]
    return in_order(rows + drill_rows(learner.name, learner))


def _marked_as_now(learner: Learner) -> list[Attempt]:
    """Every answer that has a mark, as it is now that any key has been corrected or published."""
    now = {
        attempt.id: marked.right and attempt is marked.attempts[-1]
        for score in saved_scores(learner)
        for marked in score.questions.values()
        for attempt in marked.attempts
        if marked.right is not None
    }
    return [
        each._replace(right=now.get(each.id, each.right))
        for each in learner.attempts
        if each.id in now or not (each.is_sealed or each.is_an_exercise)
    ]


def print_scores() -> None:
    """What the map of the course says of each quiz, and of practice: see js/src/page/map.ts."""
    recorder = Recorder(save=True)
    said = {}
    for score in saved_scores(recorder.learner()):
        if not score.questions:
            said[score.title] = f"✓ {score.right} passed" * bool(score.right)
        elif score.answered >= score.length:
            result = "all answered" if score.is_sealed else f"{score.right} of {score.length}"
            said[score.title] = f"✓ {result}"
    if recorder.learner().drilled():
        said["practice"] = f"{len(progress().due()) or 'none'} due"
    print(json.dumps(said))


def _accuracy(answers: list[Attempt]) -> list[str]:
    right = sum(answer.right for answer in answers)
    return [f"{right:,} of {len(answers):,}", f"{right / len(answers):.0%}"]


def _hand_and_up(row: int, up: int) -> tuple[str, str]:
    return str(ROWS[row]), CARDS[up].rank


def cell_of(answer: Attempt) -> tuple[int, int]:
    hand, up = hand_of(answer.facts["hand"]), hand_of(answer.facts["dealer"]).cards[0]
    return row_of(hand, answer.rules), column(up)


def progress(path: str | os.PathLike[str] | None = None) -> Progress:
    """What your quizzes, exercises and drills have saved. Show it, or take its `rows()`.

    It reads the progress file in the working folder, unless you give the `path` of another.
    """
    file = read_save(True if path is None else Path(path), FILE_NAME)
    assert file is not None
    if path is not None and not Path(path).expanduser().exists():
        raise ValueError(f"There is no progress file at {file}.")
    return Progress(file, open_journal(file).learners)
