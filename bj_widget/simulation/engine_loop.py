"""Running any strategy through the real engine."""

import math
from collections import Counter
from collections.abc import Generator

from ..core import payouts
from ..core.counting import rounded_down
from ..core.stakes import UNIT
from ..core.strategy import BeforeDeal
from ..game.events import Log
from ..game.seats import Seat
from ..game.table import History, Table
from ..text.money import LARGEST_AMOUNT, MOST_CASH
from ..text.words import counted
from .lineup import Lineup
from .tally import Tally, batch_sizes


class _AnotherHand(Seat):
    """A second place at the table, which is paid for from its owner's cash."""

    def __init__(self, owner: Seat) -> None:
        self._owner = owner
        super().__init__(owner.name, owner.cash, owner.bot)

    @property
    def cash(self) -> int:
        return self._owner.cash

    @cash.setter
    def cash(self, cents: int) -> None:
        self._owner.cash = cents


class BotsTable:
    """A lineup at a table with no history or log. An error ends the run, so no move is undone."""

    def __init__(self, lineup: Lineup, seed: int | None) -> None:
        self.lineup, self.table = lineup, Table(lineup.rules, cash=MOST_CASH // 100, seed=seed)
        (self.seat,) = self.table.seats
        self.table.history, self.table.log = History(keep=0), Log(keep=0)
        self.seat.bot = lineup.mine
        self._mine = [self.seat, *(_AnotherHand(self.seat) for _ in range(1, lineup.most_hands))]
        self._others = [Seat("Another player", MOST_CASH, other) for other in lineup.others]
        self.table.seats = (*self._others, *self._mine)

    def count_to_bet_on(self) -> float:
        """The count before the deal. If it is below `leave_below`, shuffle first."""
        system, shoe = self.lineup.mine.system, self.table.shoe
        if (count := system.level(shoe.unseen)) >= self.lineup.leave_below:
            return count
        shoe.shuffle()
        return system.level(shoe.unseen)

    def play(self, bet: int, hands: int) -> list[Seat]:
        """One round. Returns the seats that our player bet on."""
        mine = self._mine[:hands]
        for other in self._others:
            other.cash = MOST_CASH
        self.table.deal_to(dict.fromkeys(self._others, UNIT) | dict.fromkeys(mine, bet))
        return mine


class UnlimitedPlayer(BotsTable):
    """Our player has no limits and no end to their money. Their dollars are betting units."""

    _last_bet, _last_net = 1.0, 0.0

    def play_round(self) -> tuple[int, float, float]:
        """Returns the round as a `Tally` has it."""
        count, rules = self.count_to_bet_on(), self.table.rules
        bets, hands = self.lineup.mine.bets, self.lineup.hands.at(count)
        if bets.function:
            bet = bets.cents(BeforeDeal(math.inf, self._last_bet, self._last_net, count))
        else:
            bet = bets.at_count(count)
        if bet > 100 * LARGEST_AMOUNT:
            rounds = counted(self.table.number, "round")
            raise ValueError(
                f"The bets have grown past {LARGEST_AMOUNT:.0e} units, after {rounds}."
            )
        stake = bet or UNIT  # A round that is sat out is still dealt and played, for nothing.
        self.seat.cash = MOST_CASH + 100 * stake * hands

        # Recompute the net on a stake that divides exactly, to avoid rounding to whole cents.
        exact, net = 2 * rules.blackjack_pays.denominator, 0
        for seat in self.play(stake, hands):
            for spot in seat.spots:
                assert spot.outcome is not None
                net += payouts.net(spot.outcome, exact * spot.bet // stake, rules)
            if (side_bet := seat.insurance_net) is not None:
                net += payouts.insurance_net(payouts.insurance_cost(exact), side_bet > 0)
        self._last_bet, self._last_net = bet / 100, bet * net / (100 * exact)
        return rounded_down(count), hands * bet / 100, net / exact / hands


def run_engine(lineup: Lineup, rounds: int, seed: int | None) -> Generator[Tally, None, None]:
    player = UnlimitedPlayer(lineup, seed)
    for size in batch_sizes(rounds, 50, 2000):
        yield Counter(player.play_round() for _ in range(size))
