"""Snapshots as the JSON that the browser draws. Its other half is js/src/playback/types.ts."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from ...core.counting import System
from ...core.house_rules import felt_lines
from ...core.moves import SPLIT
from ...core.payouts import BLACKJACK, PUSH, WIN, Outcome
from ...core.shuffling import cut_card, shoe_size
from ...core.stakes import Stakes
from ...game.board import cards_in_the_shoe, shuffle_point
from ...game.events import Moved
from ...game.host import Move
from ...game.snapshot import HandView, SeatView, Snapshot
from ...text.money import dollars

Json: TypeAlias = dict[str, Any]

_TONES: dict[Outcome | None, str] = {BLACKJACK: "won", WIN: "won", PUSH: "even"}


class Frame(NamedTuple):
    kind: str
    text: str
    snapshot: Snapshot


def frames_of(move: Move) -> Iterator[Frame]:
    """The shuffle after a round is announced at once, but shown when its cards leave the felt."""
    for event, snapshot in move.moments:
        kind = event.kind
        if isinstance(event, Moved) and event.action is SPLIT:
            kind = "split"
        elif kind == "shuffle" and snapshot.shuffle_due:
            kind = "shuffle-due"
        yield Frame(kind, event.text, snapshot)
        if (
            kind == "round"
            and move.before.shuffle_due
            and snapshot.cards_left > move.before.cards_left
        ):
            yield Frame("shuffle", "", snapshot)


def changes(frames: Iterable[Frame], replay: list[str], system: System | None) -> Iterator[Json]:
    """The first frame whole, and each later one as what differs from the one before."""
    before: Json = {}
    seats: tuple[SeatView, ...] = ()
    for kind, text, snapshot in frames:
        table = _table(snapshot, system) | {"replay": replay}
        if table["house"] != before.get("house"):
            seats = ()
        yield {key: value for key, value in table.items() if value != before.get(key)} | {
            "kind": kind,
            "text": text,
            "seats": [
                None if seats[i : i + 1] == (seat,) else _seat(seat, snapshot.stakes)
                for i, seat in enumerate(snapshot.seats)
            ],
        }
        before, seats = table, snapshot.seats


def _table(snapshot: Snapshot, system: System | None) -> Json:
    rules, result = snapshot.rules, snapshot.dealer_result
    corner = [f"Round {snapshot.round}"] if snapshot.round else []
    return {
        "house": {
            "lines": felt_lines(rules),
            "shoeSize": shoe_size(rules),
            "shuffleAt": cut_card(rules),
            "shuffleWords": shuffle_point(snapshot),
        },
        "dealer": {
            "cards": snapshot.dealer_cards,
            "total": snapshot.dealer_total,
            "result": result,
            "tone": "even" if result else "",
            "active": False,
            "bet": 0,
            "net": 0,
            "stake": "",
            "sideBet": "",
        },
        "cardsLeft": snapshot.cards_left,
        "shoeWords": cards_in_the_shoe(snapshot),
        "corner": corner + (snapshot.count_lines(system) if system else []),
    }


def _seat(seat: SeatView, stakes: Stakes) -> Json:
    hands = [_hand(view, stakes) for view in seat.hands]
    if side_bet := seat.side_bet(stakes):
        hands[0]["sideBet"] = side_bet
    return {
        "name": seat.name,
        "standing": stakes.standing(seat.cash, seat.tally),
        "out": seat.out,
        "bot": seat.bot,
        "hands": hands,
    }


def _hand(view: HandView, stakes: Stakes) -> Json:
    result = view.result(stakes)
    tone = _TONES.get(view.outcome or view.claim, "lost")
    return {
        "cards": [str(card) for card in view.hand],
        "total": view.total,
        "result": result,
        "tone": tone if result else "",
        "active": view.active,
        "bet": view.bet,
        "net": stakes.paid(view.net or 0),
        "stake": dollars(view.bet) if view.bet else "",
        "sideBet": "",
    }
