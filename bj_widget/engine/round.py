"""One round, from the deal to the payout."""

from . import events, payouts
from .cards import Card
from .hands import EMPTY, Hand, is_blackjack, plus
from .moves import (
    ANSWERS,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    SURRENDER,
    Action,
    dealer_hits,
    explain,
    legal_plays,
    obstacle,
    stands_by_itself,
)
from .news import News
from .players import Seat, Spot
from .rules import Rules
from .shoe import Shoe
from .turn import Turn
from .words import listed, whom

TALLIED = {1: "wins", -1: "losses", 0: "draws"}


class Round:
    """Plays itself until someone has a decision to make, and goes on at each `play`."""

    up: Card

    def __init__(self, rules: Rules, shoe: Shoe, bets: dict[Seat, int], news: News) -> None:
        self.rules, self.shoe, self.bets, self.tell = rules, shoe, bets, news.tell
        self.dealer = EMPTY  # The cards that are face up.
        self.hole: Card | None = None  # Set only while it is face down.
        self.acting: tuple[Seat, Spot] | None = None
        self.legal: tuple[Action, ...] = ()  # For the acting player.
        self.insuring = False
        self.refilled = False
        self.settled = False
        self.cash_before = {seat: seat.cash for seat in bets}

    def deal(self, number: int) -> None:
        for seat, bet in self.bets.items():
            seat.spots = [Spot(EMPTY, bet)]
            self._pay(seat, -bet)
        shown = [(seat.name, bet) for seat, bet in self.bets.items() if self.rules.betting]
        self.tell(events.RoundBegan, number, tuple(shown))
        for face_down in (self.rules.hole_card_first, not self.rules.hole_card_first):
            for seat in self.bets:
                self._give_card(seat, seat.spots[0])
            if face_down:
                self.hole = self._draw()
                self.tell(events.DealerDealt, None)
            else:
                self.up = self._give_dealer_card()
        if self.rules.insurance and self.up.rank == "A":
            self._offer_insurance()
        else:
            self._begin_play()

    def why_not(self, action: Action) -> str | None:
        if self.acting is None:
            return "The dealer is busy with the cards."
        seat, spot = self.acting
        if self.insuring:
            return None if action in ANSWERS else self.waiting_for()
        if action in ANSWERS:
            rule = "Insurance is offered only when the dealer shows an ace, before anyone plays."
            return f"{rule} {self.waiting_for()}"
        problem = obstacle(
            action, self.rules, spot.hand, len(seat.spots), self.can_pay(seat, spot.bet)
        )
        return problem and explain(problem, self.rules, seat.name, spot.hand, spot.bet, seat.cash)

    def turn(self) -> Turn | None:
        if self.acting is None:
            return None
        seat, spot = self.acting
        hands = len(seat.spots)
        return Turn(
            spot.hand,
            self.up,
            self.legal,
            self.rules,
            spot.bet,
            seat.cash,
            tuple(self.shoe.unseen.values()),
            hands,
            hands - 1 - seat.spots.index(spot),
            self.refilled,
        )

    def waiting_for(self) -> str:
        if self.acting is None:
            return "The round is still being played."
        moves = listed(self.legal, "or")
        about = " insurance" if self.insuring else ""
        return f"The table is waiting for {whom(self.acting[0].name)} to {moves}{about}."

    def can_pay(self, seat: Seat, cents: int) -> bool:
        return seat.cash >= cents or not self.rules.betting

    def play(self, action: Action) -> None:
        """Make a legal move for the acting player."""
        assert self.acting is not None
        seat, spot = self.acting
        hand, cost = spot.hand, 0
        spot.moves += (action,)
        if action is INSURE:
            cost = seat.insurance = payouts.insurance_cost(spot.bet)
        elif action is DOUBLE:
            cost = spot.bet
            spot.bet += cost
        elif action is SPLIT:
            cost = spot.bet
            spot.hand, other = (plus(EMPTY, card) for card in hand.cards)
            seat.spots.insert(seat.spots.index(spot) + 1, Spot(other, cost, (SPLIT,)))
        self._pay(seat, -cost)
        self.acting, self.legal = None, ()
        self.tell(events.Moved, seat.name, action, hand, cost, self.rules.betting)

        if self.insuring:
            self._offer_insurance()
            return
        if action is HIT or action is DOUBLE:
            self._give_card(seat, spot)
        elif action is not SPLIT:
            spot.done = True
        self._next_hand()

    def call_off(self) -> None:
        """Give every bet back."""
        for seat, cash in self.cash_before.items():
            seat.cash = cash
            seat.clear()

    def _offer_insurance(self) -> None:
        for seat, bet in self.bets.items():
            cost = payouts.insurance_cost(bet)
            if not seat.spots[0].moves and cost and self.can_pay(seat, cost):
                self.insuring, self.acting, self.legal = True, (seat, seat.spots[0]), ANSWERS
                self.tell(events.insurance_offered, seat.name, cost, self.rules.betting)
                return
        self.insuring = False
        self._begin_play()

    def _begin_play(self) -> None:
        if self.rules.peek and self.up.value >= 10:
            assert self.hole is not None
            if is_blackjack(plus(self.dealer, self.hole)):
                self.tell(events.Peeked, "Dealer peeks and finds a blackjack: the round ends.")
                self._finish()
                return
            self.tell(events.Peeked, "Dealer peeks at the hole card, and has no blackjack.")
            self._settle_insurance()
        self._next_hand()

    def _next_hand(self) -> None:
        for seat in self.bets:
            for number, spot in enumerate(seat.spots, 1):
                if not spot.done and self._needs_decision(seat, spot):
                    hands, can_pay = len(seat.spots), self.can_pay(seat, spot.bet)
                    self.acting = seat, spot
                    self.legal = legal_plays(self.rules, spot.hand, hands, can_pay)
                    which = number if hands > 1 else None
                    self.tell(events.Asked, seat.name, spot.hand, self.up, which)
                    return
        self._finish()

    def _needs_decision(self, seat: Seat, spot: Spot) -> bool:
        """Give a split hand its second card, and end any hand that has no choice left."""
        if len(spot.hand.cards) == 1:
            self._give_card(seat, spot)
        hands, doubled = len(seat.spots), DOUBLE in spot.moves
        can_pay = self.can_pay(seat, spot.bet)
        if not doubled and not stands_by_itself(self.rules, spot.hand, hands, can_pay):
            return True
        spot.done = True
        spot.outcome = payouts.outcome_at_once(spot.hand, hands > 1, self.rules)
        if not is_blackjack(spot.hand, hands > 1):
            self.tell(events.HandEnded, seat.name, spot.hand, spot.outcome, doubled)
        return False

    def _finish(self) -> None:
        self._turn_hole_card()
        self._settle_insurance()
        if not is_blackjack(self.dealer):
            self._play_dealer()
        for seat in self.bets:
            self._settle(seat)
        self.settled = True

    def _turn_hole_card(self) -> None:
        assert self.hole is not None
        card, self.hole = self.hole, None
        self.shoe.show(card)
        first, second = (card, self.up) if self.rules.hole_card_first else (self.up, card)
        self.dealer = plus(plus(EMPTY, first), second)
        self.tell(events.HoleTurned, card, self.dealer)

    def _play_dealer(self) -> None:
        needed = any(
            payouts.waits_for_dealer(
                spot.hand, len(seat.spots) > 1, SURRENDER in spot.moves, self.rules
            )
            for seat in self.bets
            for spot in seat.spots
        )
        self.tell(events.DealerDecided, self.dealer, needed, self.rules)
        while needed and dealer_hits(self.dealer, self.rules):
            self._give_dealer_card()
            self.tell(events.DealerDecided, self.dealer, needed, self.rules)

    def _settle_insurance(self) -> None:
        for seat in self.bets:
            if seat.insurance and seat.insurance_net is None:
                net = payouts.insurance_net(seat.insurance, is_blackjack(self.dealer))
                seat.insurance_net = net
                self._pay(seat, seat.insurance + net)
                self.tell(events.insurance_settled, seat.name, net, self.rules.betting)

    def _settle(self, seat: Seat) -> None:
        split, dealer, rules = len(seat.spots) > 1, self.dealer, self.rules
        for number, spot in enumerate(seat.spots, 1):
            outcome = payouts.outcome(spot.hand, split, SURRENDER in spot.moves, dealer, rules)
            net = payouts.net(outcome, spot.bet, rules)
            spot.done, spot.outcome, spot.net = True, outcome, net
            self._pay(seat, spot.bet + net)
            if not rules.betting:
                seat.tally[TALLIED[(net > 0) - (net < 0)]] += 1
            which = number if split else None
            self.tell(events.Settled, seat.name, spot.hand, which, dealer, outcome, net, rules)

    def _pay(self, seat: Seat, cents: int) -> None:
        if self.rules.betting:
            seat.cash += cents

    def _give_card(self, seat: Seat, spot: Spot) -> None:
        spot.hand = plus(spot.hand, self.shoe.show(self._draw()))
        self.tell(events.Dealt, seat.name, spot.hand, len(seat.spots) > 1)

    def _give_dealer_card(self) -> Card:
        card = self.shoe.show(self._draw())
        self.dealer = plus(self.dealer, card)
        self.tell(events.DealerDealt, self.dealer)
        return card

    def _draw(self) -> Card:
        if self.shoe.empty():
            self.refilled = self.hole is not None
            hands: list[Hand] = [spot.hand for seat in self.bets for spot in seat.spots]
            on_table = [card for hand in (*hands, self.dealer) for card in hand]
            if self.shoe.refill([*on_table, self.hole] if self.hole else on_table):
                news = "and there are no discards, so a new deck is opened for this round alone"
            else:
                news = "so the discards are shuffled. The cards on the table stay where they are"
            self.tell(events.Shuffled, f"The shoe is empty, {news}.")
        return self.shoe.draw()
