"""What anyone standing at the table can see, frozen at one moment.

The drawn table and the text board both show a snapshot, so neither can show the hole card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .counting import running_count, signed, true_count
from .hands import EMPTY, Hand, is_blackjack
from .money import dollars, signed_dollars
from .moves import SURRENDER
from .payouts import Outcome
from .players import Seat, Spot
from .round import TALLIED, Round
from .rules import Rules
from .shoe import Shoe


class HandView(NamedTuple):
    hand: Hand
    bet: int
    done: bool
    claim: str  # What the hand is, until it is settled: "Blackjack", "Surrender" or nothing.
    outcome: Outcome | None
    net: int | None
    active: bool

    @property
    def total(self) -> str:
        """Both totals while the hand is in play, and the one that counts afterwards."""
        return str(self.hand.total) if self.done else self.hand.label if self.hand else ""

    def result(self, betting: bool) -> str:
        if self.outcome is None:
            return self.claim
        word = "Draw" if self.outcome is Outcome.PUSH and not betting else self.outcome.title()
        return f"{word} {signed_dollars(self.net)}" if betting and self.net else word


class SeatView(NamedTuple):
    name: str
    cash: int
    out: bool
    bot: bool
    hands: tuple[HandView, ...]
    insurance: int
    insurance_net: int | None
    tally: tuple[int, ...]

    def standing(self, betting: bool) -> str:
        """The cash, or the tally where there is no betting."""
        if betting:
            return dollars(self.cash)
        return "won {}, lost {}, drawn {}".format(*self.tally)

    def side_bet(self, betting: bool) -> str:
        if not self.insurance:
            return ""
        if self.insurance_net is None:
            return f"Insurance {dollars(self.insurance)}" if betting else "Insured"
        if betting:
            return f"Insurance {signed_dollars(self.insurance_net)}"
        return "Insurance won" if self.insurance_net > 0 else "Insurance lost"


class Snapshot(NamedTuple):
    rules: Rules
    round: int
    seats: tuple[SeatView, ...]
    dealer: Hand
    hole_down: bool
    settled: bool
    cards_left: int
    unseen: dict[str, int]

    @property
    def count_lines(self) -> list[str]:
        running, true = running_count(self.unseen), true_count(self.unseen)
        return [f"Running count {signed(running)}", f"True count {signed(true, 1)}"]

    @property
    def dealer_cards(self) -> list[str]:
        cards = [str(card) for card in self.dealer]
        if self.hole_down:
            cards.insert(0 if self.rules.hole_card_first else 1, "??")
        return cards

    @property
    def dealer_total(self) -> str:
        if not self.dealer:
            return ""
        return str(self.dealer.total) if self.settled else self.dealer.label

    @property
    def dealer_result(self) -> str:
        return "Blackjack" if is_blackjack(self.dealer) else "Bust" * (self.dealer.total > 21)


def take(
    rules: Rules, number: int, seats: Sequence[Seat], current: Round | None, shoe: Shoe
) -> Snapshot:
    active = current.acting[1] if current and current.acting else None
    views = [
        SeatView(
            seat.name,
            seat.cash,
            seat.out,
            seat.bot is not None,
            tuple(
                HandView(s.hand, s.bet, s.done, _claim(seat, s), s.outcome, s.net, s is active)
                for s in seat.spots
            ),
            seat.insurance,
            seat.insurance_net,
            () if rules.betting else tuple(seat.tally[word] for word in TALLIED.values()),
        )
        for seat in seats
    ]
    return Snapshot(
        rules,
        number,
        tuple(views),
        dealer=current.dealer if current else EMPTY,
        hole_down=bool(current and current.hole),
        settled=any(spot.net is not None for seat in seats for spot in seat.spots),
        cards_left=len(shoe),
        unseen=shoe.unseen.copy(),
    )


def _claim(seat: Seat, spot: Spot) -> str:
    if SURRENDER in spot.moves:
        return "Surrender"
    return "Blackjack" if is_blackjack(spot.hand, len(seat.spots) > 1) else ""
