"""One index play: what it does to a chart, what it gains, and finding the best ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..core.counting import HIGHEST_COUNT, Count
from ..core.moves import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    offers_insurance,
)
from ..core.payouts import insurance_cost, insurance_net
from ..core.rules import Rules
from ..core.strategy import ONE_UNIT, BetPlan
from ..text.words import signed
from .basic import LATER_ROWS, ChartValues, FreshShoe, basic_column
from .cells import LETTERS, PLAIN, ROWS, Moves, actions_of, offer_of, offers, open_against
from .dealer import blackjack_chance
from .hand_arrays import CARDS, COPIES_HELD, COPIES_IN_A_DECK, SIZE, Floats

HIGHEST_INDEX = 30
NO_ROW = -1  # Insurance is for any hand.
_PRIORITY = (SURRENDER, SPLIT, DOUBLE, STAND, HIT)
UNLESS_SURRENDER = "if you cannot surrender"


@dataclass(frozen=True)
class Play:
    """Make this move from a true count of `index` up, or else `below` it."""

    row: int
    up: int
    move: Action
    index: int
    below: bool = False
    gives_way: bool = field(default=False, compare=False)  # To a surrender.

    @property
    def cell(self) -> tuple[int, int]:
        return self.row, self.up

    def applies(self, count: float) -> bool:
        return (count < self.index) == self.below

    @property
    def implies_the_other(self) -> bool:
        """Whether it implies the opposite move, hit or stand, on the other side of its index."""
        kind, total = ROWS[self.row]
        if kind == "soft":
            return self.move is STAND and not self.below
        return kind == "hard" and total >= 12 and self.move in (HIT, STAND)

    @property
    def hand(self) -> str:
        row = ROWS[self.row]
        if row.kind != "soft":
            return row.label
        return f"A-{row.total - 11}" if row.total > 12 else str(row)

    @property
    def mark(self) -> str:
        sign, star = "<" if self.below else "≥", "*" if self.gives_way else ""
        return f"{LETTERS[self.move]}{sign}{self.index}{star}".replace("-", "−")

    @property
    def counts_either_side(self) -> tuple[int, int]:
        """The nearest whole count at which the move is made, and the nearest at which it is not."""
        return (self.index - 1, self.index) if self.below else (self.index, self.index - 1)

    def __str__(self) -> str:
        return f"{self.line}, {UNLESS_SURRENDER}" if self.gives_way else self.line

    @property
    def line(self) -> str:
        when = f"{self.move} {'below' if self.below else 'at'} {signed(self.index)}"
        return when if self.move is INSURE else f"{self.hand} v {CARDS[self.up].rank}: {when}"


def total_of(row: int) -> int:
    return ROWS.index(ROWS[row].unsplit)


def serving(plays: Iterable[Play], row: int, up: int) -> list[Play]:
    """The plays that apply to a cell: its own, and for a pair those of its total."""
    rows = row, total_of(row)
    return [play for play in plays if play.up == up and play.row in rows]


def with_surrenders_noted(plays: Sequence[Play], chart: Moves, rules: Rules) -> list[Play]:
    """The same plays, each knowing whether a surrender may be made in its place."""

    def gives_way(play: Play) -> bool:
        if play.move is SURRENDER or play.row not in offers(rules):
            return False
        its = serving(plays, play.row, play.up)
        cell = first_decision(play, rules)
        counts = filter(play.applies, (n for each in its for n in each.counts_either_side))
        return any(move_at(chart, its, cell, count) is SURRENDER for count in counts)

    return [replace(play, gives_way=gives_way(play)) for play in plays]


def first_decision(play: Play, rules: Rules) -> tuple[int, int, int]:
    """The play's row and up card, and all that is on offer for two cards there."""
    return play.row, play.up, offers(rules)[play.row][0] & open_against(play.up, rules)


def move_at(chart: Moves, plays: list[Play], cell: tuple[int, int, int], count: float) -> Action:
    """The move for a (row, up card, offer), given the plays that serve it.

    A play's move is made on one side of its index. On the other side it is not, even if charted.
    """
    row, up, offer = cell
    legal = [play for play in plays if offer & offer_of([play.move])]
    due = sorted((p for p in legal if p.applies(count)), key=lambda p: _PRIORITY.index(p.move))
    ruled_out = {play.move for play in legal} - {play.move for play in due}
    while (charted := PLAYS[chart[row, up, offer]]) in ruled_out - {HIT, STAND}:
        offer &= ~offer_of([charted])
    if charted is SURRENDER:
        return charted
    if charted is SPLIT:
        return next((play.move for play in due if play.row == row), charted)
    if due:
        return due[0].move
    if any(play.move is charted and play.implies_the_other for play in legal):
        return STAND if charted is HIT else HIT
    return charted


# How often each level of a count comes up, and how rich the shoe is when it does.
#
# A shoe's richness is measured by the true count of the tags, once those are shifted to add up to
# 0. For a balanced count that is the level itself. An unbalanced one's level also rises with the
# depth.

_HI_LO_REACH, _HI_LO_SQUARES = 10, 40  # A count with larger tags reaches further, in proportion.
_STEPS = 10  # To each point of the true count.
_DEPTHS, _TOO_RARE = 40, 1e-4


class Levels:
    def __init__(self, count: Count, rules: Rules) -> None:
        size, imbalance = rules.shoe_size, float(count._imbalance)
        # Shifted to add up to 0.
        self.tags = np.array([float(count.tag(card.rank)) for card in CARDS]) - imbalance / 52
        self.squares = float(COPIES_IN_A_DECK @ self.tags**2)  # Added up over a deck.
        if self.squares < 1e-9:
            raise ValueError(
                "Every card has the same tag, so this count says nothing about the shoe."
            )
        # The furthest true count that is met in practice.
        self.reach = min(_HI_LO_REACH * (self.squares / _HI_LO_SQUARES) ** 0.5, HIGHEST_INDEX) + 0.5
        steps = int(self.reach * _STEPS)
        self.true_counts = (np.arange(-steps, steps) + 0.5) / _STEPS

        # At each depth the true count is close to normal, and it spreads as the shoe is dealt.
        dealt = np.linspace(3, np.clip(size * rules.penetration, 4, size - 10), _DEPTHS)[:, None]
        variance = 52 * self.squares * dealt / ((size - dealt) * (size - 1))
        density = np.exp(-(self.true_counts**2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
        chances = density / (_STEPS * _DEPTHS)  # [depth, true count]

        self.levels = self.true_counts  # Each is the middle of a short range.
        self.often = chances.sum(axis=0)  # The chance of each level.
        self._shares = None  # [level, true count], if the two differ. Each row adds up to 1.
        if imbalance:
            running = np.rint(imbalance + (self.true_counts - imbalance) * (size - dealt) / 52)
            wholes = np.arange(-HIGHEST_INDEX, HIGHEST_INDEX)
            together = np.array([(chances * (running == whole)).sum(axis=0) for whole in wholes])
            is_met = (often := together.sum(axis=1)) > _TOO_RARE
            self.levels, self.often = wholes[is_met] + 0.5, often[is_met]
            self._shares = together[is_met] / often[is_met, None]

    def by_level(self, at_true_counts: Floats) -> Floats:
        if self._shares is None:
            return at_true_counts
        averages: Floats = np.einsum("lt,t->l", self._shares, at_true_counts)
        return averages


# How each move's value changes with the true count.
#
# Moves are valued exactly for a few average shoes, each tilted towards some true count, at the
# depth where a typical round is dealt. The values between them lie on straight lines.

_TILTS = np.linspace(-1.2, 1.2, 9)  # As shares of the reach.


class _Worth(NamedTuple):
    """The hands that share a row and an offer, in one shoe. Values are averages over them."""

    chance: float
    true_count: float
    values: dict[Action, float]


class Curves:
    """For one up card. `counts` is the levels met in practice, and `often` their chances."""

    def __init__(self, rules: Rules, count: Count, up: int) -> None:
        self._rules, self._up = rules, up
        self._chart = basic_column(rules, up).repeat(len(CARDS), axis=1)
        met = Levels(count, rules)
        self._tags, self.counts, self.often = met.tags, met.levels, met.often

        decks = max(rules.decks * (1 - rules.penetration / 2), 1)
        tilts = (1 - (met.reach * _TILTS)[:, None] * met.tags / met.squares).clip(0.1, 2.5)
        shoes = [self._worths(decks * COPIES_IN_A_DECK * tilt) for tilt in tilts]
        self._chance = {key: worth.chance for key, worth in shoes[len(shoes) // 2].items()}
        self._curves: dict[tuple[int, int], dict[Action, Floats]] = {}
        for key in self._chance:
            known = [shoe[key] for shoe in shoes if key in shoe]
            at, self._curves[key] = [worth.true_count for worth in known], {}
            for move in known[0].values:
                values = np.interp(met.true_counts, at, [worth.values[move] for worth in known])
                self._curves[key][move] = met.by_level(values)

    def _worths(self, stock: Floats) -> dict[tuple[int, int], _Worth]:
        shoe = FreshShoe(self._rules, self._up, stock)
        best, cards = ChartValues(shoe), shoe.chances.shoe
        # The count at a decision has the hand's own cards in it.
        counts = 52 * (COPIES_HELD @ self._tags - cards @ self._tags) / (cards.sum() - SIZE)
        hands: dict[tuple[int, int], list[list[float]]] = defaultdict(list)
        for opening, chance in shoe.openings:
            values = [best.value(opening, move) for move in opening.legal]
            hands[opening.row, offer_of(opening.legal)].append(
                [chance, counts[opening.at], *values]
            )
        held, net = ChartValues(shoe, self._chart).chance_of_holding(), best.values.net
        later = np.column_stack([held, counts, net[HIT], net[STAND]])
        for row in np.unique(LATER_ROWS[held > 0]).tolist():
            hands[row, PLAIN] += later[(row == LATER_ROWS) & (held > 0)].tolist()

        worths = {}
        for (row, offer), each in hands.items():
            table = np.array(each)
            table[:, 0] = table[:, 0].clip(0)
            if total := table[:, 0].sum():
                count, *values = (table[:, 0] @ table[:, 1:] / total).tolist()
                moves = dict(zip(actions_of(offer), values, strict=True))
                worths[row, offer] = _Worth(float(shoe.chance * total), count, moves)
        if offers_insurance(CARDS[self._up], self._rules):
            ten, cost = float(blackjack_chance(self._up, cards)), insurance_cost(2)
            net_of_2 = ten * insurance_net(cost, True) + (1 - ten) * insurance_net(cost, False)
            worths[NO_ROW, 0] = _Worth(shoe.chance, counts[0], {INSURE: net_of_2 / 2, DECLINE: 0})
        return worths

    def _sides(self, play: Play, chart: Moves) -> tuple[Floats, Floats]:
        """At each count, what a round gains on the chart where the play applies, and where not."""
        sides = np.zeros((2, len(self.counts)))
        for (row, offer), values in self._curves.items():
            if row == NO_ROW == play.row:
                sides[0] += self._chance[row, offer] * values[INSURE]
            elif row != NO_ROW and play.row in (row, total_of(row)):
                usual = values[PLAYS[chart[row, self._up, offer]]]
                for side, count in zip(sides, play.counts_either_side, strict=True):
                    move = move_at(chart, [play], (row, self._up, offer), count)
                    side += self._chance[row, offer] * (values[move] - usual)
        return sides[0], sides[1]

    def gain(self, play: Play, chart: Moves, bets: BetPlan = ONE_UNIT) -> float:
        """What this play alone adds to a round's average net.

        The bet is taken to be the one for the count at the decision, which is a few cards later.
        """
        applies = (self.counts < play.index) == play.below
        wholes = np.floor(self.counts).astype(np.intp) + HIGHEST_COUNT
        staked = self.often * np.take(bets.at_every_count, wholes) / 100
        return float(staked @ np.where(applies, *self._sides(play, chart)))

    def best_plays(self) -> list[Play]:
        """Each move whose value crosses that of basic strategy's, at the nearest whole count."""
        plays = []
        for row, move in self._candidates():
            made, not_made = self._sides(Play(row, self._up, move, 0), self._chart)
            better = made > not_made + 1e-15
            if len(crossings := np.flatnonzero(np.diff(better))):
                first = min(crossings, key=lambda place: abs(self.counts[place]))
                index = round(float(self.counts[first : first + 2].mean()))
                plays.append(Play(row, self._up, move, index, below=bool(better[first])))
        gainful = [play for play in plays if self.gain(play, self._chart) > 0]
        return with_surrenders_noted(gainful, self._chart, self._rules)

    def _candidates(self) -> Iterator[tuple[int, Action]]:
        if (NO_ROW, 0) in self._curves:
            yield NO_ROW, INSURE
        for row, possible in offers(self._rules).items():
            offer = possible[0] & open_against(self._up, self._rules)
            first, no_surrender, plain = (
                PLAYS[self._chart[row, self._up, each]]
                for each in (offer, offer & ~offer_of([SURRENDER]), PLAIN)
            )
            if ROWS[row].kind == "pair":  # Unsplit, it has the plays of its total.
                yield row, SURRENDER if (first, no_surrender) == (SURRENDER, SPLIT) else SPLIT
                continue
            yield from ((row, move) for move in (DOUBLE, SURRENDER) if move in actions_of(offer))
            if first is not DOUBLE:
                yield row, STAND if plain is HIT else HIT


curves = lru_cache(maxsize=40)(Curves)


@lru_cache(maxsize=80)
def plays_against(rules: Rules, count: Count, up: int) -> list[Play]:
    return curves(rules, count, up).best_plays()
