"""Looking back at a table's rounds. Each is kept as its cards and moves, and played again."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ..core.cards import DECK, INFINITE, RANKS, Card, read_cards
from ..core.moves import Action
from ..core.rules import Rules
from ..core.stakes import WinsAndLosses
from ..core.strategy import Strategy
from ..text.words import quoted
from .game import move_for_the_people
from .host import Host, Moment, Move
from .round import Round
from .seats import Seat
from .shoe import EmptyShoe, EndlessShoe, Shoe
from .snapshot import Snapshot
from .table import HISTORY_ROWS, Table


class SeatInRound(NamedTuple):
    """Amounts are cents. The cash and the tally are as they were before the deal."""

    name: str
    is_a_bot: bool
    out: bool
    cash: int
    tally: WinsAndLosses
    bet: int  # 0 for one who was dealt no cards.
    net: int


class PastRound(NamedTuple):
    """All that is needed to play a round again, as far as it has gone."""

    number: int
    rules: Rules
    seats: tuple[SeatInRound, ...]
    unseen: bytes  # Of each rank, before the deal.
    cards: tuple[Card, ...]
    moves: tuple[Action, ...]
    autoplayed_by: Strategy | None = None

    @classmethod
    def on(cls, table: Table, current: Round) -> "PastRound":
        seats = tuple(_seat_in(current, seat) for seat in table.seats)
        unseen = bytes(current.unseen_at_deal.values())
        cards, moves = tuple(current.drawn), tuple(current.moves)
        return cls(table.number, current.rules, seats, unseen, cards, moves)

    def play_again(self, moments: list[Moment] | None = None) -> Table:
        """Replay it on a new `Table`, with no bots. Each event is added to `moments`."""
        table = Table(self.rules, cash=10**9)
        table.seats = tuple(Seat(s.name, s.cash, out=s.out, tally=s.tally) for s in self.seats)
        table.number, table.shoe = self.number - 1, self._shoe()
        if moments is not None:
            table.log.readers[table] = lambda e: moments.append(Moment(e, self._seen(table)))
        bets = zip(table.seats, self.seats, strict=True)
        table.deal_to({seat: past.bet for seat, past in bets if past.bet})
        for move in self.moves:
            table.play(move)
        table.commit()
        return table

    def _shoe(self) -> Shoe:
        if self.rules.decks != INFINITE:
            return _ScriptedShoe(self)
        shoe = EndlessShoe(Random())
        shoe.stack(read_cards(self.cards))
        return shoe

    def _seen(self, table: Table) -> Snapshot:
        snapshot = table.snapshot()
        seats = zip(snapshot.seats, self.seats, strict=True)
        return snapshot._replace(seats=tuple(s._replace(bot=past.is_a_bot) for s, past in seats))


def _seat_in(current: Round, seat: Seat) -> SeatInRound:
    nets = [spot.net for spot in seat.spots if spot.net is not None]
    won, lost, drawn = seat.tally
    if not current.rules.betting:
        won, lost = won - sum(net > 0 for net in nets), lost - sum(net < 0 for net in nets)
        drawn -= nets.count(0)
    bet, net = current.bets.get(seat, 0), sum(nets) + (seat.insurance_net or 0)
    cash, tally = current.cash_before.get(seat, seat.cash), WinsAndLosses(won, lost, drawn)
    return SeatInRound(seat.name, seat.bot is not None, seat.out and not bet, cash, tally, bet, net)


class _ScriptedShoe(Shoe):
    """Deals a past round's cards, and runs out where its shoe did."""

    def __init__(self, past: PastRound) -> None:
        super().__init__(int(past.rules.decks), Random())
        self.unseen = dict(zip(RANKS, past.unseen, strict=True))
        self._loose, self._to_deal = [DECK[0]] * sum(past.unseen), list(past.cards[::-1])

    def draw(self) -> Card:
        if not self._loose:
            raise EmptyShoe
        self._loose.pop()
        return self._to_deal.pop()


class Replay:
    """Keeps a table's finished `rounds`, and steps through any of them."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.rounds: dict[int, PastRound] = {}  # By number, from the oldest.
        self._moments: list[Moment] = []
        self._step: int | None = None  # None while the table shows the present.
        self._ends_in_the_present = False
        self._autoplayed: tuple[int, Strategy | None] = (0, None)
        host.listen(self._hear)

    def keep(self, rounds: Iterable[PastRound]) -> None:
        for past in rounds:
            self.rounds[past.number] = past
            self.rounds.pop(past.number - HISTORY_ROWS, None)

    def rounds_after(self, number: int) -> list[PastRound]:
        """It needs no lock, so a graph can ask while the game goes on."""
        last = self._host.table.number
        numbers = range(max(number, last - HISTORY_ROWS) + 1, last + 1)
        return list(filter(None, map(self.rounds.get, numbers)))

    @property
    def moment(self) -> Moment | None:
        return None if self._step is None else self._moments[self._step]

    @property
    def caption(self) -> list[str]:
        if self._step is None:
            return []
        event, snapshot = self._moments[self._step]
        step = f"step {self._step + 1} of {len(self._moments)}"
        return [f"Replay of round {snapshot.round}: {step}", event.text]

    def why_not_back(self) -> str | None:
        if not (self.rounds or self._host.table.round):
            return "There is no round to replay yet."
        return "This is the start of the round." if self._step == 0 else None

    def why_not_forward(self) -> str | None:
        return "This is the table as it stands now." if self._step is None else None

    def go_to(self, number: int, cards: str = "") -> None:
        """To a round's first decision, or to the decision on these cards, or else to its end."""
        self._load(number)
        turns = [(step, each.snapshot.turn) for step, each in enumerate(self._moments)]
        wanted = (step for step, turn in turns if turn and cards in ("", str(turn.hand)))
        self._step = next(wanted, len(self._moments) - 1)

    def move(self, steps: int) -> None:
        """Step by so many events, stopping at the first. Past the last, the replay ends."""
        if self._step is None:
            if steps >= 0 or self.why_not_back():
                return
            table = self._host.table
            self._load(table.number if table.round else next(reversed(self.rounds)))
        present = len(self._moments) - self._ends_in_the_present
        step = max(0, (present if self._step is None else self._step) + steps)
        self._step = step if step < present else None

    def _load(self, number: int) -> None:
        with self._host.lock:
            table = self._host.table
            on_the_felt = table.round if number == table.number else None
            past = self.rounds.get(number)
            if on_the_felt and not past:
                past = PastRound.on(table, on_the_felt)
        if past is None:
            kept = f"{min(self.rounds):,} to {max(self.rounds):,}" if self.rounds else "none"
            raise ValueError(f"Round {quoted(number)} cannot be replayed. The rounds are: {kept}.")
        moments: list[Moment] = []
        past.play_again(moments)
        self._step, self._moments, self._ends_in_the_present = None, moments, bool(on_the_felt)

    def _hear(self, move: Move) -> None:
        table = self._host.table
        if move.moments:
            self._step = None
        if move.change is move_for_the_people:
            self._autoplayed = table.number, move.arguments[0]
        if table.round and table.round.settled and table.number not in self.rounds:
            number, strategy = self._autoplayed
            past = PastRound.on(table, table.round)
            self.keep([past._replace(autoplayed_by=strategy) if number == table.number else past])
