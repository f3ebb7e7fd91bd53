"""Arranging the cards so that a player meets a chosen decision."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ..core.cards import Card, Cards, WrittenCard, read_card, read_cards, read_ordered_cards
from ..core.counting import Count
from ..core.hands import Hand, check_playable
from ..core.moves import DECLINE, HIT, Phase, as_dealt, peek_ends_round, stands_by_itself
from ..core.rules import Rules
from ..text.money import Amount
from .host import Host, refuse
from .seats import Bets, Seat, check_can_start, read_bets
from .shoe import Shoe, new_shoe, one_of
from .table import Table

_ROOM_FOR_A_ROUND = 26


def dealing_order(hand: Sequence[Card], up: Card, hole: Card, rules: Rules) -> list[Card]:
    """The top of the shoe that gives one player this hand, by hitting after the second card."""
    if not rules.hole_card:
        return [hand[0], up, *hand[1:]]
    first, second = as_dealt(up, hole, rules)
    return [hand[0], first, hand[1], second, *hand[2:]]


def cards_for(
    held: list[WrittenCard],
    dealer: list[WrittenCard],
    later: list[WrittenCard],
    rules: Rules,
    random: Random,
) -> list[Card]:
    """The stack that brings about a decision, with a hole card at random if none is given."""
    if len(dealer) > 1 and not rules.hole_card:
        raise ValueError("These rules have no hole card. Put the dealer's second card in `draws`.")
    shoe = new_shoe(rules.decks, random)
    shoe.stack([*held, *dealer, *later])
    hand, (up, *chosen), draws = ([shoe.draw() for _ in part] for part in (held, dealer, later))
    _check_has_decision(Hand(hand), rules)
    for hole in chosen or (shoe.draw() for _ in range(len(shoe))):
        if not peek_ends_round(Hand([up, hole]), rules):
            return [*dealing_order(hand, up, hole, rules), *draws]
    if chosen:
        raise ValueError(
            f"{up} and {chosen[0]} give the dealer a blackjack. Under these rules the dealer "
            "peeks, so the round would end before any decision."
        )
    raise ValueError("The shoe has no card left for the dealer's hole card.")


def _check_has_decision(hand: Hand, rules: Rules) -> None:
    check_can_be_dealt(hand, rules)
    if stands_by_itself(rules, hand, 1):
        raise ValueError(f"{hand} is 21, which stands by itself: there is no decision to make.")


def check_can_be_dealt(hand: Hand, rules: Rules) -> None:
    check_playable(hand)
    for count in range(2, len(hand)):
        if stands_by_itself(rules, start := Hand(hand.cards[:count]), 1):
            raise ValueError(
                f"{hand} cannot be dealt in that order: {start} is 21, which stands by itself."
            )


def deal_decision(table: Table, bet: Bets, cards: list[Card]) -> None:
    """Deal these cards from a new shoe, and go on to the first playing decision."""
    table.begin()
    table.shoe = new_shoe(table.rules.decks, table.random)
    table.deal(bet, cards)
    if table.phase is Phase.INSURANCE:
        table.play(DECLINE, "house")


def part_dealt_shoe(
    rules: Rules,
    random: Random,
    system: Count,
    count: float,
    *,
    coming: Sequence[Card] = (),
    to_come: float = 0,
) -> Shoe:
    """A partly dealt shoe, with the `coming` cards stacked on top.

    `system.level` will be about `count`, once `to_come` is added to the running count.
    """
    shoe = new_shoe(rules.decks, random)
    shoe.stack(read_cards(coming))
    kept = Counter(card.rank for card in coming)
    most = shoe.size - max(rules.cut_card, _ROOM_FOR_A_ROUND) - 1
    gone = int(most * (0.3 + 0.7 * random.random()))
    at_the_end = count * system._divisor(shoe.size - gone) / 52 - to_come
    # From here on, the running count is measured from a fresh shoe's.
    wanted, running, tags = at_the_end - system.start(rules.decks), 0.0, system._by_rank
    for dealt in range(1, gone + 1):
        spare = list((Counter(shoe.unseen) - kept).elements())
        # Deal at random while the count is on course. If it is not, take the best of six cards.
        off = running - wanted * dealt / gone
        few = [one_of(random, spare) for _ in range(6 if abs(off) > 1 else 1)]
        _, nearest = min((abs(off + tags[rank]), place) for place, rank in enumerate(few))
        shoe.stack([WrittenCard(few[nearest], None)])
        running += tags[shoe.show(shoe.draw()).rank]
    return shoe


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
        bet = self._bet if rules.betting else None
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
