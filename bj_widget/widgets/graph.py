"""A graph that follows a table's game."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from ..analysis.interview import NotInATable, is_plain
from ..core.asking import StrategyError
from ..core.cards import RANKS
from ..core.counting import Count
from ..core.rules import Rules
from ..core.stakes import UNIT
from ..core.strategy import Strategy
from ..game.game import basic
from ..game.replay import PastRound, Replay
from ..simulation.plan import flat_net
from ..simulation.plots import GREEN, INK, RED, SERIES, Axis, Band, Dots, Line, Plot, Shape, svg_of
from ..simulation.tally import NetOfARound
from ..text.inputs import choice, whole_number
from ..text.reports import Z_95, paragraph
from ..text.words import counted
from .sheet import Sheet, button
from .widget import synced

KINDS = ("cash", "average", "count")
_POINTS = 300  # In a line, however long the game.
_EXPECTED = (
    "The expected result is the strategy's own, if it autoplays with a plain function or a chart. "
    "For any other round it is basic strategy's. Luck keeps within the band 19 times in 20."
)


class Graph(Sheet):
    """Made by `table.plot`. It follows the game, and pressing a round replays it."""

    def __init__(
        self, kind: str, replay: Replay, system: Count, show_round: Callable[[int], object]
    ) -> None:
        self._kind, self._replay, self._system = choice(kind, "graph", KINDS), replay, system
        self._show_round, self._width = show_round, 720
        self._start_again()
        commands = {
            "kind": lambda kind: setattr(self, "kind", kind),
            "point": self._press,
            "width": lambda width: setattr(self, "_width", whole_number(width, "width", 100, 9999)),
        }
        super().__init__(commands)

    @synced
    def kind(self) -> str:
        """What it shows: "cash", "average" or "count". It can be set."""
        return self._kind

    @kind.setter
    def _set_kind(self, kind: object) -> None:
        self._kind = choice(kind, "graph", KINDS)
        self._redraw()

    def __repr__(self) -> str:
        return f"A graph of the {self._kind}, over {counted(len(self._rounds), 'round')}."

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs)
        return data | ({"image/svg+xml": svg_of(plot)} if (plot := self._plot()) else {}), metadata

    def _start_again(self) -> None:
        self._rounds: list[PastRound] = []
        # For each name: the rounds, and the cash after each.
        self._cash: dict[str, tuple[array[float], array[float]]] = defaultdict(
            lambda: (array("d"), array("d"))
        )
        # For the first person, after each round: its number, and the sums of `_add_to_average`.
        self._sums = array("d", [0] * 5)
        self._rounds_summed = 0
        self._expected: dict[tuple[Rules, int], NetOfARound] = {}  # By the strategy's id.

    def _follow(self, last_round: int) -> None:
        """Take in the rounds up to this one, each once."""
        seen = self._rounds[-1].number if self._rounds else 0
        if seen and self._replay.rounds.get(seen) is not self._rounds[-1]:  # It is another game.
            self._start_again()
            seen = 0
        new = [past for past in self._replay.rounds_after(seen) if past.number <= last_round]
        for past in new:
            for seat in past.seats:
                rounds, cash = self._cash[seat.name]
                before = (
                    seat.cash if past.rules.betting else UNIT * (seat.tally.won - seat.tally.lost)
                )
                if not rounds:
                    rounds.append(past.number - 1)
                    cash.append(before / 100)
                rounds.append(past.number)
                cash.append((before + seat.net) / 100)
        self._rounds += new
        if new:
            self._redraw()

    def _press(self, point: str) -> None:
        if self._rounds:
            place = bisect_left(self._rounds, round(float(point)), key=lambda past: past.number)
            self._show_round(self._rounds[min(place, len(self._rounds) - 1)].number)

    def _html(self, error: str) -> str:
        tabs = "".join(
            button(kind.title(), "kind", kind, look="bj-main" if kind == self._kind else "")
            for kind in KINDS
        )
        body = paragraph("Play a round, and it will show here.")
        if plot := self._plot():
            picture = svg_of(plot._replace(width=self._width, height=260))
            note = f"Press a round to replay it. {_EXPECTED * (self._kind == 'average')}"
            body = f"{picture}{paragraph(note)}"
        return f'<div class="bj-graph"><div>{tabs}</div>{body}</div>{error}'

    def _plot(self) -> Plot | None:
        if not self._rounds:
            return None
        if self._kind == "average":
            return self._average()
        return self._cash_of_each_seat() if self._kind == "cash" else self._count()

    def _cash_of_each_seat(self) -> Plot:
        last, shapes = self._rounds[-1], list[Shape]()
        for place, seat in enumerate(last.seats):
            rounds, cash = self._cash[seat.name]
            shown = _evenly(0, len(rounds))
            x, y = [rounds[at] for at in shown], [cash[at] for at in shown]
            colour, dashed = SERIES[place % len(SERIES)], place >= len(SERIES)
            shapes.append(Line(x, y, colour, seat.name[:16], dashed=dashed))
        if last.rules.betting:
            return Plot("Cash after each round", Axis("round"), Axis("cash", "dollars"), shapes)
        return Plot("Wins less losses", Axis("round"), Axis("games ahead"), shapes)

    def _average(self) -> Plot | None:
        for past in self._rounds[self._rounds_summed :]:
            self._add_to_average(past)
            self._rounds_summed += 1
        if not (played := len(self._sums) // 5 - 1):
            return None
        # The first rounds swing so widely that they would flatten the rest.
        rows = [self._sums[5 * at : 5 * at + 5] for at in _evenly(1 + played // 50, played + 1)]
        rounds, bets, nets, expected, variance = np.array(rows).T
        mean, luck = expected / bets, Z_95 * np.sqrt(variance) / bets
        shapes: list[Shape] = [
            Band(rounds, mean - luck, mean + luck, INK, "luck"),
            Line(rounds, mean, RED, "expected", dashed=True),
            Line(rounds, nets / bets, GREEN, "so far"),
            Dots(rounds[-1:], nets[-1:] / bets[-1:], GREEN),
        ]
        return Plot("The result for each dollar bet", Axis("round"), Axis("", "percent"), shapes)

    def _add_to_average(self, past: PastRound) -> None:
        seat = min(past.seats, key=lambda each: each.is_a_bot)  # The first person, if there is one.
        if seat.bet:
            if (key := (past.rules, id(past.autoplayed_by))) not in self._expected:
                self._expected[key] = _expected(past.rules, past.autoplayed_by)
            mean, sd, _ = self._expected[key]
            terms = seat.bet, seat.net, seat.bet * mean, (seat.bet * sd) ** 2
            self._sums.extend([past.number, *map(sum, zip(self._sums[-4:], terms, strict=True))])

    def _count(self) -> Plot:
        latest, name = self._rounds[-_POINTS:], self._system.level_name
        rounds = np.array([past.number for past in latest], dtype=float)
        counts = np.array(
            [self._system.level(dict(zip(RANKS, past.unseen, strict=True))) for past in latest]
        )
        fresh = [sum(p.unseen) == p.rules.shoe_size and p.rules.keeps_a_count for p in latest]
        shapes: list[Shape] = [
            Line(rounds, counts, GREEN, name),
            Dots(rounds[fresh], counts[fresh], RED, "shuffle"),
        ]
        return Plot(f"The {name} before each deal", Axis("round"), Axis(name), shapes)


def _evenly(start: int, stop: int) -> list[int]:
    """Up to `_POINTS` + 1 evenly spaced indices in this range, including both ends."""
    return sorted({start + (stop - 1 - start) * point // _POINTS for point in range(_POINTS + 1)})


def _expected(rules: Rules, strategy: Strategy | None) -> NetOfARound:
    """Basic strategy's, unless this one has an exact edge of its own."""
    if strategy and is_plain(strategy.choose) and not (strategy.plays or strategy.insure):
        with suppress(ValueError, StrategyError, NotInATable):
            return flat_net(strategy, rules, others=0, seed=0)
    return flat_net(basic(), rules, others=0, seed=0)
