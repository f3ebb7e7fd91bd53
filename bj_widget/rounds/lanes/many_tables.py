"""The NumPy loop for a whole table: several seats that share each lane's shoe and dealer."""

import math
from typing import NamedTuple

import numpy as np

from ...analysis.exact.hands import Ints
from ..seats import Seats
from .many_rounds import ManyRounds
from .shoes import Lanes, indices_where, select


class Seated(NamedTuple):
    """A seat, and where it is in use this round."""

    seat: ManyRounds
    lanes: Ints
    places: Ints | slice  # Of those lanes, among all that are playing.


class ManyTables:
    """A round is `begin`, `deal`, each seat's `play_hands` in turn, and `settle`."""

    def __init__(self, seats: Seats, shoes: Lanes) -> None:
        self._seats, self._shoes, self._rules = seats, shoes, seats.mine.tables.rules
        self._other_seats = [ManyRounds(choices, shoes) for choices in seats.others]
        self._my_seats = [ManyRounds(seats.mine, shoes) for _ in range(seats.lineup.most_hands)]
        self._first_seat = [*self._other_seats, *self._my_seats][0]  # It is always in use.
        self.others: list[Seated] = []
        self.mine: list[Seated] = []

    def play_round(self, lanes: Ints) -> tuple[Ints, Ints]:
        """Returns each lane's count before the deal, and its net, as a row and a code."""
        seats, rows = self._seats, self.begin(lanes)
        self.deal(lanes, seats.hands.take(rows))
        insured = [seated.seat.insures(seated.lanes) for seated in self.mine]
        for seated in (*self.others, *self.mine):
            seated.seat.play_hands(seated.lanes)
        dealer, nets = self.settle(lanes)
        codes = np.full(len(lanes), seats.even)
        for seated, its_nets, who in zip(self.mine, nets, insured, strict=True):
            added = seats.adds.take(its_nets)
            added[who] += seats.mine.tables.insurance_net.take(dealer[seated.places].take(who))
            codes[seated.places] += added
        return rows, codes

    def begin(self, lanes: Ints) -> Ints:
        """Leave the bad shoes. Returns each lane's count, as a place among the whole counts."""
        if (lowest := self._seats.lineup.leave_below) > -math.inf:
            self._shoes.shuffle(select(lanes, self._shoes.true_counts(lanes) < lowest))
        return self._shoes.whole_counts(lanes)

    def deal(self, lanes: Ints, hands: Ints) -> None:
        """`hands` is how many our player has in each lane."""
        self.others = [Seated(seat, lanes, slice(None)) for seat in self._other_seats]
        self.mine, fewest = [], hands.min()
        for number, seat in enumerate(self._my_seats):
            places = slice(None) if number < fewest else indices_where(hands > number)
            self.mine.append(Seated(seat, lanes[places], places))
        everyone, draw = [*self.others, *self.mine], self._shoes.draw

        firsts, up = [draw(seated.lanes) for seated in everyone], draw(lanes)
        seconds = [draw(seated.lanes) for seated in everyone]
        hole = draw(lanes) if self._rules.hole_card else None
        if hole is not None and self._rules.hole_card_first:
            up, hole = hole, up
        for (seat, its_lanes, places), first, second in zip(everyone, firsts, seconds, strict=True):
            its_hole = None if hole is None else hole[places]
            seat.lay_out(its_lanes, first, second, up[places], its_hole)

    def settle(self, lanes: Ints) -> tuple[Ints, list[Ints]]:
        """Returns the dealer's hands, and the nets of each of our player's seats."""
        needed, endings = np.zeros(len(lanes), dtype=bool), {}
        for seat, its_lanes, places in (*self.others, *self.mine):
            endings[seat] = seat.endings(its_lanes)
            needed[places] |= seat.needs_dealer(endings[seat])
        dealer = self._first_seat.play_dealer(lanes, needed)
        self._shoes.end_round()
        return dealer, [seat.nets(endings[seat], dealer[places]) for seat, _, places in self.mine]
