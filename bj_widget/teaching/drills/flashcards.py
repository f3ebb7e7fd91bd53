"""Choosing the next hand to practise."""

from bisect import bisect
from collections import Counter
from itertools import accumulate
from random import Random

from ...analysis.charts.cells import OPENINGS, ROWS, Place, row_of
from ...analysis.exact.hands import CARDS
from ...core.cards import RANKS, SUITS, Written
from ...core.hands import Hand
from ...core.rules import Rules
from ..quiz.problem import below

_TO_CLEAR = 2  # Right answers that make up for a miss.
_REVISION = 0.35  # The share of hands that go over misses, while there are any.
_OBVIOUS = {("hard", total) for total in (4, 5, 6, 7, 18, 19, 20)} | {("soft", 20)}


class Flashcards:
    """Favours cells that were missed, then those not yet seen."""

    def __init__(self, rules: Rules, kinds: tuple[str, ...], random: Random) -> None:
        self._random = random
        self._hands: dict[int, list[Hand]] = {}
        for hand in OPENINGS:
            if ROWS[row := row_of(hand, rules)].kind in kinds:
                self._hands.setdefault(row, []).append(hand)
        self.cells = [(row, up) for row in sorted(self._hands) for up in range(len(CARDS))]
        self.right: Counter[Place] = Counter()
        self.missed: dict[Place, int] = {}  # With the right answers still owed.
        self.current: Place | None = None

    def draw(self) -> tuple[list[Written], Written]:
        """The next hand and up card."""
        due = [cell for cell in self.missed if cell != self.current]
        if due and self._random.random() < _REVISION:
            self.current = due[self._below(len(due))]
        else:
            self.current = self.cells[self._weighted([self._weight(cell) for cell in self.cells])]
        row, up = self.current
        hand = self._hands[row][self._below(len(self._hands[row]))]
        ranks = [card.rank for card in hand]
        if self._below(2) == 0:
            ranks.reverse()
        ranks.append(RANKS[9 + self._below(4)] if CARDS[up].value == 10 else CARDS[up].rank)
        suit = self._below(4)
        *cards, up_card = (Written(rank, SUITS[(suit + i) % 4]) for i, rank in enumerate(ranks))
        return cards, up_card

    def mark(self, cell: Place, right: bool) -> None:
        self.right[cell] += right
        owed = self.missed.pop(cell, 0) - 1 if right else _TO_CLEAR
        if owed > 0:
            self.missed[cell] = owed

    def _weight(self, cell: Place) -> float:
        if cell == self.current:
            return 0
        return (0.2 if ROWS[cell[0]] in _OBVIOUS else 1) / (1 + 3 * self.right[cell])

    # Only random() is promised to repeat in every release of Python.

    def _below(self, count: int) -> int:
        return below(self._random, count)

    def _weighted(self, weights: list[float]) -> int:
        totals = list(accumulate(weights))
        return bisect(totals, self._random.random() * totals[-1])
