"""What anyone standing at the table can see, frozen at one moment.

The drawn table and the text board both show a snapshot, so neither can show the hole card.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.counting import Count, exact_count
from ..core.hands import EMPTY, Hand, is_blackjack
from ..core.moves import ANSWERS, PLAYS, SURRENDER, Action, Phase, face_down, not_offered
from ..core.payouts import Outcome, is_even_money
from ..core.rules import Rules, Shuffling, shuffling
from ..core.stakes import UNIT, Stakes, WinsAndLosses, stakes_of
from ..core.turn import Turn, rule_against
from ..text.money import dollars, signed_dollars
from ..text.reports import columns
from ..text.words import isolated, listed, whom
from .round import Round
from .seats import Player, Seat, Spot
from .shoe import Shoe

LOG_LINES_SHOWN = 8
_OVER = "The game is over: no player is left. Start a new game, or let someone join."


class HandView(NamedTuple):
    hand: Hand
    bet: int  # In cents. It is 0 if there is no betting.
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

    def row(self, stakes: Stakes) -> list[str]:
        pointer, bet = ">" if self.active else " ", f"bet {dollars(self.bet)}" if self.bet else ""
        return [pointer, "", "", str(self.hand), self.total, self.result(stakes), bet]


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
        """A `Player` frozen at this snapshot, which later moves do not change."""
        spots = [Spot(view.hand, view.bet or UNIT, outcome=view.outcome) for view in self.hands]
        return Player(Seat(self.name, self.cash, out=self.out, spots=spots))

    def side_bet(self, stakes: Stakes) -> str:
        return stakes.insurance(self.insurance, self.insurance_net) if self.insurance else ""

    def rows(self, stakes: Stakes) -> list[list[str]]:
        rows = [view.row(stakes) for view in self.hands] or [[" ", "", "", "", "", "", ""]]
        name = isolated(self.name) + (" (bot)" if self.bot else "")
        rows[0][1:3] = name, stakes.standing(self.cash, self.tally)
        rows[0] += [self.side_bet(stakes), "Out" if self.out else ""]
        return rows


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
    shuffle_due: bool  # The shoe is shuffled already, but that is shown only at the next deal.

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

    @property
    def first_person(self) -> SeatView | None:
        """The first seat that is not a bot's. If all are, the first bot."""
        return min(self.seats, key=lambda seat: seat.bot, default=None)

    def count_lines(self, system: Count) -> list[str]:
        lines = [f"Running count {exact_count(system.running(self.unseen))}"]
        if system.balanced:
            lines.append(f"True count {system._shown(system.level(self.unseen))}")
        start = exact_count(system.start(self.rules.decks))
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

    @property
    def shuffle_point(self) -> str:
        rules = self.rules
        if self.shuffle_due and shuffling(rules) is not Shuffling.EVERY_ROUND:
            return "shuffle next"
        return {
            Shuffling.EVERY_ROUND: "shuffle every round",
            Shuffling.AT_THE_CUT_CARD: f"shuffle at {rules.cut_card}",
            Shuffling.WHEN_EMPTY: "shuffle when empty",
            Shuffling.NEVER: "no shuffle",
        }[shuffling(rules)]

    @property
    def cards_in_the_shoe(self) -> str:
        if shuffling(self.rules) is Shuffling.NEVER:
            return "infinite decks"
        return f"{self.cards_left} of {self.rules.shoe_size} cards"

    @property
    def decks_gone(self) -> float:
        return self.rules.decks - self.cards_left / 52

    @property
    def offers_even_money(self) -> bool:
        turn = self.turn if self.phase is Phase.INSURANCE else None
        return turn is not None and is_even_money(turn.hand, self.rules)

    # Why something cannot be done now

    def why_not(self, action: Action) -> str | None:
        if never := not_offered(action, self.rules):
            return never
        if self.phase is Phase.OVER:
            return _OVER
        if self.phase is Phase.BETTING:
            awaited = self.awaiting or stakes_of(self.rules).before_a_round
            return f"There is no hand to play yet: the table is waiting for {awaited}."
        if (turn := self.turn) is None:
            return "The dealer is busy with the cards."
        if action in turn.legal_actions:
            return None
        if self.phase is Phase.INSURANCE:
            return self.waiting_for()
        if action in ANSWERS:
            rule = "Insurance is offered only when the dealer shows an ace, before anyone plays."
            return f"{rule} {self.waiting_for()}"
        return rule_against(action, turn, self.acting)

    def why_moves_are_off(self) -> str:
        """For showing under the buttons, because a finger or a keyboard cannot reach a tooltip."""
        if self.phase is Phase.INSURANCE:
            return self.waiting_for()
        plays = [play for play in PLAYS if not not_offered(play, self.rules)]
        refusals = dict.fromkeys(filter(None, (self.why_not(play) for play in plays)))
        return " ".join(refusals) if self.turn else ""

    def why_not_deal(self) -> str | None:
        if self.in_round:
            return f"This round is not over. {self.waiting_for()}"
        return _OVER if self.phase is Phase.OVER else None

    def why_not_now(self, what: str) -> str | None:
        return f"{what} only between rounds. {self.waiting_for()}" if self.in_round else None

    def waiting_for(self) -> str:
        if self.turn is None:
            return "The round is still being played."
        if self.offers_even_money:
            return f"The table is waiting for {whom(self.acting)} to take or decline even money."
        moves = listed(self.turn.legal_actions, "or")
        about = " insurance" if self.phase is Phase.INSURANCE else ""
        return f"The table is waiting for {whom(self.acting)} to {moves}{about}."

    def board(self, log: Iterable[str], system: Count | None = None) -> str:
        """The table as plain text. It is the repr of a game, and what nbval compares."""
        title = f"Blackjack, {self.rules.name} rules"
        if self.round:
            title += f", round {self.round}"
        shoe = f"Shoe: {self.cards_in_the_shoe}, {self.shuffle_point}"
        cards = " ".join(self.dealer_cards)
        rows = [[" ", "Dealer", "", cards, self.dealer_total, self.dealer_result]]
        for seat in self.seats:
            rows += seat.rows(self.stakes)
        count = [". ".join(self.count_lines(system))] if system else []
        return "\n".join([title, shoe, *count, "", *columns(rows), "", *log]).rstrip()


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
    # Positional arguments, for speed: a deal to eight seats makes 350 of these views.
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
