"""A chart, with the plays that depart from it at some true count."""

import os
from bisect import bisect
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product

from ..core.cards import INFINITE, Cards
from ..core.counting import Count
from ..core.moves import INSURE, PLAYS, STAND, Action
from ..core.rules import Rules, first_round_rules, read_rules
from ..core.strategy import ONE_UNIT, BetPlan, Strategy
from ..core.turn import Turn
from ..text.files import save_as
from ..text.inputs import flag, whole_number
from ..text.money import Amount, exact_number
from ..text.notices import progress_bar, warn
from ..text.words import counted, present, quoted
from .basic import ChartValues, FreshShoe, look_up
from .cells import Moves, code, completed, offers
from .chart import Chart, basic_strategy, house_edge
from .grid import Cell, Charted
from .hand_arrays import ACE, CARDS, COPIES_IN_A_DECK, ONE, UPS, column
from .play_lists import read_list, warning_about
from .plays import (
    NO_ROW,
    UNLESS_SURRENDER,
    Play,
    curves,
    move_at,
    plays_against,
    serving,
    with_surrenders_noted,
)

PLAYS_TO_LEARN = 18  # As many as the books teach.
_KEY = (
    "The small print shows the index plays. S≥4 means stand at a {} of +4 or more, and H<0 means "
    "hit below 0. At any other count, that move is not made."
)


class IndexPlays(Charted):
    """A strategy for a counter: `IndexPlays(chart, ["16 v 10: stand at 0", "insure at 3"])`.

    plays  a list; text with a play on each line, or a table of them; or a file's path
    count  a `Count`, or its name; by default the one on a line "count: zen", or else Hi-Lo

    "At 3" is an unrounded true count of 3 or more, and "below 3" is any less. On the other side of
    its index, a play's move is not made. A play on a total also serves a pair that is not split,
    and gives way to the chart's split or surrender. One that is not legal leaves the chart's move.
    With an unbalanced count, such as "ko", each index is a running count.
    """

    def __init__(
        self,
        chart: Chart,
        plays: str | os.PathLike[str] | Iterable[str] | None = None,
        count: Count | str | None = None,
    ) -> None:
        if not isinstance(chart, Chart):
            raise TypeError(f"Index plays start from a Chart, not {quoted(chart)}.")
        self._chart, self._rules = chart, chart.rules
        found, self._count = read_list(plays, chart, count)
        self._keep(found)
        doubts = (warning_about(play, chart, self._count) for play in self._plays)
        if warnings := present(*doubts):
            warn("\n".join(warnings))

    def _keep(self, plays: list[Play]) -> None:
        self._plays = tuple(with_surrenders_noted(plays, self._chart._moves, self.rules))
        self._indices = sorted({play.index for play in self._plays})
        self._charts: dict[int, Moves] = {}
        self._title, self._notes = counted(len(self), "index play"), (self._small_print(),)

    @property
    def chart(self) -> Chart:
        """The chart that the plays depart from."""
        return self._chart

    @property
    def count(self) -> Count:
        """The count that the indices are for. Bets that go with these plays use it too."""
        return self._count

    @property
    def insure_at(self) -> int | None:
        """The true count from which insurance is taken, or None if it never is."""
        return next((play.index for play in self._plays if play.move is INSURE), None)

    def true_count(self, unseen: Mapping[str, int]) -> float:
        """By this count, for a turn's `unseen`. For an unbalanced one, it is the running count."""
        return self._count.level(unseen)

    def action(self, hand: Cards, up: Cards, true_count: float = 0) -> Action:
        """The move for a hand that has not been split: `plays.action("10 6", "10", 1)`."""
        turn, count = Turn.of(hand, up, self.rules), exact_number(true_count, "The true count")
        return STAND if turn.total == 21 else self._move(turn, float(count))

    def __call__(self, turn: Turn) -> Action:
        """The move for a turn, or the answer about insurance."""
        if not hasattr(turn, "legal_actions"):
            raise TypeError(f"Index plays are called with a Turn, not {quoted(turn)}.")
        return self._move(turn, self.true_count(turn.unseen))

    def _move(self, turn: Turn, count: float) -> Action:
        if INSURE in turn.legal_actions and self.insure_at is not None and count >= self.insure_at:
            return INSURE
        return look_up(self._chart_at(count), column(turn.up), turn)

    def _chart_at(self, count: float) -> Moves:
        """Between one index and the next, index plays are a plain chart."""
        passed, chart = bisect(self._indices, count), self._chart._moves
        if passed not in self._charts:
            moves = chart.copy()
            for (row, possible), up in product(offers(self.rules).items(), UPS):
                for offer in possible if (its := serving(self._plays, row, up)) else ():
                    moves[row, up, offer] = PLAYS.index(
                        move_at(chart, its, (row, up, offer), count)
                    )
            self._charts[passed] = completed(moves, self.rules)
        return self._charts[passed]

    def _as_strategy(self) -> Strategy:
        return Strategy(
            self,
            insure_at=self.insure_at,
            system=self._count,
            chart_at=lambda rules, count: self._chart_at(count),
            plays=self._plays,
            made_for=self.rules,
            brings_rules=True,
            says="Your index plays say",
        )

    def top(self, count: int, *, bets: Mapping[int, Amount] | None = None) -> "IndexPlays":
        """Only so many plays: those that gain the most.

        Give a ramp as `bets` to rank them as the books do. A counter bets more at high counts, so
        the plays that are made there gain more.
        """
        if (plan := ONE_UNIT if bets is None else BetPlan(bets)).function:
            raise TypeError("Plays are ranked by a ramp, such as {0: 1, 2: 4}, not by a function.")
        ranked = sorted(self._plays, key=lambda play: self._gain(play, plan), reverse=True)
        return _plays_of(self._chart, ranked[: whole_number(count, "count", 0)], self._count)

    def rows(self) -> list[dict[str, str | float]]:
        """A flat dict for each play, with its hand, up, move, when, index and gain.

        `when` is "at" or "below". `gain` is what the play adds to an average round, at flat bets.
        """
        return [
            {
                "hand": "any" if play.row == NO_ROW else play.hand,
                "up": CARDS[play.up].rank,
                "move": str(play.move),
                "when": "below" if play.below else "at",
                "index": play.index,
                "gain": self._gain(play),
            }
            for play in self._plays
        ]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ".txt" list that reads back, or an ".html" card to print."""
        save_as(path, "Index plays are", {".txt": lambda: f"{self}\n", ".html": self._card})

    def _gain(self, play: Play, bets: BetPlan = ONE_UNIT) -> float:
        its_curves = curves(check_countable(self.rules), self._count, play.up)
        return its_curves.gain(play, self._chart._moves, bets)

    def __len__(self) -> int:
        return len(self._plays)

    def __bool__(self) -> bool:
        return True  # With no plays it is still a strategy, and brings its count.

    def _key(self) -> tuple[object, ...]:
        return self._chart, self._count, frozenset(self._plays)

    def _small_print(self) -> str:
        insurance = [f"{str(p).capitalize()}." for p in self._plays if p.move is INSURE]
        sentences = [f"Count: {self._count}.", *insurance, _KEY.format(self._count.level_name)]
        if any(play.gives_way for play in self._plays):
            sentences.append(f"A play marked * is made only {UNLESS_SURRENDER}.")
        return " ".join(sentences)

    def _cell(self, row: int, up: int) -> Cell:
        marks = tuple(play.mark for play in self._plays if play.cell == (row, up))
        return Cell(code(self._chart._moves, row, up, self.rules), small_print=marks)

    def _card(self, *notes: str) -> str:
        return super()._card(*self._notes, *notes)

    def __repr__(self) -> str:
        lines = (f"{p.line}  # {UNLESS_SURRENDER}" if p.gives_way else p.line for p in self._plays)
        return "\n".join([f"# {self._heading()}", f"count: {self._count}", *lines])


def _plays_of(chart: Chart, plays: list[Play], count: Count) -> IndexPlays:
    """Make `IndexPlays` from plays that were derived here, and so need no parsing."""
    made = IndexPlays(chart, count=count)
    made._keep(plays)
    return made


def index_plays(
    rules: Rules | str = "classic", count: Count | str = "hi-lo", *, progress: bool = True
) -> IndexPlays:
    """Every departure from basic strategy that a count can call for, the most valuable first.

    `count` is a `Count`, or its name. The plays are derived from the exact odds, which takes some
    seconds.
    """
    rules, count = check_countable(read_rules(rules)), Count(count)
    found: list[Play] = []
    with progress_bar(len(CARDS), "up cards", flag(progress, "progress")) as report:
        for up in UPS:
            found += plays_against(rules, count, up)
            report(1)
    return _plays_of(basic_strategy(rules), found, count).top(len(found))


def effects_of_removal(rules: Rules | str = "classic") -> dict[str, float]:
    """The change in the player's result, as a share of the bet, with one such card gone.

    It is exact for the first round from the rest of the shoe, played by basic strategy.
    """
    return _effects(first_round_rules(check_countable(read_rules(rules)))).copy()


@lru_cache(maxsize=16)
def _effects(rules: Rules) -> dict[str, float]:
    moves, effects = basic_strategy(rules)._moves, {}
    for gone in (ACE, *range(ACE)):  # As counters list the cards.
        shoes = (FreshShoe(rules, up, COPIES_IN_A_DECK * rules.decks - ONE[gone]) for up in UPS)
        net = sum(shoe.chance * ChartValues(shoe, moves).net() for shoe in shoes)
        effects[CARDS[gone].rank] = float(net + house_edge(rules))
    return effects


def check_countable(rules: Rules) -> Rules:
    if rules.decks == INFINITE:
        raise ValueError("No card ever leaves an infinite deck, so there is nothing to count.")
    return rules
