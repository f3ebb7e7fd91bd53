"""A table of players, round after round. It has no lock: threads share it through a `Host`."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice
from random import Random
from typing import Any

from ..core.cards import RANKS, Cards, read_cards, read_ordered_cards
from ..core.counting import HI_LO
from ..core.moves import Action, IllegalMove, Phase
from ..core.rules import Rules, decks_in_words
from ..core.stakes import is_broke
from ..core.strategy import Automatic
from ..core.turn import Turn
from ..text.inputs import read_seed
from ..text.notices import warn
from ..text.reports import FlatRow
from . import events, seats
from .events import Chooser, Log
from .round import Round
from .seats import Bets, Seat, checked_bet, facts_of, read_bets, restore
from .shoe import Shoe, new_shoe
from .snapshot import Snapshot, take_snapshot

HISTORY_ROWS = 100_000


_KEYS = (
    *("round", "player", "cards", "total", "up", "dealer_total", "moves", "bet", "outcome", "net"),
    *("cash", "dealer_cards", "true_count"),
)


class History:
    def __init__(self, keep: int = HISTORY_ROWS) -> None:
        # Plain tuples of text and numbers: small, and the garbage collector skips them.
        self._rows: deque[tuple[Any, ...]] = deque(maxlen=keep)
        self.added = 0

    def add(self, number: int, played: Round) -> None:
        if not self._rows.maxlen:
            return
        # The count is worked out from the unseen cards only if someone asks for it.
        dealer_cards, unseen = str(played.dealer), bytes(played.unseen_at_deal.values()).hex()
        for seat in played.bets:
            # Insurance goes on the first hand's row, so that the nets add up to the cash.
            side_bet = seat.insurance_net or 0
            for spot in seat.spots:
                self._rows.append(
                    (
                        number,
                        seat.name,
                        str(spot.hand),
                        spot.hand.total,
                        played.up.rank,
                        played.dealer.total,
                        " ".join(spot.moves),
                        spot.bet / 100,
                        str(spot.outcome),
                        ((spot.net or 0) + side_bet) / 100,
                        seat.cash / 100,
                        dealer_cards,
                        unseen,
                    )
                )
                self.added += 1
                side_bet = 0

    def go_back_to(self, number: int, added: int) -> None:
        """Forget the rounds after this one, when `added` hands had been played."""
        while self._rows and self._rows[-1][0] > number:
            self._rows.pop()
        self.added = added

    def latest(self, count: int) -> list[tuple[Any, ...]]:
        return list(islice(reversed(self._rows), count))[::-1]

    def recall(self, rows: Iterable[Iterable[Any]], added: int) -> None:
        """Add the rows of a saved game."""
        for row in map(tuple, rows):
            _as_dict(row)  # This raises an error if the row is damaged.
            self._rows.append(row)
        self.added = added

    def last_round(self, up_to: int) -> list[FlatRow]:
        """The rows of the last round to end, leaving out any after this number."""
        earlier = (row for row in reversed(self._rows) if row[0] <= up_to)
        _, rows = next(groupby(earlier, key=lambda row: row[0]), (0, ()))
        return list(map(_as_dict, rows))[::-1]

    def rows(self) -> list[FlatRow]:
        if self.added > len(self._rows):
            warn(
                f"history() holds the last {len(self._rows):,} of {self.added:,} hands; "
                "older ones were dropped to bound memory."
            )
        return list(map(_as_dict, self._rows))


def _as_dict(row: tuple[Any, ...]) -> FlatRow:
    unseen = dict(zip(RANKS, bytes.fromhex(row[-1]), strict=True))
    return dict(zip(_KEYS, (*row[:-1], HI_LO.level(unseen)), strict=True))


@dataclass(slots=True)
class Checkpoint:
    """The table as it last stood between rounds."""

    rules: Rules
    shoe: Shoe
    round: Round | None
    number: int
    hands_played: int
    seats: tuple[Seat, ...]
    facts: list[tuple[object, ...]]  # Of each seat.


class Table:
    """Each change does all its checking, calls `begin`, and only then acts.

    Whoever asked for the change then calls `commit`, or `undo` if it was cut short.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        players: object = 1,
        cash: object = 1000,
        seed: object = None,
        stack: Cards | None = None,
    ) -> None:
        self.rules = rules
        self.first_cash = seats.read_cash(cash)
        self.seats = self.first_seats = seats.first_seats(players, self.first_cash, rules)
        self.random = Random(read_seed(seed))
        self.shoe = new_shoe(rules.decks, self.random)
        self._stack(stack)
        self.round: Round | None = None  # It stays on the felt until the next deal.
        self.number = 0
        self.log, self.history = Log(), History()
        self.awaiting: str | None = None  # What comes between rounds, if it is not a deal.
        self._recorded = 0
        self._changing = False
        self._checkpoint = self._take_checkpoint()

    # Looking at the table

    @property
    def in_round(self) -> bool:
        return self.round is not None and not self.round.settled

    @property
    def phase(self) -> Phase:
        if self.round is not None and not self.round.settled:
            return Phase.INSURANCE if self.round.insuring else Phase.PLAYING
        return Phase.BETTING if self._still_in() else Phase.OVER

    def _still_in(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.out]

    def turn(self) -> Turn | None:
        return self.round.turn() if self.round else None

    def snapshot(self) -> Snapshot:
        return take_snapshot(
            self.rules,
            self.seats,
            self.round,
            self.shoe,
            number=self.number,
            phase=self.phase,
            awaiting=self.awaiting,
        )

    # Playing

    def deal(self, bets: Bets = None, stack: Cards | None = None) -> None:
        if self.in_round or not self._still_in():
            raise IllegalMove(self.snapshot().why_not_deal())
        placed = read_bets(bets, self.seats, self.rules, self.shoe.unseen)
        self._stack(stack)
        self.deal_to(placed)

    def deal_to(self, bets: dict[Seat, int]) -> None:
        """Start a round with these bets, which need no checking."""
        by_name = {}
        for seat, bet in bets.items() if self.rules.betting else ():
            by_name[seat.name] = seat.last_bet = bet  # It is kept even if the round is called off.
        self.begin()
        self.number += 1
        self.clear_felt()
        self.round = Round(self.rules, self.shoe, bets, self.log)
        self.log.add(events.RoundBegan, self.number, by_name)
        for seat in self.seats:
            if not (seat.out or seat in bets):
                self.log.add(events.sat_out, seat.name)
        self.round.carry_on()
        self._move_bots(self.round)

    def play(self, action: Action, by: Chooser = "person") -> None:
        if self.round is None or action not in self.round.legal:
            raise IllegalMove(self.snapshot().why_not(action))
        self.begin()
        self.round.play(action, by)
        self._move_bots(self.round)

    def choose_bet(self, name: str, amount: object) -> None:
        """What this player will bet next, if the deal is given no other."""
        if not self.rules.betting:
            raise IllegalMove("These rules have no betting.")
        seat = seats.find_seat(name, self.seats)
        seat.last_bet = checked_bet(amount, seat, self.rules, cash_is_known=not self.in_round)

    def _stack(self, cards: Cards | None) -> None:
        if cards is not None:
            self.shoe.stack(read_ordered_cards(cards, "the stack"))

    def _move_bots(self, current: Round) -> None:
        """Move for any bots, and tidy up if the round is then over."""
        while current.acting and (bot := current.acting[0].bot) and (turn := current.turn()):
            try:
                action = bot.move(turn)
            except Exception:
                self.undo("A bot's strategy failed")
                raise
            current.play(action, "bot")
        if current.settled:
            self._end_round(current)

    def _end_round(self, played: Round) -> None:
        if self._recorded != self.number:
            self._recorded = self.number
            self.history.add(self.number, played)
            for seat in played.bets:
                seat.last_net = seat.cash - played.cash_before[seat]
        left, extra_deck = len(self.shoe), self.shoe.extra_decks > 0
        if extra_deck or left <= self.rules.cut_card:
            played.shoe_at_end = left, self.shoe.unseen
            self.shoe.shuffle()
            self.log.add(events.shuffled_after_round, self.rules, left, extra_deck)
        self._find_who_is_out()

    def _find_who_is_out(self) -> None:
        for seat in self.seats:
            was_out, seat.out = seat.out, is_broke(seat.cash, self.rules)
            if seat.out and not was_out:
                self.log.add(events.went_out, seat.name, seat.cash, self.rules)
                self._announce_if_over()

    def _announce_if_over(self) -> None:
        if self.phase is Phase.OVER:
            self.log.add(events.Notice, "over", "The game is over: no player is left.")

    # Between rounds

    def join(self, player: str | Automatic) -> None:
        self._check_between_rounds("Players join")
        seat = seats.new_seat(player, self.first_cash, self.seats, self.rules)
        self.begin()
        self.seats += (seat,)
        self.log.add(events.came_or_went, seat.name, "join", seat.cash, self.rules)

    def leave(self, name: str) -> None:
        self._check_between_rounds("Players leave")
        seat = seats.find_seat(name, self.seats)
        self.begin()
        self.seats = tuple(other for other in self.seats if other is not seat)
        self.log.add(events.came_or_went, seat.name, "leave", seat.cash, self.rules)
        if not seat.out:
            self._announce_if_over()

    def change_rules(self, rules: Rules) -> None:
        self._check_between_rounds("The rules and decks change")
        seats.check_can_change(self.seats, rules)
        self.begin()
        self.rules = rules
        self._fresh_shoe(f"The table changes to {rules.name} rules")
        self._find_who_is_out()

    def new_game(self) -> None:
        self._check_between_rounds("A new game starts")
        seats.check_can_start(self.first_cash, self.rules)
        self.begin()
        self.start_again()
        self._fresh_shoe("A new game begins")

    def start_again(self) -> None:
        """Give everyone the starting cash. If all have left, the first players come back."""
        self.seats = self.seats or self.first_seats[: self.rules.max_players]
        for seat in self.seats:
            seat.start_again(self.first_cash)
        self.clear_felt()

    def clear_felt(self) -> None:
        self.round = None
        for seat in self.seats:
            seat.clear()

    def _fresh_shoe(self, occasion: str) -> None:
        self.clear_felt()
        stacked, self.shoe = self.shoe.stacked(), new_shoe(self.rules.decks, self.random)
        with suppress(ValueError):  # A smaller shoe may not have them all.
            self.shoe.stack(read_cards(stacked))
        decks = decks_in_words(self.rules)
        self.log.add(events.Notice, "shuffle", f"{occasion}, with a fresh shoe of {decks}.")

    def _check_between_rounds(self, what: str) -> None:
        if self.in_round:
            raise IllegalMove(self.snapshot().why_not_now(what))

    # Undoing a change that was interrupted

    def begin(self) -> None:
        if not (self._changing or self.in_round):
            self._checkpoint = self._take_checkpoint()
        self._changing = True

    def commit(self) -> None:
        self._changing = False

    def undo(self, cause: str) -> None:
        """Go back to the checkpoint. A round is called off, because its cards have been seen."""
        if not self._changing:
            return
        saved = self._checkpoint
        self.rules, self.shoe, self.round = saved.rules, saved.shoe, saved.round
        self.seats = saved.seats
        for seat, facts in zip(saved.seats, saved.facts, strict=True):
            restore(seat, facts)
        self.history.go_back_to(saved.number, saved.hands_played)
        self._changing = False
        if self.number == saved.number:
            self.log.add(events.Notice, "table", f"{cause}, so the table is as it was.")
            return
        self.clear_felt()
        self.shoe.shuffle()
        then = "so the round is called off. The bets go back, and the shoe is shuffled"
        self.log.add(events.Notice, "shuffle", f"{cause}, {then}.")

    def resume(self) -> None:
        """For a copy that was made during a move: play on to the next decision."""
        if self._changing and self.round:
            self.round.carry_on()
            if self.round.settled:
                self._end_round(self.round)
        if not self.in_round:
            self._find_who_is_out()
        self.commit()

    def carry_on_with(self, shoe: Shoe) -> None:
        """Give a table that was loaded from a file its shoe, for the round in play too."""
        self.shoe = self._checkpoint.shoe = shoe
        self._checkpoint.hands_played = self.history.added
        bots = {seat: seat.bot for seat in self.seats}
        for place, seat in enumerate(self._checkpoint.seats):
            name, cash, _, *rest = self._checkpoint.facts[place]
            self._checkpoint.facts[place] = name, cash, bots.get(seat), *rest
        if self.round:
            self.round.shoe, self.round._log = shoe, self.log

    def _take_checkpoint(self) -> Checkpoint:
        facts, hands = list(map(facts_of, self.seats)), self.history.added
        return Checkpoint(self.rules, self.shoe, self.round, self.number, hands, self.seats, facts)
