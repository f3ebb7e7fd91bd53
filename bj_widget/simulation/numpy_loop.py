"""The NumPy loop: a round in each of many lanes at once. It looks every rule and choice up.

A simulation runs it with a strategy's `Choices`. In the vector environment's, all the decisions
are `ASKING` states, where it pauses for the agent's move.
"""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..analysis.hand_arrays import Flags, Ints
from ..core.moves import SPLIT, not_offered
from .choices import Choices
from .lineup import Seats
from .rule_tables import (
    ASKING,
    DOUBLED,
    EVEN,
    FIRST_HAND,
    HANDS,
    LAST_SPLIT_HAND,
    RANK_CARDS,
    SPLIT_HAND,
    SPLITTING,
)
from .shoes import Lanes, cells, indices_where, select
from .tally import ROUNDS_A_LANE, SMALLEST_BATCH, TRUE_COUNTS, Tally, as_tally, batch_sizes


class Endings(NamedTuple):
    last: Ints  # Of each lane's last hand, which is its only one unless it split.
    earlier: list[tuple[Ints, Ints]]  # For each earlier split hand: lane indices, and endings.


class ManyRounds:
    """One seat, with an entry for each lane in each array. `ManyTables` has the steps."""

    def __init__(self, choices: Choices, shoes: Lanes) -> None:
        self.shoes, self._choices, self._tables = shoes, choices, choices.tables
        self._rules, lanes = choices.tables.rules, len(shoes.left)
        self._may_split = not not_offered(SPLIT, self._rules)
        # The second card of a hand is looked up like any other, in rows that follow the states'.
        openings = choices.opening.reshape(-1, len(RANK_CARDS))
        self._after_card = np.concatenate([choices.after_card, openings])
        self.state = np.zeros(lanes, dtype=np.intp)  # Of the hand in play, or the last one.
        self.up, self._hole, self._first, self._second = np.zeros((4, lanes), dtype=np.intp)
        self.dealer = np.zeros(lanes, dtype=np.intp)  # The dealer's first two cards, as a hand.
        self.affordable: Ints | None = None  # How many bets the player can put down, if limited.
        # What splits add: bets, hands that wait their turn, and hands before the one in play.
        self.more_bets, self._waiting, self._finished = np.zeros((3, lanes), dtype=np.intp)
        self._endings = np.zeros((self._rules.max_hands, lanes), dtype=np.intp)

    def lay_out(
        self, lanes: Ints, first: Ints, second: Ints, up: Ints, hole: Ints | None = None
    ) -> None:
        """Begin a round with cards that have been drawn already."""
        self._first[lanes], self._second[lanes], self.up[lanes] = first, second, up
        if hole is not None:
            self._hole[lanes], self.dealer[lanes] = hole, cells(self._tables.two_cards, up, hole)
        had_split = select(lanes, self.more_bets.take(lanes) > 0)
        self.more_bets[had_split] = self._waiting[had_split] = self._finished[had_split] = 0

    def insures(self, lanes: Ints) -> Ints:
        """Which of these lanes want insurance."""
        offered = indices_where(self._tables.insurable.take(self.up.take(lanes)))
        asked = lanes[offered]
        answers = self._choices.insures[self.up[asked], self._first[asked], self._second[asked]]
        return select(offered, self._past_forks(asked, answers) == 1)

    def play_hands(self, lanes: Ints) -> None:
        peeked = self._tables.way_to_open.take(self.dealer.take(lanes))
        rows = self._one_card_rows(lanes, peeked if self._rules.hole_card else FIRST_HAND)
        self.carry_on(lanes, cells(self._after_card, rows, self._second.take(lanes)))

    def carry_on(self, lanes: Ints, states: Ints) -> None:
        """Play on from these states, until each lane has to ask, or has no hand left."""
        while True:
            self.state[lanes] = rows = self._past_forks(lanes, states)
            going_on = (rows > SPLITTING) & (rows < ASKING)
            if self._may_split:
                another_waits = (rows < SPLITTING) & (self._waiting.take(lanes) > 0)
                if len(turning := indices_where(another_waits | (rows == SPLITTING))):
                    rows[turning], going_on[turning] = self._next_hand(lanes.take(turning)), True
            if not len(drawing := indices_where(going_on)):
                return
            lanes = lanes.take(drawing)
            states = cells(self._after_card, rows.take(drawing), self.shoes.draw(lanes))

    def settle(self, lanes: Ints) -> Ints:
        """Play out the dealer's hand, and return the net of the player's hands as a code."""
        endings = self.endings(lanes)
        return self.nets(endings, self.play_dealer(lanes, self.needs_dealer(endings)))

    def endings(self, lanes: Ints) -> Endings:
        finished, earlier = self._finished.take(lanes), list[tuple[Ints, Ints]]()
        while len(whose := indices_where(finished > len(earlier))):
            earlier.append((whose, self._endings[len(earlier)].take(lanes.take(whose))))
        return Endings(self.state.take(lanes), earlier)

    def needs_dealer(self, endings: Endings) -> Flags:
        needed = self._tables.waits.take(endings.last)
        for whose, hands in endings.earlier:
            needed[whose] |= self._tables.waits.take(hands)
        return needed

    def play_dealer(self, lanes: Ints, needed: Flags) -> Ints:
        """Returns the dealer's last hand in each lane."""
        tables = self._tables
        if not self._rules.hole_card:
            second = self.shoes.draw(lanes)
            self.dealer[lanes] = cells(tables.two_cards, self.up.take(lanes), second)
        dealer = self.dealer.take(lanes)
        drawing = indices_where(needed & tables.dealer_hits.take(dealer))
        while len(drawing):
            cards = self.shoes.draw(lanes.take(drawing))
            dealer[drawing] = after = cells(tables.with_card, dealer.take(drawing), cards)
            drawing = select(drawing, tables.dealer_hits.take(after))
        return dealer

    def nets(self, endings: Endings, dealer: Ints) -> Ints:
        nets = cells(self._tables.net, endings.last, dealer)
        for whose, hands in endings.earlier:
            nets[whose] += cells(self._tables.net, hands, dealer.take(whose)) - EVEN
        return nets

    def bets_added(self, lanes: Ints) -> Ints:
        """How many more bets were put down for doubles and splits, once the hands are played."""
        last_was_doubled = self.state.take(lanes) // len(HANDS) == DOUBLED
        added: Ints = self.more_bets.take(lanes) + last_was_doubled
        return added

    def _one_card_rows(self, lanes: Ints, way: Ints | int) -> Ints:
        """The rows of `_after_card` for hands that have only their first card."""
        can_pay: Flags | bool = True
        if self.affordable is not None:
            can_pay = self.affordable.take(lanes) > self.more_bets.take(lanes) + 1
        ranks, ways = len(RANK_CARDS), self._choices.opening.shape[1]
        cards = self.up.take(lanes) * ranks + self._first.take(lanes)
        rows: Ints = ASKING + (can_pay * ways + way) * ranks**2 + cards
        return rows

    def _past_forks(self, lanes: Ints, states: Ints) -> Ints:
        choices = self._choices
        if not len(choices.fork_count) or not len(at_fork := indices_where(states >= ASKING)):
            return states
        lanes = lanes.take(at_fork)
        counts = self.shoes.true_counts(
            lanes, self._hole.take(lanes) if self._rules.hole_card else None
        )
        while len(at_fork):
            forks = states.take(at_fork) - ASKING
            states[at_fork] = after = cells(
                choices.fork_sides, forks, counts >= choices.fork_count.take(forks)
            )
            again = indices_where(after >= ASKING)
            at_fork, counts = at_fork.take(again), counts.take(again)
        return states

    def _next_hand(self, lanes: Ints) -> Ints:
        """After a split, or after a hand that has others waiting. Returns the new hand's row."""
        states, finished = self.state.take(lanes), self._finished.take(lanes)
        splits = states == SPLITTING
        self._endings[finished, lanes] = states  # A SPLITTING is overwritten when that hand ends.
        self._finished[lanes] = finished = finished + ~splits
        self._waiting[lanes] = waiting = self._waiting.take(lanes) + np.where(splits, 1, -1)
        self.more_bets[lanes] += splits | (states // len(HANDS) == DOUBLED)
        has_room = finished + 1 + waiting < self._rules.max_hands
        return self._one_card_rows(lanes, np.where(has_room, SPLIT_HAND, LAST_SPLIT_HAND))


# The NumPy loop for a whole table: several seats that share each lane's shoe and dealer.


class Seated(NamedTuple):
    """A seat, and where it is in use this round."""

    seat: ManyRounds
    lanes: Ints
    places: Ints | slice  # Of those lanes, among all that are playing.


class ManyTables:
    """A round is `begin`, `deal`, each seat's `play_hands` in turn, and `settle`."""

    def __init__(self, seats: Seats, shoes: Lanes) -> None:
        self._seats, self._shoes, self._rules = seats, shoes, seats.lineup.rules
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
        """Shuffle shoes below `leave_below`. Returns each floored count + HIGHEST_COUNT."""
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


# Running a strategy's choices without Numba.

MOST_LANES, LARGEST_BATCH = 8192, 2**19


def play_rounds(seats: Seats, shoes: Lanes, rounds: int) -> Ints:
    """How many of the rounds had each [true count, net]."""
    tables, counts = ManyTables(seats, shoes), np.zeros(TRUE_COUNTS * seats.codes, dtype=np.intp)
    for done in range(0, rounds, len(shoes.left)):
        rows, codes = tables.play_round(np.arange(min(len(shoes.left), rounds - done)))
        np.add.at(counts, rows * seats.codes + codes, 1)
    return counts.reshape(TRUE_COUNTS, seats.codes)


def run_numpy(seats: Seats, rounds: int, seed: int | None) -> Generator[Tally, None, None]:
    lanes = min(max(rounds // ROUNDS_A_LANE, 1), MOST_LANES)
    shoes = Lanes(lanes, seats.mine, np.random.default_rng(seed))
    # In whole turns of the lanes, but for the last batch.
    turns, left = -(-rounds // lanes), rounds
    for size in batch_sizes(turns, max(SMALLEST_BATCH // lanes, 1), LARGEST_BATCH // lanes):
        batch = min(size * lanes, left)
        yield as_tally(play_rounds(seats, shoes, batch), seats)
        left -= batch
