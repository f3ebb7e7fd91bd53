"""A game that opens on one chosen decision, and can go back to it."""

from random import Random

from ..core.cards import Card, Cards, read_card, read_ordered_cards
from ..core.moves import HIT
from ..core.rules import Rules
from ..core.stakes import stakes_of
from ..game.betting import read_bets
from ..game.host import Host, refuse
from ..game.players import Seat
from ..game.seating import check_can_start
from ..game.table import Table
from ..text.money import Amount
from .stacking import cards_for, deal_decision


class Scenario:
    """Every try starts from the same cash and the same shoe, so that choices can be compared."""

    def __init__(
        self,
        hand: Cards,
        dealer: Cards,
        *,
        hole: Cards | None,
        draws: Cards | None,
        rules: Rules,
        bet: Amount | None,
        cash: Amount,
        seed: int | None,
    ) -> None:
        self._table = table = Table(rules, cash=cash, seed=seed)
        table.awaiting = "another try"
        one_seat = refuse("A scenario has one seat. For more, use a BlackjackTable with a stack.")
        self.host = Host(table, {Table.join: one_seat, Table.change_rules: self._change_rules})
        self._bet = bet
        self._hand = read_ordered_cards(hand, "the hand")
        self._dealer = read_ordered_cards(dealer, "the dealer's cards")
        self._dealer += [] if hole is None else [read_card(hole, "hole")]
        if len(self._dealer) not in (1, 2):
            raise ValueError(
                "The dealer starts with an up card, and a hole card if you choose it, "
                f"not {len(self._dealer)} cards. Later cards go in `draws`."
            )
        self._draws = [] if draws is None else read_ordered_cards(draws, "the draws")
        if seed is None:  # A lesson's pictures must be the same for every reader.
            table.random.seed(" ".join(card.rank for card in self._hand + self._dealer))
        self._first_state = table.random.getstate()
        self._plan(rules)

    def try_again(self) -> None:
        """Go back to the decision, with the same cards to come."""
        self.host.move(self._set_up)

    def _plan(self, rules: Rules) -> tuple[Amount | None, list[Card], Random]:
        """Check the scenario under some rules, and choose its bet and cards. Changes nothing."""
        random = Random()
        random.setstate(self._first_state)
        bet = self._bet if stakes_of(rules).takes_bets else None
        check_can_start(self._table.first_cash, rules)
        read_bets(bet, [Seat("You", self._table.first_cash)], rules, {})
        return bet, cards_for(self._hand, self._dealer, self._draws, rules, random), random

    def _set_up(self, table: Table) -> None:
        bet, cards, random = self._plan(table.rules)
        table.begin()
        table.random = random
        table.start_again()
        deal_decision(table, bet, cards)
        for _ in self._hand[2:]:
            table.play(HIT, "house")

    def _change_rules(self, table: Table, rules: Rules) -> None:
        self._plan(rules)  # Refuses rules under which there could be no other try.
        table.change_rules(rules)
