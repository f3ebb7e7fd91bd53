"""Basic strategy, which is the best move for each total, and the `Bot` that plays it by default."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..core.moves import PLAYS, STAND, Action
from ..core.rules import Rules, first_round_rules
from ..core.strategy import AnyStrategy, Betting, Playbook, Strategy, read_strategy
from ..core.turn import Turn
from ..game.seats import read_name
from .cells import (
    HARD_20,
    OFFERS,
    ROWS,
    Moves,
    actions_of,
    completed,
    offer_of,
    offers,
    open_against,
    row_index,
)
from .fresh_shoe import ChartValues, fresh_shoe
from .hand_arrays import CARDS, column


def basic_column(rules: Rules, up: int) -> Moves:
    return _basic_column(first_round_rules(rules), up)


@lru_cache(maxsize=320)
def _basic_column(rules: Rules, up: int) -> Moves:
    """One up card's part of the chart. A cell averages its two-card hands, by their chances."""
    best = ChartValues(fresh_shoe(rules, up))
    worth: dict[int, dict[Action, float]] = defaultdict(lambda: defaultdict(float))
    for opening, chance in best.shoe.openings:
        # Where any two tens are a pair, they still speak for the other hard 20s.
        is_hard_20 = opening.hand.total == 20 and not opening.hand.soft
        for row in {opening.row, HARD_20 if is_hard_20 else opening.row}:
            for action in opening.legal:
                worth[row][action] += chance * best.worth(opening, action, only_to_rank=True)

    moves = np.full((len(ROWS), 1, OFFERS), PLAYS.index(STAND), dtype=np.int8)
    for row, possible in offers(rules).items():
        for offer in possible:
            legal = actions_of(offer & open_against(up, rules))
            moves[row, 0, offer] = PLAYS.index(max(legal, key=worth[row].__getitem__))
    return completed(moves, rules)


def look_up(moves: Moves, up: int, turn: Turn) -> Action:
    """Read a chart. This uses nothing of the turn that `Chart.from_function` would refuse."""
    if STAND not in turn.legal_actions:
        return Action.DECLINE
    row = row_index(turn.total, turn.soft, turn.pair)
    return PLAYS[moves[row, up, offer_of(turn.legal_actions)]]


def basic_moves(rules: Rules) -> Moves:
    return np.concatenate([basic_column(rules, up) for up in range(len(CARDS))], axis=1)


class _BasicStrategy(Playbook):
    """For whatever rules are in force. A move derives only the column that it needs."""

    def __call__(self, turn: Turn) -> Action:
        return look_up(basic_column(turn.rules, column(turn.up)), 0, turn)

    def _as_strategy(self) -> Strategy:
        return Strategy(self, chart_at=lambda rules, count: basic_moves(rules))


basic_move = _BasicStrategy()


def read_or_basic(given: object, what: str = "A strategy") -> Strategy:
    """For the calls whose strategy is basic strategy unless they are given another."""
    return read_strategy(basic_move if given is None else given, what)


class Bot:
    """A player who plays itself: `BlackjackTable(players=["You", Bot("Ada")])`.

    name      what it is called at the table
    strategy  a function from a `Turn` to a move, a `Chart` or `IndexPlays`; by default, basic
              strategy for whatever rules are in force
    bets      an amount; or `{true count: amount}`, each from that count up and the first also
              below it; or a function of a record with `cash`, `last_bet`, `last_net` and
              `true_count`. The bet is fitted to the bot's cash and the table's limits.
    insure    a function of a `Turn` that says whether to take insurance; by default, never
    """

    __slots__ = ("bets", "insure", "name", "strategy")

    def __init__(
        self,
        name: str,
        strategy: AnyStrategy | None = None,
        *,
        bets: Betting = 10,
        insure: Callable[[Turn], bool] | None = None,
    ) -> None:
        self.name = read_name(name)
        self.strategy = basic_move if strategy is None else strategy
        self.bets, self.insure = bets, insure
        read_strategy(self)  # So that a mistake is reported where it was made.

    def __repr__(self) -> str:
        return f"Bot({self.name!r})"
