"""What anyone standing at the table can see, frozen at one moment.

The drawn table and the text board both show a snapshot, so neither can show the hole card.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.counting import Count, exact_count
from ..core.hands import EMPTY, Hand, is_blackjack
from ..core.moves import ANSWERS, SURRENDER, Action, Phase, face_down, not_offered
from ..core.payouts import Outcome, is_even_money
from ..core.rules import Rules, Shuffling, cut_card, rules_name, shoe_size, shuffling
from ..core.stakes import UNIT, Stakes, WinsAndLosses, stakes_of
from ..core.turn import Turn, rule_against
from ..text.money import dollars, signed_dollars
from ..text.reports import columns
from ..text.words import isolated, listed, whom
from .round import Round
from .seats import Player, Seat, Spot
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
        """A `Player` that does not follow the game."""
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


# The table as plain text: the repr of a game, and what nbval compares.

LOG_LINES_SHOWN = 8


def board(snapshot: Snapshot, log: Iterable[str], system: Count | None = None) -> str:
    rules = snapshot.rules
    title = f"Blackjack, {rules_name(rules)} rules"
    if snapshot.round:
        title += f", round {snapshot.round}"
    shoe = f"Shoe: {cards_in_the_shoe(snapshot)}, {shuffle_point(snapshot)}"
    rows = [
        [
            " ",
            "Dealer",
            "",
            " ".join(snapshot.dealer_cards),
            snapshot.dealer_total,
            snapshot.dealer_result,
        ]
    ]
    for seat in snapshot.seats:
        rows += _seat_rows(seat, snapshot.stakes)
    count = [". ".join(snapshot.count_lines(system))] if system else []
    return "\n".join([title, shoe, *count, "", *columns(rows), "", *log]).rstrip()


def cards_in_the_shoe(snapshot: Snapshot) -> str:
    if shuffling(snapshot.rules) is Shuffling.NEVER:
        return "infinite decks"
    return f"{snapshot.cards_left} of {shoe_size(snapshot.rules)} cards"


def shuffle_point(snapshot: Snapshot) -> str:
    rules = snapshot.rules
    if snapshot.shuffle_due and shuffling(rules) is not Shuffling.EVERY_ROUND:
        return "shuffle next"
    return {
        Shuffling.EVERY_ROUND: "shuffle every round",
        Shuffling.AT_THE_CUT_CARD: f"shuffle at {cut_card(rules)}",
        Shuffling.WHEN_EMPTY: "shuffle when empty",
        Shuffling.NEVER: "no shuffle",
    }[shuffling(rules)]


def _seat_rows(seat: SeatView, stakes: Stakes) -> list[list[str]]:
    rows = [_hand_row(view, stakes) for view in seat.hands] or [[" ", "", "", "", "", "", ""]]
    name = isolated(seat.name) + (" (bot)" if seat.bot else "")
    rows[0][1:3] = name, stakes.standing(seat.cash, seat.tally)
    rows[0] += [seat.side_bet(stakes), "Out" if seat.out else ""]
    return rows


def _hand_row(view: HandView, stakes: Stakes) -> list[str]:
    pointer, bet = ">" if view.active else " ", f"bet {dollars(view.bet)}" if view.bet else ""
    return [pointer, "", "", str(view.hand), view.total, view.result(stakes), bet]


# Why something cannot be done just now, worded from a snapshot.

_OVER = "The game is over: no player is left. Start a new game, or let someone join."


def why_not(snapshot: Snapshot, action: Action) -> str | None:
    if never := not_offered(action, snapshot.rules):
        return never
    if snapshot.phase is Phase.OVER:
        return _OVER
    if snapshot.phase is Phase.BETTING:
        awaited = snapshot.awaiting or stakes_of(snapshot.rules).before_a_round
        return f"There is no hand to play yet: the table is waiting for {awaited}."
    if (turn := snapshot.turn) is None:
        return "The dealer is busy with the cards."
    if action in turn.legal_actions:
        return None
    if snapshot.phase is Phase.INSURANCE:
        return waiting_for(snapshot)
    if action in ANSWERS:
        rule = "Insurance is offered only when the dealer shows an ace, before anyone plays."
        return f"{rule} {waiting_for(snapshot)}"
    return rule_against(action, turn, snapshot.acting)


def why_not_deal(snapshot: Snapshot) -> str | None:
    if snapshot.in_round:
        return f"This round is not over. {waiting_for(snapshot)}"
    return _OVER if snapshot.phase is Phase.OVER else None


def why_not_now(snapshot: Snapshot, what: str) -> str | None:
    return f"{what} only between rounds. {waiting_for(snapshot)}" if snapshot.in_round else None


def offers_even_money(snapshot: Snapshot) -> bool:
    turn = snapshot.turn if snapshot.phase is Phase.INSURANCE else None
    return turn is not None and is_even_money(turn.hand, snapshot.rules)


def waiting_for(snapshot: Snapshot) -> str:
    if snapshot.turn is None:
        return "The round is still being played."
    if offers_even_money(snapshot):
        return f"The table is waiting for {whom(snapshot.acting)} to take or decline even money."
    moves = listed(snapshot.turn.legal_actions, "or")
    about = " insurance" if snapshot.phase is Phase.INSURANCE else ""
    return f"The table is waiting for {whom(snapshot.acting)} to {moves}{about}."
