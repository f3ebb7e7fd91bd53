"""One round, from the deal to the payout."""

from ..core import payouts
from ..core.cards import Card
from ..core.hands import EMPTY, is_blackjack, plus
from ..core.moves import (
    ANSWERS,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    as_dealt,
    dealer_hits,
    face_down,
    legal_plays,
    offers_insurance,
    peek_ends_round,
    peeks_under,
    stands_by_itself,
)
from ..core.rules import Rules
from ..core.stakes import stakes_of
from ..core.turn import Situation, Turn
from . import events
from .events import Chooser, Log
from .seats import Seat, Spot
from .shoe import EmptyShoe, Shoe


class Round:
    """Goes through the `STAGES` at the end of this file, and stops at each decision.

    A stage does only what is still to be done, and logs each step after taking it. So a round
    carries on from wherever it stopped, and so does a copy that was made at any event.

    With `always_asks`, a 21 and a hand that the peek has ended also wait to be told to stand.
    """

    up: Card

    def __init__(
        self, rules: Rules, shoe: Shoe, bets: dict[Seat, int], log: Log, always_asks: bool = False
    ) -> None:
        self.rules, self.shoe, self.bets, self._log = rules, shoe, bets, log
        self._stakes, self._always_asks = stakes_of(rules), always_asks
        self.dealer = EMPTY  # The cards that are face up.
        self.hole: Card | None = None  # Set only while it is face down.
        self.acting: tuple[Seat, Spot] | None = None
        self.legal: tuple[Action, ...] = ()  # For the acting player.
        self.settled = False
        # Enough to play the round again.
        self.unseen_at_deal = shoe.unseen.copy()
        self.drawn: list[Card] = []
        self.moves: list[Action] = []
        # If a shuffle follows, the cards left and the cards unseen as they were before it.
        self.shoe_at_end: tuple[int, dict[str, int]] | None = None
        self._stages_done = 0
        self._peeked = self._ended_by_peek = self._refilled = False
        self._dealer_explained = EMPTY
        self.cash_before: dict[Seat, int] = {}
        for seat, bet in bets.items():
            self.cash_before[seat] = seat.cash
            seat.spots = [Spot(EMPTY, bet)]
            self._pay(seat, -bet)

    @property
    def insuring(self) -> bool:
        return self._stages_done == STAGES.index(Round._offer_insurance)

    def turn(self) -> Turn | None:
        if self.acting is None:
            return None
        seat, spot = self.acting
        hands = len(seat.spots)
        waiting = hands - 1 - seat.spots.index(spot)
        unseen = tuple(self.shoe.unseen.values())
        situation = Situation(spot.bet, seat.cash, unseen, hands, waiting, self._refilled)
        return Turn(spot.hand, self.up, self.legal, self.rules, situation)

    def carry_on(self) -> None:
        for stage in STAGES[self._stages_done :]:
            if self.acting is None:
                stage(self)
            if self.acting is not None:
                return
            self._stages_done += 1
        self.settled = True

    def play(self, action: Action, by: Chooser = "person") -> None:
        """Make a legal move for the acting player. `_play_hands` deals any card that is due."""
        assert self.acting is not None
        seat, spot = self.acting
        hand, cost = spot.hand, 0
        spot.moves += (action,)
        self.moves.append(action)
        spot.card_due = action in (HIT, DOUBLE, SPLIT)
        spot.done = action in (STAND, SURRENDER)
        if action is INSURE:
            cost = seat.insurance = payouts.insurance_cost(spot.bet)
        elif action is DOUBLE:
            cost = spot.bet
            spot.bet += cost
        elif action is SPLIT:
            cost = spot.bet
            spot.hand, other = (plus(EMPTY, card) for card in hand.cards)
            second = Spot(other, cost, moves=(SPLIT,), card_due=True)
            seat.spots.insert(seat.spots.index(spot) + 1, second)
        if cost:
            self._pay(seat, -cost)
        self.acting, self.legal = None, ()
        self._log.add(events.Moved, seat.name, action, hand, cost, self._stakes, by)
        self.carry_on()

    # The stages

    def _deal(self) -> None:
        for cards_each, is_hole_card in enumerate(face_down(self.rules), 1):
            for seat in self.bets:
                if len(seat.spots[0].hand.cards) < cards_each:
                    self._give_card(seat, seat.spots[0])
            if is_hole_card and self.hole is None and self.rules.hole_card:
                self.hole = self._draw()
                self._log.add(events.DealerDealt, None)
            elif not is_hole_card and not self.dealer.cards:
                self.up = self._draw()
                self._give_dealer(self.up)

    def _offer_insurance(self) -> None:
        if not offers_insurance(self.up, self.rules):
            return
        for seat, bet in self.bets.items():
            cost, answered = payouts.insurance_cost(bet), bool(seat.spots[0].moves)
            if not answered and cost and self._can_pay(seat, cost):
                self.acting, self.legal = (seat, seat.spots[0]), ANSWERS
                if payouts.is_even_money(seat.spots[0].hand, self.rules):
                    self._log.add(events.even_money_offered, seat.name, bet, self._stakes)
                else:
                    self._log.add(events.insurance_offered, seat.name, cost, self._stakes)
                return

    def _peek(self) -> None:
        if not peeks_under(self.up, self.rules):
            return
        if not self._peeked:
            assert self.hole is not None
            self._peeked = True
            self._ended_by_peek = peek_ends_round(plus(self.dealer, self.hole), self.rules)
            self._log.add(events.peeked, self._ended_by_peek)
        if not self._ended_by_peek:
            self._settle_insurance()

    def _play_hands(self) -> None:
        if self._ended_by_peek and not self._always_asks:
            return
        for seat in self.bets:
            for number, spot in enumerate(seat.spots, 1):
                if not spot.done and self._ask_or_end(seat, spot, number):
                    return

    def _show_second_card(self) -> None:
        if self.hole is not None:
            card, self.hole = self.shoe.show(self.hole), None
            first, second = as_dealt(self.up, card, self.rules)
            self.dealer = plus(plus(EMPTY, first), second)
            self._log.add(events.HoleTurned, card, self.dealer)
        elif len(self.dealer.cards) == 1:
            self._give_dealer(self._draw())

    def _settle_insurance(self) -> None:
        for seat in self.bets:
            if seat.insurance and seat.insurance_net is None:
                net = payouts.insurance_net(seat.insurance, is_blackjack(self.dealer))
                seat.insurance_net = net
                self._pay(seat, seat.insurance + net)
                self._log.add(events.insurance_settled, seat.name, net, self._stakes)

    def _play_dealer(self) -> None:
        if is_blackjack(self.dealer):
            return
        needed = self._a_hand_waits()
        while True:
            if self._dealer_explained is not self.dealer:
                self._dealer_explained = self.dealer
                self._log.add(events.DealerDecided, self.dealer, needed, self.rules)
            if not (needed and dealer_hits(self.dealer, self.rules)):
                return
            self._give_dealer(self._draw())

    def _settle_hands(self) -> None:
        for seat in self.bets:
            for number, spot in enumerate(seat.spots, 1):
                if spot.net is None:
                    self._settle(seat, spot, number)

    # Their steps

    def _ask_or_end(self, seat: Seat, spot: Spot, number: int) -> bool:
        """Deal any card that is due. Then ask for a move and return True, or end the hand."""
        if spot.card_due:
            self._give_card(seat, spot)
        hand, hands = spot.hand, len(seat.spots)
        doubled, can_pay = DOUBLE in spot.moves, self._can_pay(seat, spot.bet)
        must_stand = self._always_asks and (hand.total == 21 or self._ended_by_peek)
        if not doubled and (must_stand or not stands_by_itself(self.rules, hand, hands, can_pay)):
            self.acting = seat, spot
            self.legal = (
                (STAND,) if must_stand else legal_plays(self.rules, hand, hands, can_pay, self.up)
            )
            self._log.add(events.Asked, seat.name, hand, self.up, number if hands > 1 else None)
            return True
        spot.done, spot.outcome = True, payouts.outcome_at_once(hand, hands > 1, self.rules)
        if not is_blackjack(hand, hands > 1):
            self._log.add(events.HandEnded, seat.name, hand, spot.outcome, doubled)
        return False

    def _a_hand_waits(self) -> bool:
        for seat in self.bets:
            split = len(seat.spots) > 1
            for spot in seat.spots:
                if payouts.waits_for_dealer(spot.hand, split, SURRENDER in spot.moves, self.rules):
                    return True
        return False

    def _settle(self, seat: Seat, spot: Spot, number: int) -> None:
        split, dealer, rules = len(seat.spots) > 1, self.dealer, self.rules
        outcome = payouts.outcome(spot.hand, split, SURRENDER in spot.moves, dealer, rules)
        net = payouts.net(outcome, spot.bet, rules)
        spot.done, spot.outcome, spot.net = True, outcome, net
        self._pay(seat, spot.bet + net)
        if not self.rules.betting:
            seat.tally = seat.tally.after(net)
        which = number if split else None
        self._log.add(events.Settled, seat.name, spot.hand, which, dealer, outcome, net, rules)

    def _can_pay(self, seat: Seat, cents: int) -> bool:
        return seat.cash >= cents or not self.rules.betting

    def _pay(self, seat: Seat, cents: int) -> None:
        if self.rules.betting:
            seat.cash += cents

    def _give_card(self, seat: Seat, spot: Spot) -> None:
        spot.hand, spot.card_due = plus(spot.hand, self.shoe.show(self._draw())), False
        self._log.add(events.Dealt, seat.name, spot.hand, len(seat.spots) > 1)

    def _give_dealer(self, card: Card) -> None:
        self.dealer = plus(self.dealer, self.shoe.show(card))
        self._log.add(events.DealerDealt, self.dealer)

    def _draw(self) -> Card:
        try:
            card = self.shoe.draw()
        except EmptyShoe:
            self._refilled = self.hole is not None
            hands = [spot.hand for seat in self.bets for spot in seat.spots]
            on_table = [card for hand in (*hands, self.dealer) for card in hand]
            new_deck = self.shoe.refill([*on_table, self.hole] if self.hole else on_table)
            self._log.add(events.refilled, new_deck)
            card = self.shoe.draw()
        self.drawn.append(card)
        return card


STAGES = (
    Round._deal,
    Round._offer_insurance,
    Round._peek,
    Round._play_hands,
    Round._show_second_card,
    Round._settle_insurance,
    Round._play_dealer,
    Round._settle_hands,
)
