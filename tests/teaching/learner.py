"""QuizRun a quiz, as the tests of records do."""

from pathlib import Path

from bj_widget import Quiz

FILE = Path("blackjack-progress.txt")


def sit(marks, **options):
    quiz = Quiz("totals", **{"questions": 4, "name": "week 1"} | options)
    for mark in marks:
        quiz.answer(quiz.question.hand.total if mark == "+" else 1)
    return quiz


def scores(rows):
    return [(row["student"], row["quiz"], row["right"], row["answered"]) for row in rows]


def press(sheet, command, value="", **typed):
    """As the page does. Returns what the page then shows."""
    sheet._on_message(sheet, {"command": command, "value": value} | typed, [])
    return sheet._page["html"]


def download(quiz, path):
    sent = []
    vars(quiz)["send"] = sent.append
    press(quiz, "download")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(sent[0]["text"])
    return Path(path)
