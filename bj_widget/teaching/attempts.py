"""The lines of a progress file, which docs/formats.md describes. Old files must always open."""

import hashlib
import json
import math
import secrets
import unicodedata
from collections import defaultdict
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from ..analysis.cells import from_letters
from ..analysis.chart import Chart
from ..core.rules import Rules
from ..text.answers import as_typed
from ..text.inputs import flag, read_text, whole_number
from .checking import LONGEST_SOURCE
from .homework import MOST_TRIES, QuestionId, question_from, topic_of
from .question import Facts, has_its_key

VERSION = 3
MARKER = "bj_progress"  # Every line starts with it, and its value is the version.
LONGEST_STUDENT = 200
TICK = 0.001  # Seconds. A learner's every line is at least this much later than the one before.

Stored: TypeAlias = dict[str, Any]
Placed: TypeAlias = tuple[QuestionId, Facts] | None  # Which question an answer is to, and its key.


class NewerFile(ValueError):
    pass


class Attempt(NamedTuple):
    """One saved answer to a question, or one try at an exercise."""

    id: str
    order: float
    time: datetime
    title: str  # The quiz's or the exercise's name, or the drill's focus.
    rules: Rules
    # A question. Or for an exercise: `passed`, `right` and `results`, or `chart` and `edge`.
    facts: Facts
    typed: str  # The answer, or the code.
    right: bool = False  # By the answer key saved in `facts`. marks.py gives the final mark.
    question_id: QuestionId | None = None  # Which of a quiz's questions. None for extra practice.
    seed: str | None = None  # The random seed of its question. None in version 1 files.
    task: str = ""  # An exercise's.
    net: float = 0  # What a drill's hand won.
    is_drill: bool = False
    is_sealed: bool = False

    @property
    def is_an_exercise(self) -> bool:
        return bool(self.task)


class Terms(NamedTuple):
    """What a learner's answers to one quiz are marked against."""

    length: int
    tries: int
    sealed: bool
    # By id, each answer whose question has been corrected or removed since it was given.
    changes: dict[str, Placed]


class SavedLine(NamedTuple):
    """It has an `attempt`, or a quiz's `terms`, or both. With neither, it says who is working."""

    id: str
    learner: str
    student: str
    order: float
    stored: Stored
    title: str = ""
    attempt: Attempt | None = None
    terms: Terms | None = None
    also: tuple[str, ...] = ()  # In versions 1 and 2: the ids of other learners to merge in.

    @property
    def says_who_is_working(self) -> bool:
        return self.attempt is None and self.terms is None


def read_student(name: object) -> str:
    return unicodedata.normalize(
        "NFC", " ".join(_text(name, "A student's name", LONGEST_STUDENT).split())
    )


def same_student(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def new_id() -> str:
    return secrets.token_hex(6)


def new_line(learner: str, student: str, after: float, **fields: object) -> SavedLine:
    """Its `order` is the Unix time, but at least `after` + TICK, in case the clock went back."""
    now = datetime.now().astimezone()
    stored = {MARKER: VERSION, "id": new_id(), "time": now.isoformat(timespec="milliseconds")}
    stored |= {"order": round(max(now.timestamp(), after + TICK), 3), "learner": learner}
    return read_line(json.loads(json.dumps(stored | {"student": student, **fields})))


def text_of(lines: list[SavedLine]) -> str:
    return "".join(json.dumps(line.stored) + "\n" for line in lines)


def lines_in(content: bytes) -> list[bytes]:
    """Each line from its first brace, without any byte order mark or NUL bytes.

    The lines are ASCII. NULs come from a crash, or from an editor that saved the file as UTF-16.
    """
    lines = content.replace(b"\0", b"").splitlines()
    return [line[max(line.find(b"{"), 0) :].strip() for line in lines]


def has_saved_lines(content: bytes) -> bool:
    """A first line that was cut short still counts."""
    start, lines = f'{{"{MARKER}"'.encode(), lines_in(content)
    return any(line.startswith(start) for line in lines) or all(map(start.startswith, lines))


def version_of(stored: Stored) -> int:
    if (version := whole_number(stored[MARKER], "The version", 1)) > VERSION:
        raise NewerFile("it was written by a newer bj-widget. Upgrade to read it")
    return version


def read_line(stored: Stored) -> SavedLine:
    order = _number(stored["order"], "order")
    line = SavedLine(
        _id(stored["id"]), _id(stored["learner"]), read_student(stored["student"]), order, stored
    )
    if "of" in stored:
        line = line._replace(title=_title(stored["quiz"]), terms=_read_terms(stored))
    if "question" in stored or "exercise" in stored:
        attempt = (_read_answer if "question" in stored else _read_exercise)(stored, order)
        return line._replace(title=attempt.title, attempt=attempt)
    return line._replace(also=tuple(map(_id, stored.get("also", ()))))


def _read_terms(stored: Stored) -> Terms:
    return Terms(
        length=whole_number(stored["of"], "of", 1, 10**6),
        tries=whole_number(stored.get("tries", 1), "tries", 1, MOST_TRIES),
        sealed=flag(stored.get("sealed", False), "sealed"),
        changes={id: _placed(to) for id, to in stored.get("changes", {}).items()},
    )


def _read_answer(stored: Stored, order: float) -> Attempt:
    facts, is_sealed = stored["question"], flag(stored.get("sealed", False), "sealed")
    rules, typed = _rules(json.dumps(stored["rules"])), as_typed(stored["answer"])
    if not (is_sealed or has_its_key(facts)):
        raise ValueError("The question has no answer.")
    question = question_from(facts, rules)
    try:
        right = question._mark(typed).right
    except ValueError:
        if facts["kind"] != "own":
            raise
        right = False  # Version 1 marked this wrong, where a quiz would now ask again.
    return Attempt(
        id=stored["id"],
        order=order,
        time=_time(stored),
        title=_title(stored["drill" if "drill" in stored else "quiz"]),
        rules=rules,
        facts=facts,
        typed=typed,
        right=right,
        question_id=_question_id(facts, stored["nth"]) if "of" in stored else None,
        seed=_text(stored["seed"], "A seed", 5000) if "seed" in stored else None,
        net=_number(stored.get("net", 0), "net"),
        is_drill="drill" in stored,
        is_sealed=is_sealed,
    )


def _read_exercise(stored: Stored, order: float) -> Attempt:
    rules = _rules(json.dumps(stored["rules"]))
    facts: Facts
    if "chart" in stored:  # It is marked only when that is needed, which is slow.
        chart = Chart(from_letters(stored["chart"], rules), rules, "A strategy")
        facts = {"chart": chart, "edge": _number(stored["edge"], "edge")}
    else:
        right = whole_number(stored["right"], "right", 0)
        facts = {"passed": flag(stored["passed"], "passed"), "right": right}
        facts["results"] = dict(stored.get("results", {}))
    source = _text(stored["source"], "A source", LONGEST_SOURCE)
    title, task = _title(stored["exercise"]), _text(stored["task"], "A task", 5000)
    return Attempt(stored["id"], order, _time(stored), title, rules, facts, source, task=task)


def _title(title: object) -> str:
    return _text(title, "A title", 1000)


def _time(stored: Stored) -> datetime:
    time = datetime.fromisoformat(stored["time"])
    return time if time.tzinfo else time.astimezone()


def _placed(stored: Stored | None) -> Placed:
    if stored is None:
        return None
    question_from(stored["question"], Rules())  # This raises an error if it is damaged.
    return _question_id(stored["question"], stored["nth"]), stored["question"]


def _question_id(facts: Facts, nth: object) -> QuestionId:
    return QuestionId(*topic_of(facts), whole_number(nth, "nth", 1, 10**6))


def _number(stored: Any, what: str) -> float:
    if isinstance(stored, bool) or not math.isfinite(stored):
        raise ValueError(f"{what} is not a number.")
    return float(stored)


def _id(id: object) -> str:
    return read_text(id, "An id", 100)


def _text(text: object, what: str, longest: int) -> str:
    """JSON allows a lone surrogate, which cannot be encoded."""
    return read_text(text, what, longest).encode("utf-8", "replace").decode()


@lru_cache(maxsize=256)
def _rules(stored: str) -> Rules:
    return Rules(**json.loads(stored))


class Version1:
    """Gives one file's version 1 lines, in turn, the fields that later versions have.

    Each id is made from the line itself, so every copy of a file gets the same ones.
    """

    def __init__(self) -> None:
        self._learners: dict[str, str] = {}  # By name. Each takes the id of their first line.
        self._first_name = ""  # The first name given. Unnamed lines are assigned to it.
        self._latest: dict[str, float] = defaultdict(float)
        # For each learner, quiz and topic: which of that topic's questions each number was.
        self._numbers: dict[str, dict[object, dict[int, int]]] = defaultdict(dict)

    def read_line(self, stored: Stored) -> SavedLine:
        id = hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest()[:12]
        gives_a_name = "question" not in stored
        student = read_student(stored["student"] if gives_a_name else stored.get("student", ""))
        student = student or self._first_name
        learner = self._learners.get(same_student(student), id)
        time = datetime.fromisoformat(stored["time"]).timestamp()
        order = round(max(time, self._latest[learner] + TICK), 3)
        added: Stored = {
            MARKER: VERSION,
            "id": id,
            "order": order,
            "learner": learner,
            "student": student,
        }
        if gives_a_name and not self._first_name and "" in self._learners:
            added["also"] = [self._learners[""]]
        if "number" in stored:
            asked = stored["quiz"], topic_of(stored["question"])
            numbers = self._numbers[learner].setdefault(asked, {})
            number = whole_number(
                stored["number"], "number", 1, whole_number(stored["of"], "of", 1)
            )
            added["nth"] = numbers.get(number, len(numbers) + 1)
        line = read_line(stored | added)

        # The state changes only after the line has been read without error.
        self._learners[same_student(student)], self._latest[learner] = learner, order
        if "number" in stored:
            numbers[number] = added["nth"]
        for claimed in line.also:
            self._latest[learner] = max(order, self._latest[claimed])
            self._numbers[learner] |= self._numbers[claimed]
        if gives_a_name:
            self._first_name = self._first_name or student
        return line
