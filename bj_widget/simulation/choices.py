"""A strategy as arrays, for the fast loops."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..analysis.cells import offer_of, row_index
from ..analysis.hand_arrays import Floats, Ints, column
from ..analysis.interview import Holding, NotInATable, PlainFunction, Run, ask, every_true_count
from ..core.asking import Function, StrategyError, Where
from ..core.cards import DECK, INFINITE, RANKS, Card
from ..core.counting import HI_LO, Count
from ..core.moves import DECLINE, HIT, INSURE, SPLIT, STAND, Action
from ..core.options import MOST_DECKS
from ..core.rules import Rules
from ..core.strategy import Strategy
from .rule_tables import (
    ASKING,
    DOUBLED,
    DOUBLING,
    FIRST_HAND,
    HANDS,
    HITTING,
    LAST_SPLIT_HAND,
    MOVES,
    RANK_CARDS,
    SPLIT_HAND,
    Position,
    RuleTables,
    rule_tables,
)

MOST_RUNS = 250  # True-count intervals for one hand. A function that rounds it down needs 105.
_MOST_CARDS = 21
# No words are needed: the engine will meet the same error, and report it with real cards.
_NOWHERE = Where("", str)
_COLUMNS = [[column(up)] for up in RANK_CARDS]  # Nested, to broadcast against the positions.

# A hand's moves, each with the true count that it is made from.
Runs = list[tuple[float, Action]]


class Answers(NamedTuple):
    counts: list[float]  # The true count from which each level holds. The first is −∞.
    moves: Ints  # [level, up card, position]: an index into MOVES


def playing_answers(strategy: Strategy, tables: RuleTables, cash_may_run_short: bool) -> Answers:
    if not strategy.chart_at:
        return _Interview(strategy, strategy.choose, tables).on_play(cash_may_run_short)
    counts = [-math.inf, *sorted({play.index for play in strategy.plays})]
    charts = np.array([strategy.chart_at(tables.rules, count) for count in counts])
    moves = _everywhere(STAND, len(counts), tables)
    numbers, rows, offers = [], [], []
    for number, position in enumerate(tables.positions):
        if STAND in position.legal:
            hand = HANDS[position.hand]
            numbers.append(number)
            rows.append(row_index(hand.total, hand.soft, position.pair))
            offers.append(offer_of(position.legal))
    moves[:, :, numbers] = charts[:, rows, _COLUMNS, offers]
    return Answers(counts, moves)


def insurance_answers(strategy: Strategy, tables: RuleTables) -> Answers:
    if strategy.insure:
        return _Interview(strategy, strategy.insure, tables).on_insurance()
    counts = [-math.inf] if strategy.insure_at is None else [-math.inf, strategy.insure_at]
    moves = _everywhere(DECLINE, len(counts), tables)
    moves[1:, tables.insurable] = MOVES.index(INSURE)
    return Answers(counts, moves)


def _everywhere(move: Action, levels: int, tables: RuleTables) -> Ints:
    return np.full((levels, len(RANK_CARDS), len(tables.positions)), MOVES.index(move))


class _Interview:
    """Asks a plain function about every turn that it could meet, or raises `NotInATable`."""

    def __init__(self, strategy: Strategy, function: Function, tables: RuleTables) -> None:
        self._function, self._tables = function, tables
        self._names = PlainFunction(function).attributes
        if "true_count" in self._names and strategy.system != HI_LO:
            raise NotInATable("reads the Hi-Lo count, and goes with plays for another count")
        self._runs: dict[tuple[int, int], Runs] = {}  # By up card and position.
        self._asked: dict[tuple[object, Position], Runs] = {}

    def on_play(self, cash_may_run_short: bool) -> Answers:
        """It follows the function's moves: one that never splits is not asked about splits."""
        tables = self._tables
        opening = tables.opening if cash_may_run_short else tables.opening[1:]
        for up in range(len(RANK_CARDS)):
            waiting = {*opening[:, FIRST_HAND, up].flat}
            while waiting:
                number = waiting.pop()
                if (up, number) in self._runs or not tables.positions[number].legal:
                    continue
                moves = {move for _, move in self._ask(up, number)}
                if HIT in moves:
                    waiting.update(tables.after_hit[tables.positions[number].hand])
                if SPLIT in moves:
                    ranks, _ = np.nonzero(tables.opening[1, FIRST_HAND, up] == number)
                    for way in (SPLIT_HAND, LAST_SPLIT_HAND):
                        waiting.update(opening[:, way, up, ranks].flat)
        return self._answers(STAND)

    def on_insurance(self) -> Answers:
        for up, number in product(
            np.flatnonzero(self._tables.insurable), {*self._tables.insuring.flat}
        ):
            self._ask(up, number)
        return self._answers(DECLINE)

    def _answers(self, otherwise: Action) -> Answers:
        counts = sorted({-math.inf, *(count for runs in self._runs.values() for count, _ in runs)})
        if len(counts) > MOST_RUNS:
            raise NotInATable("changes its play at too many true counts")
        moves = _everywhere(otherwise, len(counts), self._tables)
        for (up, number), runs in self._runs.items():
            for count, move in runs:
                moves[counts.index(count) :, up, number] = MOVES.index(move)
        return Answers(counts, moves)

    def _ask(self, up: int, number: int) -> Runs:
        card, position = RANK_CARDS[up], self._tables.positions[number]
        key = card.rank if "rank" in self._names else card.value, position
        if key not in self._asked:
            self._asked[key] = self._same_for_all(card, position)
        self._runs[up, number] = self._asked[key]
        return self._asked[key]

    def _same_for_all(self, up: Card, position: Position) -> Runs:
        """After a hit, a position does not say how many cards it has, or whether it was split."""
        sizes: Iterable[int] = [2]
        splits = [position.from_split]
        if not position.two_cards:
            sizes = range(3, _MOST_CARDS + 1) if "hand" in self._names else [3]
            splits = [False, True] if "from_split" in self._names else [False]
        first, *others = (
            self._at_every_count(up, position, *each) for each in product(sizes, splits)
        )
        if any(other != first for other in others):
            raise NotInATable("plays a total in two ways after a hit")
        return first

    def _at_every_count(self, up: Card, position: Position, size: int, from_split: bool) -> Runs:
        hand, names = HANDS[position.hand], self._names
        holding = Holding(
            *(hand.total, hand.soft, position.pair, position.legal, self._tables.rules, up.value),
            up_rank=up.rank if "rank" in names else None,
            cards=size if "hand" in names else None,
            label=hand.label if "hand" in names else None,
            from_split=from_split if "from_split" in names else None,
        )
        runs: Runs = []
        run = Run(0)
        for _ in range(MOST_RUNS):
            try:
                move = ask(
                    self._function, holding, _NOWHERE, run if "true_count" in names else None
                )
            except NotInATable as read:
                raise NotInATable(f"reads {read}") from None
            except (ValueError, StrategyError):
                raise NotInATable(f"has no legal move for some hands of {hand.label}") from None
            if not runs or move is not runs[-1][1]:
                runs.append((every_true_count()[run.start] if runs else -math.inf, move))
            if run.stop is None:
                return runs
            run = Run(run.stop)
        raise NotInATable("reads the exact true count")


# A strategy and the rule tables merged into one state machine: [state, card] gives the next state.
#
# Where the choice depends on the true count, a card leads to a *fork*: a state from `ASKING` on,
# which has a count, and one state to go to below that count and another from it up.

MOST_FORKS = 60_000  # So that a state fits in 16 bits.


class Choices(NamedTuple):
    tables: RuleTables
    opening: Ints  # As in the tables, but a state.
    after_card: Ints  # [state, card]: a state. Those that do not draw stay as they are.
    insures: Ints  # [up card, first card, second]: 1, 0 or a fork
    fork_count: Floats  # [fork]
    fork_sides: Ints  # [fork, whether its count is reached]: a state
    system: Count | None  # The count that the forks follow, if there is any to keep.


def choices_of(strategy: Strategy, rules: Rules, cash_may_run_short: bool = False) -> Choices:
    """Raises `NotInATable`, with the reason, for a strategy that only the engine can play."""
    tables, forks = rule_tables(rules), _Forks()
    if strategy.bets.function:
        raise NotInATable("the bets come from a function")
    asking = "the strategy"
    try:
        states = forks.add(playing_answers(strategy, tables, cash_may_run_short), tables)
        asking = "the function for insurance"
        insures = forks.add(insurance_answers(strategy, tables), tables)
    except NotInATable as reason:
        raise NotInATable(f"{asking} {reason}") from None
    return laid_over(tables, states)._replace(
        insures=insures[:, tables.insuring],
        fork_count=np.array(forks.counts, dtype=float),
        fork_sides=np.array(forks.sides, dtype=np.intp).reshape(-1, 2),
        system=None if rules.decks == INFINITE else strategy.system,
    )


def laid_over(tables: RuleTables, states: Ints) -> Choices:
    """With no count or insurance, from the state that each [up card, position] leads to."""
    ranks = len(RANK_CARDS)
    after_card = np.arange(ASKING).repeat(ranks).reshape(ASKING, ranks)
    after_card[HITTING.T] = states[:, tables.after_hit]
    after_card[DOUBLING] = DOUBLED * len(HANDS) + tables.with_card
    return Choices(
        tables=tables,
        opening=states[np.arange(ranks)[:, None, None], tables.opening],
        after_card=after_card,
        insures=np.zeros((ranks,) * 3, dtype=np.intp),
        fork_count=np.zeros(0),
        fork_sides=np.zeros((0, 2), dtype=np.intp),
        system=None,
    )


class _Forks:
    def __init__(self) -> None:
        self.counts: list[float] = []
        self.sides: list[tuple[int, int]] = []

    def add(self, answers: Answers, tables: RuleTables) -> Ints:
        """Returns the state for each [up card, position]. Its highest count is tested first."""
        ups, positions = np.indices(answers.moves.shape[1:])
        by_level = tables.leads_to[ups, positions, answers.moves]
        states: Ints = by_level[0].copy()
        for count, below, above in zip(answers.counts[1:], by_level, by_level[1:], strict=False):
            changes, first = below != above, len(self.counts)
            self.sides += zip(states[changes], above[changes], strict=True)
            self.counts += [count] * int(changes.sum())
            states[changes] = ASKING + np.arange(first, len(self.counts))
        if len(self.counts) > MOST_FORKS:
            raise NotInATable("changes its play at too many true counts")
        return states


# A count in whole numbers, for the fast loops. Its level is worked out as `Count.level` does.

MOST_UNSEEN = MOST_DECKS * len(DECK) + 1


class WholeCount(NamedTuple):
    """Tags such as 0.5 are multiplied up to whole numbers, and `divisors` undoes that."""

    tags: Ints  # [card]
    start: int
    imbalance: int
    divisors: Floats  # [unseen cards]: the level is 52 times the running count, over this


def whole_count(choices: Choices) -> WholeCount:
    system = choices.system or HI_LO
    scale = math.lcm(*(tag.denominator for tag in system._by_rank.values()))
    return WholeCount(
        tags=np.array([int(system.tag(rank) * scale) for rank in RANKS]) * bool(choices.system),
        start=int(system.start(choices.tables.rules.decks) * scale),
        imbalance=int(system._imbalance * scale),
        divisors=scale * _divisors(system),
    )


@lru_cache(maxsize=8)  # A tournament asks for every batch of every entrant.
def _divisors(system: Count) -> Floats:
    return np.array([system._divisor(unseen) for unseen in range(MOST_UNSEEN + 1)], dtype=float)
