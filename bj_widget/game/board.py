"""The table as plain text: the repr of a game, and what nbval compares."""

from collections.abc import Iterable

from ..core.counting import System
from ..core.rules import rules_name
from ..core.shuffling import Shuffling, cut_card, shoe_size, shuffling
from ..core.stakes import Stakes
from ..text.markup import columns
from ..text.money import dollars
from ..text.words import isolated
from .snapshot import HandView, SeatView, Snapshot

LOG_LINES_SHOWN = 8


def board(snapshot: Snapshot, log: Iterable[str], system: System | None = None) -> str:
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
