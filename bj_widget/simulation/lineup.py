"""A simulated table: its rules, who sits at it, and when our player plays more hands or leaves."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TypeAlias

import numpy as np

from ..analysis.basic import read_or_basic
from ..analysis.hand_arrays import Floats, Ints
from ..analysis.interview import NotInATable
from ..core.counting import exact_count
from ..core.options import MOST_SEATS
from ..core.rules import Rules
from ..core.strategy import ONE_UNIT, AnyStrategy, Ramp, Strategy
from ..text.inputs import check_ordered, whole_number
from ..text.money import exact_number
from ..text.words import counted, listed, present, quoted
from .choices import Choices, choices_of
from .rule_tables import BLACKJACK_WON, EVEN, NETS

ONE_HAND = Ramp(1, "hands", lambda _: 1)


@dataclass(frozen=True)
class Lineup:
    mine: Strategy
    rules: Rules
    others: tuple[Strategy, ...] = ()  # They sit before our player, and never run out of money.
    hands: Ramp = ONE_HAND
    leave_below: float = -math.inf  # The count at which our player moves to a fresh shoe.

    @property
    def most_hands(self) -> int:
        return max(self.hands.steps.values())

    @property
    def seats(self) -> int:
        return len(self.others) + self.most_hands

    def in_words(self) -> str:
        """The end of a result's title. For one hand, played alone, it only names the rules."""
        hands = listed([str(each) for each in sorted(set(self.hands.steps.values()))], "or")
        leaves = self.leave_below > -math.inf
        parts = present(
            f"{self.rules.name} rules",
            f"with {counted(len(self.others), 'other player')}" if self.others else "",
            f"playing {hands} hands" if self.most_hands > 1 else "",
            f"leaving below {exact_count(self.leave_below)}" if leaves else "",
        )
        return ", ".join(parts)


# Reading what a caller says about the table: the other players, more hands, and leaving.

Others: TypeAlias = int | Iterable[AnyStrategy]
Hands: TypeAlias = int | Mapping[int, int]


def read_lineup(
    mine: Strategy, rules: Rules, others: object, hands: object = 1, leave_below: object = None
) -> Lineup:
    ramp = Ramp(hands, "hands", lambda each: whole_number(each, "hands", 1, MOST_SEATS))
    seated, lowest = _read_others(others), _read_leaving(leave_below, mine, rules)
    lineup = Lineup(mine, rules, seated, ramp, lowest)
    if lineup.seats > rules.max_players:
        raise ValueError(
            f"This table has {counted(rules.max_players, 'seat')}, which is too few for "
            f"{counted(len(lineup.others), 'other player')} and "
            f"{counted(lineup.most_hands, 'hand')} of your own."
        )
    return lineup


def _read_others(others: object) -> tuple[Strategy, ...]:
    if callable(others) or hasattr(others, "strategy"):
        raise TypeError("others is a number, or a list of strategies. Put this one in a list.")
    if not isinstance(others, Iterable) or isinstance(others, str):
        return (read_or_basic(None),) * whole_number(others, "others", 0, MOST_SEATS - 1)
    check_ordered(others, "the other players")
    given = list(islice(others, MOST_SEATS))
    # Their bets and insurance do not affect the cards, so only their moves are kept.
    read = {id(each): read_or_basic(each, "Another player") for each in given}
    moves = {at: replace(s, bets=ONE_UNIT, insure=None, insure_at=None) for at, s in read.items()}
    return tuple(moves[id(each)] for each in given)


def _read_leaving(leave_below: object, mine: Strategy, rules: Rules) -> float:
    if leave_below is None:
        return -math.inf
    lowest, fresh = exact_number(leave_below, "leave_below"), mine.system.start(rules.decks)
    if lowest > fresh:
        raise ValueError(
            f"A fresh shoe's count is {exact_count(fresh)}, so with leave_below="
            f"{quoted(leave_below)} you would leave that too. To wait for a good count, "
            "bet 0 in a ramp, as in bets={0: 0, 1: 5}."
        )
    return float(lowest)


# A lineup as tables: each seat's choices, and a code for the net of all our player's hands.


class Seats:
    """Raises `NotInATable`, with the reason, for a lineup that only the engine can play.

    A round's net is a code, like one hand's in the tables: half bets, counted from `even`. Each
    blackjack adds more than all the other hands could lose, so the code tells how many there were.
    """

    def __init__(self, lineup: Lineup, cash_may_run_short: bool = False) -> None:
        self.lineup, self.mine = lineup, choices_of(lineup.mine, lineup.rules, cash_may_run_short)
        found: dict[int, Choices] = {}  # Players who share a strategy share its table.
        for other in lineup.others:
            if id(other) not in found:
                try:
                    found[id(other)] = choices = choices_of(other, lineup.rules)
                except NotInATable as reason:
                    raise NotInATable(f"for another player {reason}") from None
                if len(choices.fork_count) and choices.system != self.mine.system:
                    raise NotInATable("another player keeps a different count")
        self.others = [found[id(other)] for other in lineup.others]
        self.hands = np.array(lineup.hands.at_every_count)  # At each whole count.

        self.even = EVEN * lineup.most_hands
        self._blackjack = 2 * (self.even - EVEN) + BLACKJACK_WON - EVEN
        self.codes = self.even + lineup.most_hands * self._blackjack + 1
        self.adds: Ints = np.arange(NETS) - EVEN  # [one hand's code]: what it adds to the round's
        self.adds[BLACKJACK_WON] = self._blackjack

    @cached_property
    def nets(self) -> Floats:
        """For each code, what the round wins with one unit on each hand."""
        wins, stake = self.lineup.rules.blackjack_pays.as_integer_ratio()
        nets = []
        for added in range(-self.even, self.codes - self.even):
            blackjacks = max(0, (added - self.even - 1) // self._blackjack + 1)
            half_bets = added - blackjacks * self._blackjack
            nets.append((2 * blackjacks * wins + half_bets * stake) / (2 * stake))
        return np.array(nets)
