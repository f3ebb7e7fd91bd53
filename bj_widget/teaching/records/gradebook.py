"""A class's grades, from the files that it handed in."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ...text.report import Section, report_html, report_text
from ...text.slips import checks_keywords
from ...text.words import counted
from .answers import MARKER, Answer, Contents, progress_text, read_answers
from .grades import COLUMNS, counting, grade, grades_table

LARGEST_HAND_IN = 5_000_000  # Bytes: about 20,000 answers.
_START = 64_000  # How much of a file is read to see whether it is a hand-in.
_HARDEST_SHOWN = 10


class Gradebook:
    """Each student's score in each quiz. Made by `gradebook`.

    problems  {file: what was wrong with it}; whatever could be read of it is still graded
    """

    def __init__(self, answers: Iterable[Answer], problems: dict[str, str]) -> None:
        self._counting, self.problems = counting(answers), problems

    def rows(self) -> list[dict[str, str | int]]:
        """A flat dict for each student and quiz, ready for `pandas.DataFrame`."""
        return [grade(title, answers) for (_, title), answers in self._counting.items()]

    def hardest(self) -> list[dict[str, str | int]]:
        """Each quiz's kinds of question, and each of your own, with the least often right first."""
        marks: dict[tuple[str, str], list[bool]] = defaultdict(list)
        for (_, title), answers in self._counting.items():
            for answer in answers:
                asked = answer.facts["text" if answer.facts["kind"] == "own" else "kind"]
                marks[title, asked].append(answer.right)
        ranked = sorted(marks.items(), key=lambda item: sum(item[1]) / len(item[1]))
        return [
            {"quiz": quiz, "question": question, "right": sum(each), "answered": len(each)}
            for (quiz, question), each in ranked
        ]

    def __repr__(self) -> str:
        return report_text([self._grades(), *remarks(self)])

    def _repr_html_(self) -> str:
        return report_html([self._grades(), *remarks(self)])

    def _grades(self) -> Section:
        if not self._counting:
            return Section(["No answers were found."])
        return Section([], grades_table(self.rows(), COLUMNS), (2, 3, 4))


def remarks(book: Gradebook) -> list[Section]:
    sections = []
    if hardest := book.hardest()[:_HARDEST_SHOWN]:
        sections.append(
            Section(["The hardest questions:"], grades_table(hardest, list(hardest[0])))
        )
    if book.problems:
        sections.append(Section([f"{name}: {why}." for name, why in book.problems.items()]))
    return sections


@checks_keywords
def gradebook(folder: str | os.PathLike[str]) -> Gradebook:
    """Mark again every progress file in a folder and its subfolders, whatever they are called.

    Nothing in a file is ever run. It is for practice, and is no proof against cheating.
    """
    top = Path(folder).expanduser()
    if not top.is_dir():
        raise ValueError(f"There is no folder at {top}.")
    answers, problems = [], {}
    for path in sorted(top.rglob("*")):
        name = path.relative_to(top).as_posix()
        if not path.is_file() or path.name.startswith("._"):  # A Mac adds those to a zip.
            continue
        try:
            found, _, damaged = _read_hand_in(path)
        except (OSError, ValueError) as error:
            problems[name] = f"not graded, because {getattr(error, 'strerror', None) or error}"
            continue
        if damaged:
            problems[name] = f"{counted(len(damaged), 'damaged line')}, from line {damaged[0]}"
        answers += [a if a.student else a._replace(student=f"(no name) {name}") for a in found]
    return Gradebook(answers, problems)


def _read_hand_in(path: Path) -> Contents:
    with path.open("rb") as file:
        start = file.read(_START)
        if not re.search(rf'(^|\r)\s*\{{"{MARKER}"', progress_text(start), re.MULTILINE):
            if path.suffix.lower() == ".zip":
                raise ValueError("it is a zip file. Unpack it here")
            if "progress" in path.name.lower():
                raise ValueError("there are no saved answers in it")
            return Contents([], "", [])
        content = start + file.read(LARGEST_HAND_IN)
    if len(content) > LARGEST_HAND_IN:
        raise ValueError(f"it is over {LARGEST_HAND_IN // 10**6} MB")
    return read_answers(progress_text(content))
