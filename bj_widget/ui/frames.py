"""Snapshots as the JSON that the browser draws. Its other half is js/src/types.ts."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from ..engine.board import shuffle_point
from ..engine.events import Moved
from ..engine.house_rules import felt_lines
from ..engine.money import dollars
from ..engine.moves import SPLIT
from ..engine.replay import Moment
from ..engine.snapshot import HandView, SeatView, Snapshot

Json: TypeAlias = dict[str, Any]

_TONES = {"blackjack": "won", "win": "won", "push": "even"}


class Frame(NamedTuple):
    kind: str
    text: str
    seen: Snapshot


def frame_of(moment: Moment) -> Frame:
    event = moment.event
    split = isinstance(event, Moved) and event.action is SPLIT
    return Frame("split" if split else event.kind, event.text, moment.seen)


def changes(frames: Iterable[Frame], replay: list[str], show_count: bool) -> Iterator[Json]:
    """The first frame whole, and each later one as what differs from the one before."""
    before: Json = {}
    seats: tuple[SeatView, ...] = ()
    for kind, text, seen in frames:
        table = _table(seen, show_count) | {"replay": replay}
        if table["house"] != before.get("house"):
            seats = ()
        yield {key: value for key, value in table.items() if value != before.get(key)} | {
            "kind": kind,
            "text": text,
            "seats": [
                None if seats[i : i + 1] == (seat,) else _seat(seat, seen.rules.betting)
                for i, seat in enumerate(seen.seats)
            ],
        }
        before, seats = table, seen.seats


def _table(seen: Snapshot, show_count: bool) -> Json:
    rules, result = seen.rules, seen.dealer_result
    return {
        "house": {
            "lines": felt_lines(rules),
            "shoeSize": rules.decks * 52,
            "shuffleAt": rules._shuffle_at,
            "shuffleWords": shuffle_point(rules),
        },
        "dealer": {
            "cards": seen.dealer_cards,
            "total": seen.dealer_total,
            "result": result,
            "tone": "even" if result else "",
            "active": False,
            "bet": 0,
            "net": 0,
            "stake": "",
        },
        "cardsLeft": seen.cards_left,
        "corner": [f"Round {seen.round}"] * bool(seen.round)
        + (seen.count_lines if show_count else []),
    }


def _seat(seat: SeatView, betting: bool) -> Json:
    hands = [_hand(view, betting) for view in seat.hands]
    if side_bet := seat.side_bet(betting):
        hands[0]["stake"] = "\n".join(filter(None, [hands[0]["stake"], side_bet]))
    return {
        "name": seat.name,
        "standing": seat.standing(betting),
        "out": seat.out,
        "bot": seat.bot,
        "hands": hands,
    }


def _hand(view: HandView, betting: bool) -> Json:
    result = view.result(betting)
    tone = _TONES.get(view.outcome or view.claim.lower(), "lost")
    return {
        "cards": [str(card) for card in view.hand],
        "total": view.total,
        "result": result,
        "tone": tone if result else "",
        "active": view.active,
        "bet": view.bet if betting else 0,
        "net": (view.net or 0) if betting else 0,
        "stake": dollars(view.bet) if betting else "",
    }
