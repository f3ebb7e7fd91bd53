"""A lineup as tables: each seat's choices, and a code for the net of all our player's hands."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from ..analysis.exact.hands import Floats, Ints
from ..core.rules import Rules
from ..strategy.lineup import Lineup
from ..strategy.stand_ins import NotInATable
from .choices import Choices, choices_of
from .tables import BLACKJACK_WON, EVEN, NETS


class Seats:
    """Raises `NotInATable`, with the reason, for a lineup that only the engine can play.

    A round's net is a code, like one hand's in the tables: half bets, counted from `even`. Each
    blackjack adds more than all the other hands could lose, so the code tells how many there were.
    """

    def __init__(self, lineup: Lineup, rules: Rules, cash_may_run_short: bool = False) -> None:
        self.lineup, self.mine = lineup, choices_of(lineup.mine, rules, cash_may_run_short)
        found: dict[int, Choices] = {}  # Players who share a strategy share its table.
        for other in lineup.others:
            if id(other) not in found:
                try:
                    found[id(other)] = choices = choices_of(other, rules)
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
        pays, nets = self.mine.tables.rules.blackjack_pays, []
        for added in range(-self.even, self.codes - self.even):
            blackjacks = max(0, (added - self.even - 1) // self._blackjack + 1)
            half_bets = added - blackjacks * self._blackjack
            nets.append(float(blackjacks * pays + Fraction(half_bets, 2)))
        return np.array(nets)
