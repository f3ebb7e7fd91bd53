"""The score so far, and the mistakes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import escape

from ..core.stakes import MONEY, Stakes
from ..text.reports import FlatRow, Report, Section, paragraph, paragraphs, table_html
from ..text.words import counted, isolated

_ROWS_SHOWN = 20
_PRESS = "Press a mistake to replay it."
_HEADINGS = {
    "cards": "Hand",
    "up": "Dealer",
    "move": "You chose",
    "yours": "Your strategy",
    "basic": "Basic strategy",
    "best": "Best play",
}


class Feedback(NamedTuple):
    """What a learner is told after an answer."""

    right: bool | None  # None if the quiz is sealed.
    headline: str
    why: str


def feedback_html(feedback: Feedback) -> str:
    right, headline, why = feedback
    tone = {True: "bj-right", False: "bj-wrong", None: ""}[right]
    return f'<p role="status"><b class="{tone}">{escape(headline)}</b> {escape(why)}</p>'


@dataclass
class PlayScore:
    """`decisions`, `right` and `given_up` measure skill. `result` has luck in it too."""

    decisions: int = 0
    right: int = 0
    given_up: float = 0
    result: float = 0

    def __add__(self, other: "PlayScore") -> "PlayScore":
        return PlayScore(
            *(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    def sentence(self, stakes: Stakes) -> str:
        cost, result = stakes.worth(self.given_up), stakes.worth(self.result, sign=True)
        right = f"{self.right} of {self.decisions} right"
        return f"{right} · mistakes cost {cost} · actual result {result}"


class Review(Report):
    """The score and the mistakes, costliest first. Show it, or take its `rows()`.

    decisions, right  how many were graded, and how many of those were right
    given_up          what the mistakes cost on average, whatever the cards then did
    result            what was actually won or lost
    """

    def __init__(self, score: PlayScore, summary: list[str], mistakes: list[FlatRow]) -> None:
        self.decisions, self.right = score.decisions, score.right
        self.given_up, self.result = score.given_up, round(score.result, 2)
        self._summary, self._mistakes = summary, mistakes

    def rows(self) -> list[FlatRow]:
        """A flat dict for each mistake, ready for `csv.DictWriter` or `pandas.DataFrame`.

        For a move, the keys are round, player, cards, up, move, basic, best, cost and unit. If you
        were held to your own strategy, `yours` is what that said.
        """
        return [row.copy() for row in self._mistakes]

    def __iter__(self) -> Iterator[FlatRow]:
        return iter(self.rows())

    def _lines(self) -> list[str]:
        made, shown = self.decisions - self.right, min(len(self._mistakes), _ROWS_SHOWN)
        if shown < made:
            return [*self._summary, f"The {shown} costliest of {counted(made, 'mistake')}:"]
        return [*self._summary, "Mistakes, costliest first:"] if shown else self._summary

    def _table(self) -> list[list[str]]:
        rows = self._mistakes[:_ROWS_SHOWN]
        keys = list(dict.fromkeys(key for row in rows for key in row if key != "unit"))
        if len({row.get("player") for row in rows}) == 1 and "player" in keys:
            keys.remove("player")
        heading = [_HEADINGS.get(key, key.replace("_", " ").capitalize()) for key in keys]
        return [heading, *([_shown(row, key) for key in keys] for row in rows)] if rows else []

    def _sections(self) -> list[Section]:
        return [Section(self._lines(), self._table())]

    def _html_to_press(self) -> str:
        """HTML with clickable rows. js/src/input/input.ts sends a click, to replay that round."""
        marks = [
            f'tabindex="0" data-round="{escape(row["round"])}" data-cards="{escape(row["cards"])}"'
            for row in self._mistakes[:_ROWS_SHOWN]
        ]
        table = table_html(self._table(), (), marks) + paragraph(_PRESS) if marks else ""
        return paragraphs(self._lines()) + table


def _shown(row: FlatRow, key: str) -> str:
    value = row.get(key, "")
    if key == "cost":
        return f"${value:,.2f}" if row["unit"] == MONEY.unit else f"{value:,.2f} bets"
    return f"{value:,.2f}" if isinstance(value, float) else isolated(str(value))
