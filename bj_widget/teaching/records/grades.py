"""Adding saved answers up by student and quiz."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...text.words import isolated
from .answers import Answer, first_answers, same_student

COLUMNS = ("student", "quiz", "right", "answered", "questions", "last_answer")


def counting(answers: Iterable[Answer]) -> dict[tuple[str, str], list[Answer]]:
    """For each student and quiz or drill, the answers that count, oldest first."""
    groups: dict[tuple[str, str], dict[str, Answer]] = defaultdict(dict)
    for answer in answers:
        title = f"drill: {answer.title}" if answer.is_drill else answer.title
        # The same line, handed in twice, is one answer.
        identity = f"{answer.time} {answer.number} {answer.facts} {answer.typed}"
        groups[same_student(answer.student), title][identity] = answer
    kept = {
        key: [*first_answers(found.values()).values(), *(a for a in found.values() if a.is_drill)]
        for key, found in sorted(groups.items())
    }
    return {key: sorted(each, key=lambda a: a.time) for key, each in kept.items() if each}


def grade(title: str, answers: Sequence[Answer]) -> dict[str, str | int]:
    last = answers[-1]
    return {
        "student": last.student,
        "quiz": title,
        "right": sum(answer.right for answer in answers),
        "answered": len(answers),
        "questions": max(last.out_of or 0, len(answers)),
        "last_answer": last.time.isoformat(timespec="seconds"),
    }


def grades_table(rows: Iterable[dict[str, str | int]], keys: Sequence[str]) -> list[list[str]]:
    heading = [key.replace("_", " ") for key in keys]
    return [heading, *([isolated(str(row[key])) for key in keys] for row in rows)]


def accuracy(answers: Sequence[Answer]) -> list[str]:
    right = sum(answer.right for answer in answers)
    return [f"{right:,} of {len(answers):,}", f"{right / len(answers):.0%}"]
