"""What anyone standing at the table can see, frozen at one moment.

The drawn table and the text board both show a snapshot, so neither can show the hole card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.counting import System, exact_count
from ..core.dealer import face_down
from ..core.hands import EMPTY, Hand, is_blackjack
from ..core.moves import SURRENDER, Phase
from ..core.payouts import Outcome
from ..core.rules import Rules
from ..core.stakes import UNIT, Stakes, WinsAndLosses, stakes_of
from ..core.turn import Turn
from ..text.money import signed_dollars
from .players import Player, Seat, Spot
from .round import Round
from .shoe import Shoe


class HandView(NamedTuple):
    hand: Hand
    bet: int  # The cents that are really on the felt.
    done: bool
    claim: Outcome | None  # A blackjack or a surrender, which shows before it is settled.
    outcome: Outcome | None
    net: int | None
    active: bool

    @property
    def total(self) -> str:
        """Both totals while the hand is in play, and the one that counts afterwards."""
        if not self.hand:
            return ""
        return str(self.hand.total) if self.done else self.hand.label

    def result(self, stakes: Stakes) -> str:
        if self.outcome is None:
            return self.claim.title() if self.claim else ""
        word = stakes.tie if self.outcome is Outcome.PUSH else self.outcome.title()
        net = stakes.paid(self.net or 0)
        return f"{word} {signed_dollars(net)}" if net else word


class SeatView(NamedTuple):
    name: str
    cash: int
    last_bet: int
    out: bool
    bot: bool
    hands: tuple[HandView, ...]
    insurance: int
    insurance_net: int | None
    tally: WinsAndLosses

    def as_player(self) -> Player:
        """One who stays as they are now."""
        spots = [Spot(view.hand, view.bet or UNIT, outcome=view.outcome) for view in self.hands]
        return Player(Seat(self.name, self.cash, out=self.out, spots=spots))

    def side_bet(self, stakes: Stakes) -> str:
        return stakes.insurance(self.insurance, self.insurance_net) if self.insurance else ""


class Snapshot(NamedTuple):
    rules: Rules
    round: int
    phase: Phase
    awaiting: str | None  # What comes between rounds, if it is not a deal.
    seats: tuple[SeatView, ...]
    acting: str  # Whose turn it is.
    turn: Turn | None
    dealer: Hand
    hole_down: bool
    cards_left: int
    unseen: dict[str, int]
    shuffle_due: bool  # While a round's cards lie face up, the shuffle after it is not yet shown.

    @property
    def stakes(self) -> Stakes:
        return stakes_of(self.rules)

    @property
    def in_round(self) -> bool:
        return self.phase in (Phase.INSURANCE, Phase.PLAYING)

    @property
    def settled(self) -> bool:
        """Whether the paying has begun."""
        return any(hand.net is not None for seat in self.seats for hand in seat.hands)

    def count_lines(self, system: System) -> list[str]:
        lines, start = system.lines(self.unseen), exact_count(system.start(self.rules.decks))
        return [*lines, f"{start} after the shuffle"] if self.shuffle_due else lines

    @property
    def dealer_cards(self) -> list[str]:
        cards = [str(card) for card in self.dealer]
        if self.hole_down:
            cards.insert(face_down(self.rules).index(True), "??")
        return cards

    @property
    def dealer_total(self) -> str:
        if not self.dealer:
            return ""
        return str(self.dealer.total) if self.settled else self.dealer.label

    @property
    def dealer_result(self) -> str:
        if is_blackjack(self.dealer):
            return "Blackjack"
        return "Bust" if self.dealer.total > 21 else ""


def take_snapshot(
    rules: Rules,
    seats: Sequence[Seat],
    current: Round | None,
    shoe: Shoe,
    *,
    number: int,
    phase: Phase,
    awaiting: str | None,
) -> Snapshot:
    acting, active = current.acting if current and current.acting else (None, None)
    at_end = current.shoe_at_end if current else None
    cards_left, unseen = at_end or (len(shoe), shoe.unseen)
    return Snapshot(
        rules=rules,
        round=number,
        phase=phase,
        awaiting=awaiting,
        seats=tuple([_seat_view(seat, active, stakes_of(rules)) for seat in seats]),
        acting=acting.name if acting else "",
        turn=current.turn() if current else None,
        dealer=current.dealer if current else EMPTY,
        hole_down=bool(current and current.hole),
        cards_left=cards_left,
        unseen=unseen.copy(),
        shuffle_due=at_end is not None,
    )


def _seat_view(seat: Seat, active: Spot | None, stakes: Stakes) -> SeatView:
    # By position, in the order of the fields: a deal to eight seats makes 350 of these views.
    hands = [
        HandView(s.hand, stakes.paid(s.bet), s.done, _claim(seat, s), s.outcome, s.net, s is active)
        for s in seat.spots
    ]
    player = seat.name, seat.cash, seat.last_bet, seat.out, seat.bot is not None
    return SeatView(*player, tuple(hands), seat.insurance, seat.insurance_net, seat.tally)


def _claim(seat: Seat, spot: Spot) -> Outcome | None:
    if SURRENDER in spot.moves:
        return Outcome.SURRENDER
    return Outcome.BLACKJACK if is_blackjack(spot.hand, len(seat.spots) > 1) else None
