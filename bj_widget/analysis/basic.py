"""Basic strategy: the best move for each total, in the first round of a fresh shoe."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..core.cards import VALUES
from ..core.hands import Hand
from ..core.moves import HIT, PLAYS, SPLIT, STAND, Action, barred_against, legal_plays
from ..core.rules import Rules, first_round_rules, with_defaults
from ..core.strategy import AnyStrategy, Betting, Playbook, Strategy, read_strategy
from ..core.turn import Turn
from ..game.seats import read_name
from .cells import (
    HARD_20,
    OPENINGS,
    PLAIN,
    Moves,
    Place,
    actions_of,
    always,
    completed,
    offer_of,
    offers,
    open_against,
    row_index,
    row_of,
)
from .hand_arrays import (
    ACE,
    BUST_ROW,
    CARDS,
    COPIES_IN_A_DECK,
    NEXT,
    ONE,
    SIZE,
    SOFT,
    TEN,
    TOTAL,
    UPS,
    Floats,
    Stock,
    column,
    decks_to_count,
    index_of,
)
from .values import (
    Choose,
    HandChances,
    Values,
    blackjack_value,
    split_bounds,
    split_value,
)

# The chart row of each hand that has been hit. Hands with no decision get any row.
LATER = (SIZE > 2) & (TOTAL < 21)
LATER_ROWS = np.array(
    [
        row_index(t, s, False) if t < 21 and n > 2 else 0
        for t, s, n in zip(TOTAL.tolist(), SOFT.tolist(), SIZE.tolist(), strict=True)
    ]
)


class Opening(NamedTuple):
    """A first two cards, by rank."""

    hand: Hand
    at: int  # Its row in the arrays of hands.
    row: int  # Its row in a chart.
    legal: tuple[Action, ...]


@lru_cache(maxsize=32)
def _openings(rules: Rules, barred: tuple[Action, ...]) -> list[Opening]:
    def legal(hand: Hand) -> tuple[Action, ...]:
        return tuple(play for play in legal_plays(rules, hand, 1) if play not in barred)

    return [Opening(hand, index_of(hand), row_of(hand, rules), legal(hand)) for hand in OPENINGS]


# These change no card's chance, nor what standing is worth. So tables that differ only in them
# share that work, which is most of a house edge.
_PLAYERS_OPTIONS = (
    "blackjack_pays double_on double_after_split split_on max_hands resplit_aces hit_split_aces "
    "surrender"
)


@lru_cache(maxsize=80)
def _fresh_chances(rules: Rules, up: int) -> HandChances:
    return HandChances(rules, up, COPIES_IN_A_DECK * decks_to_count(rules.decks) - ONE[up])


class FreshShoe:
    """One up card's rounds. They are dealt from the rules' whole shoe, unless from a `stock`."""

    def __init__(self, rules: Rules, up: int, stock: Stock | None = None) -> None:
        self.rules, self.up = rules, up
        if stock is None:
            stock = COPIES_IN_A_DECK * decks_to_count(rules.decks)
            self.chances = _fresh_chances(with_defaults(rules, _PLAYERS_OPTIONS), up)
        else:
            self.chances = HandChances(rules, up, stock - ONE[up])
        self.chance = stock[up] / stock.sum()  # Of this up card.
        per_rank = stock * 4 / COPIES_IN_A_DECK  # Four ranks share the tens.
        self.of_rank = {rank: float(per_rank[value - 2]) for rank, value in VALUES.items()}
        self.of_rank[CARDS[up].rank] -= 1

    @cached_property
    def openings(self) -> list[tuple[Opening, float]]:
        """Each opening but a blackjack, with its chance."""
        cards, found = float(self.chances.shoe.sum()), []
        for opening in _openings(self.rules, barred_against(CARDS[self.up], self.rules)):
            first, second = (card.rank for card in opening.hand)
            others = self.of_rank[first] - 1 if first == second else 2 * self.of_rank[second]
            found.append((opening, self.of_rank[first] * others / (cards * (cards - 1))))
        return found

    @property
    def blackjack_chance(self) -> float:
        """The player's."""
        shoe = self.chances.shoe
        return float(2 * shoe[ACE] * shoe[TEN] / (shoe.sum() * (shoe.sum() - 1)))


# Ten up cards for each of a few sets of rules, at about 0.6 MB each.
_fresh_shoe = lru_cache(maxsize=80)(FreshShoe)


def fresh_shoe(rules: Rules, up: int) -> FreshShoe:
    return _fresh_shoe(first_round_rules(rules), up)


class ChartValues:
    """The value of any move from a fresh shoe, when all later moves follow a chart, or are best."""

    def __init__(self, shoe: FreshShoe, moves: Moves | None = None) -> None:
        self.shoe, self._has_chart = shoe, moves is not None
        self._splits: dict[tuple[int, float, int], float] = {}
        self.choose: Choose
        if moves is None:
            self.values = Values(shoe.rules, shoe.chances)
            self.choose = self.values.best_play
        else:
            mine = moves[:, shoe.up]
            hits = LATER & (mine[LATER_ROWS, PLAIN] == PLAYS.index(HIT))
            self.values = Values(shoe.rules, shoe.chances, hits)
            self.choose = lambda hand, legal: PLAYS[mine[row_of(hand, shoe.rules), offer_of(legal)]]

    def value(self, opening: Opening, action: Action, hands: int = 1) -> float:
        """The `hands` that the player holds leave less room for a split."""
        if action is not SPLIT:
            return float(self.values.net[action][opening.at])
        rules, card = self.shoe.rules, opening.hand.cards[0]
        by_value = float(self.shoe.chances.shoe[column(card)])
        alike = self.shoe.of_rank[card.rank] if rules.split_on == "rank" else by_value
        matching = max(alike - 2, 0)  # An average shoe may hold less than the pair itself.
        room = rules.max_hands - hands - 1
        if (key := (card.value, matching, room)) not in self._splits:
            self._splits[key] = split_value(self.values, self.choose, card, matching, room)
        return self._splits[key]

    def worth(self, opening: Opening, action: Action, *, only_to_rank: bool = False) -> float:
        """For choosing a move. Splits are most of the work, so a bound is used where it will do.

        That is when a split is clearly not the best. With `only_to_rank`, also when it clearly is.
        """
        if action is SPLIT:
            least, most = split_bounds(self.values, opening.hand.cards[0])
            if most < max(self.value(opening, HIT), self.value(opening, STAND)):
                return most
            others = (self.value(opening, move) for move in opening.legal if move is not SPLIT)
            if only_to_rank and least > max(others):
                return least
        return self.value(opening, action)

    def net(self) -> float:
        """The net of a round. With no chart, each first move is the best one for its two cards."""
        shoe = self.shoe
        tied = shoe.chances.blackjack[NEXT[NEXT[0, ACE], TEN]]
        total = shoe.blackjack_chance * blackjack_value(shoe.rules, tied)
        for opening, chance in shoe.openings:
            if self._has_chart:
                value = self.value(opening, self.choose(opening.hand, opening.legal))
            else:
                value = max(self.worth(opening, move) for move in opening.legal)
            lost_to_a_peek = 1 - shoe.chances.goes_on[opening.at]
            total += chance * (value - lost_to_a_peek)
        return total

    def chance_of_holding(self) -> Floats:
        """For each hand with a decision, the chance of reaching it by hitting."""
        deciding: Floats = self.chance_of_reaching() * LATER
        return deciding

    def chance_of_reaching(self) -> Floats:
        """The same, with the 21s."""
        chances, hit, held = self.shoe.chances, np.zeros(BUST_ROW), np.zeros(BUST_ROW + 1)
        for opening, chance in self.shoe.openings:
            hit[opening.at] += chance * (self.choose(opening.hand, opening.legal) is HIT)
        for group in chances.groups:
            hit[group] += held[group] * self.values.hits[group]
            np.add.at(held, NEXT[group], hit[group, None] * chances.draw[group])
        return held[:BUST_ROW]


@lru_cache(maxsize=8)
def mistake_costs(rules: Rules) -> dict[Place, dict[Action, float]]:
    """What each first move in each cell gives up in an average round, as a share of the bet.

    That is how often the hand comes up, times how much less the move is worth than the best.
    """
    worth: dict[Place, dict[Action, float]] = defaultdict(lambda: defaultdict(float))
    for up in UPS:
        best = ChartValues(fresh_shoe(rules, up))
        for opening, chance in best.shoe.openings:
            for move in opening.legal:
                worth[opening.row, up][move] += (
                    best.shoe.chance * chance * best.value(opening, move)
                )
    return {
        cell: {move: float(max(moves.values()) - value) for move, value in moves.items()}
        for cell, moves in worth.items()
    }


def basic_column(rules: Rules, up: int) -> Moves:
    return _basic_column(first_round_rules(rules), up)


@lru_cache(maxsize=320)
def _basic_column(rules: Rules, up: int) -> Moves:
    """One up card's part of the chart. A cell averages its two-card hands, by their chances."""
    best = ChartValues(fresh_shoe(rules, up))
    worth: dict[int, dict[Action, float]] = defaultdict(lambda: defaultdict(float))
    for opening, chance in best.shoe.openings:
        # If all two-card 20s are pairs, they are also used to value the row for hard 20.
        is_hard_20 = opening.hand.total == 20 and not opening.hand.soft
        for row in {opening.row, HARD_20 if is_hard_20 else opening.row}:
            for action in opening.legal:
                worth[row][action] += chance * best.worth(opening, action, only_to_rank=True)

    moves = always(STAND, columns=1)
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
    return np.concatenate([basic_column(rules, up) for up in UPS], axis=1)


class _BasicStrategy(Playbook):
    """For whatever rules are in force. A move derives only the column that it needs."""

    def __call__(self, turn: Turn) -> Action:
        return look_up(basic_column(turn.rules, column(turn.up)), 0, turn)

    def _as_strategy(self) -> Strategy:
        return Strategy(self, chart_at=lambda rules, count: basic_moves(rules))


basic_move = _BasicStrategy()


def read_or_basic(given: object, what: str = "A strategy") -> Strategy:
    """Like `read_strategy`, but None means basic strategy."""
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
