"""Strategy charts, basic strategy and the house edge."""

import os
from functools import lru_cache
from typing import Literal

import numpy as np

from ...core.cards import Cards
from ...core.moves import STAND, Action
from ...core.rules import CLASSIC, Rules, first_round_rules, read_rules
from ...core.turn import Turn
from ...strategy.its_rules import rules_to_play
from ...strategy.strategy import AnyStrategy, Playbook, Strategy, read_strategy
from ...text.files import save_as
from ...text.inputs import choice
from ...text.quoting import quoted
from ...text.slips import checks_keywords
from ..exact.hands import CARDS, column
from .basic import basic_moves, look_up, read_or_basic
from .cells import OFFERS, ROWS, Moves, code, without_barred
from .diff import ChartDiff
from .files.lines import read_source
from .files.reading import ChartReader
from .files.writing import card_page, cells_of, chart_csv
from .fresh_shoe import ChartValues, fresh_shoe
from .grid import Cell, grid_text, heading, titled_grid
from .tabulate import tabulate


class Chart(Playbook):
    """A move for each hand against each up card. Show it, or call it with a `Turn`.

    Get one from `basic_strategy(rules)`, `Chart.from_function(my_rule, rules)` or `Chart.read`.
    It always returns a legal move, under other rules than its own too.
    """

    _moves: Moves
    _rules: Rules
    _title: str
    _notes: tuple[str, ...]

    def __init__(self, *_: object) -> None:
        raise TypeError("Make a chart with Chart.from_function(my_rule) or basic_strategy().")

    @classmethod
    @checks_keywords
    def from_function(cls, strategy: AnyStrategy, rules: Rules | str = "classic") -> "Chart":
        """Tabulate a function from a `Turn` to a move.

        It may read only `total`, `soft`, `pair`, `legal_actions`, `rules` and the `up` card's
        `value` or `rank`. It is asked about each cell with and without double, split and surrender
        on offer, and must always give the same legal answer.
        """
        function, rules = read_strategy(strategy).choose, read_rules(rules)
        name = getattr(function, "__name__", "<>")
        return new_chart(tabulate(function, rules), rules, "A strategy" if "<" in name else name)

    @classmethod
    @checks_keywords
    def read(cls, source: object, rules: Rules | str = "classic") -> "Chart":
        """Read a chart from a path, pasted text or a DataFrame, laid out in any usual way.

        Show the chart to see how it was understood. Whatever is ambiguous is refused.
        """
        rules = read_rules(rules)
        text, title = read_source(source)
        reader = ChartReader(text, rules)
        return new_chart(reader.moves, rules, title, reader.notes)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ".csv" that reads back as the same chart, or an ".html" card to print."""
        forms = {
            ".csv": lambda: chart_csv(self._moves, self._rules),
            ".html": lambda: chart_card(self),
        }
        save_as(path, "A chart is", forms)

    def rows(self) -> list[dict[str, str]]:
        """A flat dict for each cell, with its `hand`, `up` card and `move`."""
        return [
            {"hand": hand, "up": card.rank, "move": move}
            for hand, codes in cells_of(self._moves, self._rules).items()
            for card, move in zip(CARDS, codes, strict=True)
        ]

    @property
    def notes(self) -> tuple[str, ...]:
        """For a chart that was read, what was done about whatever its file left unsaid."""
        return self._notes

    @property
    def rules(self) -> Rules:
        """The rules that the chart was made for."""
        return self._rules

    def action(self, hand: Cards, up: Cards) -> Action:
        """The move for a hand that has not been split: `chart.action("A 7", "9")`."""
        position = Turn.of(hand, up, self._rules)
        if position.total == 21:
            return STAND
        return self(position)

    def __call__(self, turn: Turn) -> Action:
        """The move for a turn. A chart declines insurance."""
        if not hasattr(turn, "legal_actions"):
            raise TypeError(
                f"A chart is called with a Turn, such as game.turn in mid-round, "
                f'not {quoted(turn)}. For cards, use chart.action("A 7", "9").'
            )
        return look_up(self._moves, column(turn.up), turn)

    def diff(self, other: AnyStrategy | None = None) -> ChartDiff:
        """The cells that differ from `other` (basic strategy by default), and what each costs.

        Costs are worked out under this chart's rules.
        """
        theirs = moves_for(read_or_basic(other), self._rules)
        return ChartDiff(self._moves, without_barred(theirs, self._rules), self._rules)

    def __strategy__(self) -> Strategy:
        return Strategy(
            self,
            chart_at=lambda *_: self._moves,
            made_for=self._rules,
            owner_is_told="Your chart says",
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Rules, bytes]:
        return self._rules, self._moves.tobytes()

    def _heading(self) -> str:
        return heading(self._title, self._rules)

    def _cell(self, row: int, up: int) -> Cell:
        return Cell(code(self._moves, row, up, self._rules))

    def __repr__(self) -> str:
        return "\n".join([self._heading(), "", grid_text(self._rules, self._cell), *self._notes])

    def _repr_html_(self) -> str:
        return titled_grid(self._heading(), self._rules, self._cell, self._notes)


@checks_keywords
def basic_strategy(rules: Rules | str = "classic") -> Chart:
    """The best chart for these rules, derived from the exact odds of a fresh shoe."""
    rules = read_rules(rules)
    return new_chart(basic_moves(rules), rules, "Basic strategy")


@checks_keywords
def house_edge(
    rules: Rules | str = CLASSIC, strategy: AnyStrategy | Literal["best"] | None = None
) -> float:
    """The share of each first bet that the house keeps on average: 0.006 is 0.6%.

    It is exact for the first round of a fresh shoe, played by `strategy` (basic strategy by
    default) with enough cash for any double or split, and without insurance.

    A chart looks only at a hand's total. The strategy "best" looks at the very cards in the hand,
    which does a little better.
    """
    if isinstance(strategy, str):
        choice(strategy, "named strategy", ["best"])
        shoes = (fresh_shoe(read_rules(rules), up) for up in range(len(CARDS)))
        return -sum(float(shoe.chance * ChartValues(shoe).best_net()) for shoe in shoes)
    own = read_or_basic(strategy)
    return edge_of(own, rules_to_play(rules, own, "house_edge(rules={}, strategy=chart)"))


def edge_of(strategy: Strategy, rules: Rules) -> float:
    moves, rules = moves_for(strategy, rules), first_round_rules(rules)
    return -sum(_net(rules, up, moves[:, up].tobytes()) for up in range(len(CARDS)))


@lru_cache(maxsize=1000)
def _net(rules: Rules, up: int, its_column: bytes) -> float:
    """What one up card adds. Charts that share a column, as after an edit, share the work."""
    moves = np.frombuffer(its_column, dtype=np.int8).reshape(len(ROWS), 1, OFFERS)
    shoe = fresh_shoe(rules, up)
    return float(shoe.chance * ChartValues(shoe, moves.repeat(len(CARDS), axis=1)).net())


def moves_for(strategy: Strategy, rules: Rules) -> Moves:
    """A strategy's one chart. Raises ValueError if it depends on more than a chart holds."""
    if strategy.chart_at and not strategy.plays:
        moves: Moves = strategy.chart_at(rules, 0)
        return moves
    return tabulate(strategy.choose, rules)


def chart_card(chart: Chart) -> str:
    return card_page(chart.rules, chart._cell, chart._heading())


def moves_of(chart: Chart) -> Moves:
    return chart._moves


def new_chart(moves: Moves, rules: Rules, title: str, notes: tuple[str, ...] = ()) -> Chart:
    chart = Chart.__new__(Chart)
    chart._moves, chart._rules = without_barred(moves, rules), rules
    chart._title, chart._notes = title, notes
    return chart
