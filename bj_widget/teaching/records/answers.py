"""The format of a progress file, which docs/practice.md describes. Old files must always open."""

import json
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from ...core.options import OPTIONS
from ...core.rules import Rules
from ...text.answers import as_typed
from ...text.files import decoded
from ...text.inputs import read_text, whole_number
from ...text.money import exact_number
from ..quiz.kinds import problem_from
from ..quiz.problem import Facts

VERSION = 1
MARKER = "bj_progress"  # Every line starts with it, and its value is the version.
LONGEST_STUDENT = 200


class NewerFile(ValueError):
    pass


class Answer(NamedTuple):
    """One saved answer, marked afresh."""

    time: datetime
    student: str
    title: str  # The quiz's name, or the drill's focus.
    is_drill: bool
    number: int | None  # Its place in a quiz, from 1; None for a drill or for extra practice.
    out_of: int | None
    rules: Rules
    facts: Facts
    typed: str
    right: bool
    net: float  # What a drill's hand won.


class Contents(NamedTuple):
    answers: list[Answer]
    student: str  # The name that was last given.
    damaged: list[int]  # Line numbers.


def read_student(name: object) -> str:
    name = " ".join(read_text(name, "A student's name", LONGEST_STUDENT).split())
    return unicodedata.normalize("NFC", name)


def line_of(**fields: object) -> bytes:
    now = datetime.now().astimezone().isoformat(timespec="milliseconds")
    return json.dumps({MARKER: VERSION, "time": now, **fields}).encode("ascii") + b"\n"


def stored_rules(rules: Rules) -> dict[str, object]:
    """The options that differ from the classic ones, which never change."""
    changed = {o: getattr(rules, o) for o in OPTIONS if getattr(rules, o) != getattr(Rules, o)}
    return {o: v if isinstance(v, int | str) else str(v) for o, v in changed.items()}


def progress_text(content: bytes) -> str:
    """A file that is cut short or damaged reads a byte a letter, so its marks and zeros go here."""
    return decoded(content).replace("\0", "").lstrip("ÿþï»¿")


def read_answers(text: str) -> Contents:
    answers: list[Answer] = []
    names: list[str] = []
    damaged = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line.strip():
                _read_line(json.loads(line), answers, names)
        except NewerFile:
            raise
        except (
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            damaged.append(number)
    # What was answered before any name was given belongs to the first one that was.
    first = next(iter(names), "")
    answers = [each if each.student else each._replace(student=first) for each in answers]
    return Contents(answers, names[-1] if names else "", damaged)


def _read_line(line: dict[str, Any], answers: list[Answer], names: list[str]) -> None:
    if whole_number(line[MARKER], "The version", 1) > VERSION:
        raise NewerFile("it was written by a newer bj-widget. Upgrade to read it")
    student, time = read_student(line.get("student", "")), datetime.fromisoformat(line["time"])
    if "question" not in line:
        names.append(read_student(line["student"]))
        return
    rules, typed = _rules(json.dumps(line["rules"])), as_typed(line["answer"])
    out_of = whole_number(line["of"], "of", 1, 10**6) if "number" in line else None
    answer = Answer(
        time=time if time.tzinfo else time.astimezone(),
        student=student,
        title=read_text(line["drill" if "drill" in line else "quiz"], "A title", 1000),
        is_drill="drill" in line,
        number=out_of and whole_number(line["number"], "number", 1, out_of),
        out_of=out_of,
        rules=rules,
        facts=line["question"],
        typed=typed,
        right=problem_from(line["question"], rules).mark(typed).right,
        net=float(exact_number(line["net"], "net")) if "net" in line else 0.0,
    )
    answers.append(answer)


@lru_cache(maxsize=256)
def _rules(stored: str) -> Rules:
    return Rules(**json.loads(stored))


def first_answers(answers: Iterable[Answer]) -> dict[int, Answer]:
    """Of one student's answers to one quiz, those that count: the earliest to each question."""
    counting: dict[int, Answer] = {}
    for answer in sorted(answers, key=lambda each: each.time):
        if answer.number is not None:
            counting.setdefault(answer.number, answer)
    return counting


def same_student(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
