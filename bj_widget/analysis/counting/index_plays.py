"""A chart, with the plays that depart from it at some true count."""

import os
import re
from bisect import bisect
from collections.abc import Iterable, Mapping
from itertools import combinations, islice, product

from ...core.cards import Cards
from ...core.counting import true_count
from ...core.moves import HIT, INSURE, PLAYS, STAND, Action
from ...core.rules import Rules, read_rules
from ...core.turn import Turn
from ...strategy.strategy import Playbook, Strategy
from ...text.files import save_as
from ...text.inputs import flag, read_text, whole_number
from ...text.money import exact_number
from ...text.progress import progress_bar
from ...text.quoting import quoted
from ...text.slips import checks_keywords
from ...text.words import counted, listed, present
from ..charts.basic import look_up
from ..charts.cells import Moves, code, completed, offers
from ..charts.chart import Chart, basic_strategy, moves_of
from ..charts.files.writing import card_page
from ..charts.grid import Cell, heading, titled_grid
from ..exact.hands import CARDS, column
from .count import Count, tags_of
from .curves import curves, plays_against
from .play import NO_ROW, Play, move_at, read_play, serving
from .removal import check_countable

MOST_PLAYS = 1_000
_KEY = (
    "Small print is an index play: S≥4 is stand at a true count of +4 or more, and H<0 is hit "
    "below 0. On the other side of its index, that move is not made."
)


class IndexPlays(Playbook):
    """A strategy for a counter: `IndexPlays(chart, ["16 v 10: stand at 0", "insure at 3"])`.

    plays  a list, or text with a play on each line, such as `str(other_plays)`
    count  a `Count`, or its name; by default the one on a line "count: zen", or else Hi-Lo

    "At 3" is an unrounded true count of 3 or more, and "below 3" is any less. On the other side of
    its index, a play's move is not made. A play on a total also serves a pair that is not split,
    and gives way to the chart's split or surrender. One that is not legal leaves the chart's move.
    """

    @checks_keywords
    def __init__(
        self, chart: Chart, plays: str | Iterable[str] = (), count: Count | str | None = None
    ) -> None:
        if not isinstance(chart, Chart):
            raise TypeError(f"Index plays start from a Chart, not {quoted(chart)}.")
        lines = _lines(plays)
        named = {Count(line[6:]) for line in lines if line.casefold().startswith("count:")}
        if len(counts := named | ({Count(count)} if count is not None else set())) > 1:
            raise ValueError(f"Two counts are given: {listed(sorted(map(str, counts)))}.")
        self._chart, self._count = chart, next(iter(counts), Count())
        read = (read_play(line) for line in lines if not line.casefold().startswith("count:"))
        self._plays = tuple(dict.fromkeys(read))
        _check(self._plays, moves_of(chart), chart.rules)
        self._indices = sorted({play.index for play in self._plays})
        self._charts: dict[int, Moves] = {}

    @property
    def chart(self) -> Chart:
        """The chart that the plays depart from."""
        return self._chart

    @property
    def rules(self) -> Rules:
        """The rules that the chart was made for."""
        return self._chart.rules

    @property
    def count(self) -> Count:
        """The count that the indices are for. Bets that go with these plays use it too."""
        return self._count

    @property
    def insure_at(self) -> int | None:
        """The true count from which insurance is taken, or None if it never is."""
        return next((play.index for play in self._plays if play.move is INSURE), None)

    def true_count(self, unseen: Mapping[str, int]) -> float:
        """By this count, for a turn's `unseen`."""
        return true_count(unseen, tags_of(self._count))

    @checks_keywords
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
        passed, chart = bisect(self._indices, count), moves_of(self._chart)
        if passed not in self._charts:
            moves = chart.copy()
            for (row, possible), up in product(offers(self.rules).items(), range(len(CARDS))):
                for offer in possible if (its := serving(self._plays, row, up)) else ():
                    moves[row, up, offer] = PLAYS.index(
                        move_at(chart, its, (row, up, offer), count)
                    )
            self._charts[passed] = completed(moves, self.rules)
        return self._charts[passed]

    def __strategy__(self) -> Strategy:
        return Strategy(
            self,
            insure_at=self.insure_at,
            tags=tags_of(self._count),
            chart_at=lambda rules, count: self._chart_at(count),
            plays=self._plays,
            made_for=self.rules,
            brings_rules=True,
            owner_is_told="Your index plays say",
        )

    def top(self, count: int) -> "IndexPlays":
        """Only so many plays: those that gain the most."""
        best = sorted(self._plays, key=self._gain, reverse=True)[: whole_number(count, "count", 0)]
        return IndexPlays(self._chart, map(str, best), self._count)

    def rows(self) -> list[dict[str, str | float]]:
        """A flat dict for each play. `gain` is what it adds to a round, in flat bets."""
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
        forms = {
            ".txt": lambda: f"{self}\n",
            ".html": lambda: card_page(self.rules, self._cell, self._heading(), self._notes()),
        }
        save_as(path, "Index plays are", forms)

    def _gain(self, play: Play) -> float:
        return curves(check_countable(self.rules), self._count, play.up).gain(
            play, moves_of(self._chart)
        )

    def __len__(self) -> int:
        return len(self._plays)

    def __bool__(self) -> bool:
        return True  # With no plays it is still a strategy, and brings its count.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IndexPlays) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self._chart, self._count, frozenset(self._plays)

    def _heading(self) -> str:
        return heading(counted(len(self), "index play"), self.rules)

    def _notes(self) -> list[str]:
        insurance = [f"{str(p).capitalize()}." for p in self._plays if p.move is INSURE]
        return [f"Count: {self._count}.", *insurance, _KEY]

    def _cell(self, row: int, up: int) -> Cell:
        marks = tuple(play.mark for play in self._plays if play.cell == (row, up))
        return Cell(code(moves_of(self._chart), row, up, self.rules), small_print=marks)

    def __repr__(self) -> str:
        return "\n".join([f"# {self._heading()}", f"count: {self._count}", *map(str, self._plays)])

    def _repr_html_(self) -> str:
        return titled_grid(self._heading(), self.rules, self._cell, [" ".join(self._notes())])


def _lines(plays: object) -> list[str]:
    if isinstance(plays, str):
        plays = read_text(plays, "A list of plays", 100 * MOST_PLAYS).splitlines()
    if not isinstance(plays, Iterable):
        raise TypeError(f"Give the plays as a list, or as lines of text, not {quoted(plays)}.")
    lines = [read_text(line, "A play", 300) for line in islice(plays, MOST_PLAYS + 1)]
    if len(lines) > MOST_PLAYS:
        raise ValueError(f"A list can have {MOST_PLAYS:,} lines at most.")
    # Less remarks, and a list's own bullets or numbers.
    bare = (re.sub(r"#.*|^\W*(\d+[.)]|[-*•]) ", "", line).strip("\ufeff \t") for line in lines)
    return present(*bare)


def _check(plays: tuple[Play, ...], chart: Moves, rules: Rules) -> None:
    for one, other in combinations(plays, 2):
        if one.cell != other.cell:
            continue
        opposed = {one.move, other.move} == {HIT, STAND}
        overlap = any(
            one.applies(n) and other.applies(n)
            for n in (one.index - 1, one.index, other.index - 1, other.index)
        )
        if one.move is other.move or (opposed and overlap):
            raise ValueError(f'"{one}" clashes with "{other}". Keep one of them.')
    for play in plays:
        if play.move in (HIT, STAND) and play.row in offers(rules):
            charted = PLAYS[chart[play.row, play.up, offers(rules)[play.row][0]]]
            alone = sum(play.cell == other.cell for other in plays) == 1
            if charted is play.move and alone and not play.implies_the_other:
                raise ValueError(
                    f'"{play}" is what the chart does already. Name the other move, and its counts.'
                )


@checks_keywords
def index_plays(
    rules: Rules | str = "classic", count: Count | str = "hi-lo", *, progress: bool = True
) -> IndexPlays:
    """Every departure from basic strategy that a count can call for, the most valuable first.

    They are derived from the exact odds, which takes some seconds.
    """
    rules, count = check_countable(read_rules(rules)), Count(count)
    found: list[Play] = []
    with progress_bar(len(CARDS), "up cards", flag(progress, "progress")) as report:
        for up in range(len(CARDS)):
            found += plays_against(rules, count, up)
            report(1)
    return IndexPlays(basic_strategy(rules), map(str, found), count).top(len(found))
