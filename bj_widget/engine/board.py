"""The table as plain text: the repr of a game, and what nbval compares."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from .money import dollars
from .rules import Rules, rules_name
from .snapshot import SeatView, Snapshot

LOG_LINES_SHOWN = 8


def board(seen: Snapshot, log: Iterable[str], show_count: bool = False) -> str:
    rules = seen.rules
    title = f"Blackjack, {rules_name(rules)} rules" + (f", round {seen.round}" * bool(seen.round))
    shoe = f"Shoe: {seen.cards_left} of {rules.decks * 52} cards, {shuffle_point(rules)}"
    rows = [[" ", "Dealer", "", " ".join(seen.dealer_cards), seen.dealer_total, seen.dealer_result]]
    for seat in seen.seats:
        rows += _seat_rows(seat, rules.betting)
    count = [". ".join(seen.count_lines)] if show_count else []
    return "\n".join([title, shoe, *count, "", *columns(rows), "", *log]).rstrip()


def shuffle_point(rules: Rules) -> str:
    if rules._shuffle_at < 0:
        return "shuffle when empty"
    return (
        "shuffle every round" if rules.reshuffle_below == 1 else f"shuffle at {rules._shuffle_at}"
    )


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Line up rows of cells, leaving out empty columns. Those in `right` are right-aligned."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return [
        "  ".join(
            cell.rjust(widths[i]) if i in right else cell.ljust(widths[i])
            for i, cell in enumerate(row)
            if widths[i]
        ).rstrip()
        for row in rows
    ]


def _seat_rows(seat: SeatView, betting: bool) -> list[list[str]]:
    rows = [
        [
            ">" if view.active else " ",
            "",
            "",
            str(view.hand),
            view.total,
            view.result(betting),
            f"bet {dollars(view.bet)}" if betting else "",
        ]
        for view in seat.hands
    ] or [[" ", "", "", "", "", "", ""]]
    rows[0][1:3] = seat.name + " (bot)" * seat.bot, seat.standing(betting)
    rows[0] += [seat.side_bet(betting), "Out" * seat.out]
    return rows
