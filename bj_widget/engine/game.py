"""The game: a table of players, round after round."""

import copy
import threading
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from . import events, seating, snapshot
from .autopilot import Automatic, Autopilot
from .betting import Bets, read_bets
from .board import LOG_LINES_SHOWN, board
from .cards import Card, Cards, read_cards
from .hands import EMPTY, Hand
from .history import History, Row
from .inputs import checks_keywords, read_seed
from .money import Amount, dollars
from .moves import DECLINE, Action, IllegalMove, Phase, not_offered, read_action
from .news import LOG_LINES, News
from .players import Player, Seat
from .plays import Plays
from .round import Round
from .rules import Rules, read_rules, rules_name
from .shoe import Shoe
from .turn import Turn
from .words import counted, does

_OVER = "The game is over: no player is left. Start a new game, or let someone join."


class Game(Plays):
    """Blackjack with no display. Printing it shows the table as text.

    rules    a `Rules`, or "classic", "heads-up", "bicycle" or "vegas"
    players  how many (1 to 8), or a list of names and bots
    cash     the dollars that each player starts with
    seed     the same seed deals the same cards, everywhere and in every release
    stack    cards to put on top of the shoe, in dealing order: "A♠ 10h 8"

    A move or bet that the rules forbid raises `IllegalMove`, and changes nothing.
    """

    @checks_keywords
    def __init__(
        self,
        rules: Rules | str = "classic",
        *,
        players: seating.Players = 1,
        cash: Amount = 1000,
        seed: int | None = None,
        stack: Cards | None = None,
    ) -> None:
        self._rules = read_rules(rules)
        self._first_cash = seating.read_cash(cash)
        self._seats = seating.first_seats(players, self._first_cash, self._rules)
        self._first_seats = self._seats.copy()
        self._random = Random(read_seed(seed))
        self._shoe = Shoe(self._rules.decks, self._random)
        if stack is not None:
            self._shoe.stack(read_cards(stack))
        self._round: Round | None = None
        self._number = 0
        self._news = News()
        self._history = History()
        # A notebook can run a button's callback on one thread while a cell runs on another.
        self._lock = threading.RLock()
        self._moving = False
        self._unasked = False

    # Looking at the game

    @property
    def rules(self) -> Rules:
        """The rules in force. Set them between rounds: the shoe is new, and the cash is kept."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules | str) -> None:
        self._move(self._change_rules, read_rules(rules))

    @property
    def phase(self) -> Phase:
        """What the table is waiting for: "betting", "insurance", "playing" or "over"."""
        if live := self._live_round():
            return Phase.INSURANCE if live.insuring else Phase.PLAYING
        return Phase.OVER if self._nobody_left() else Phase.BETTING

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone seated, each with a `name`, `cash`, `hands` and `out`."""
        return tuple(map(Player, self._seats))

    @property
    def dealer(self) -> Hand:
        """The dealer's cards that are face up."""
        return self._round.dealer if self._round else EMPTY

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The moves that may be made now."""
        return self._round.legal if self._round else ()

    def why_not(self, action: Action | str) -> str | None:
        """The rule against a move now, as a sentence, or None if the move is legal."""
        action = read_action(action)
        if never := not_offered(action, self._rules):
            return never
        if live := self._live_round():
            return live.why_not(action)
        if self.phase is Phase.OVER:
            return _OVER
        return f"There is no hand to play yet: the table is waiting for {self._awaited()}."

    @property
    def turn(self) -> Turn | None:
        """All that the acting player may know, or None if nobody has a decision to make."""
        return self._round.turn() if self._round else None

    @property
    def log(self) -> list[str]:
        """What has happened and why, a sentence a line. The last 1,000 lines are kept."""
        with self._lock:
            return self._news.last_lines(LOG_LINES)

    def history(self) -> list[Row]:
        """A flat dict for each settled hand, ready for `pandas.DataFrame`.

        The keys are round, player, cards, total, up, dealer_total, moves, bet, outcome, net
        and cash. The last 100,000 hands are kept, with a warning once older ones are gone.
        """
        with self._lock:
            return self._history.rows()

    def subscribe(self, callback: Callable[[events.Event], object]) -> Callable[[], None]:
        """Call `callback` with each event from now on. Returns a function that unsubscribes."""
        return self._news.subscribe(callback)

    def __repr__(self) -> str:
        return self._board(show_count=False)

    def _board(self, show_count: bool) -> str:
        with self._lock:
            return board(self._snapshot(), self._news.last_lines(LOG_LINES_SHOWN), show_count)

    # Changing the game

    @checks_keywords
    def deal(self, bets: Bets = None, *, stack: Cards | None = None) -> None:
        """Take the bets and deal a round.

        `bets` is one amount for all, a list in the order of the people still in, or a dict by
        name. Anyone given no bet repeats their last ($10 at first), fitted to their cash and
        the limits. Bots make their own. `stack` puts cards on top of the shoe first.
        """
        self._move(self._deal, bets, stack)

    def play(self, action: Action | str) -> None:
        """Make a move by name, such as "hit", for whoever's turn it is."""
        self._move(self._play, read_action(action))

    def join(self, name: str | Automatic) -> None:
        """Seat a new player or a `Bot`, with the starting cash, between rounds."""
        self._move(self._join, name)

    def leave(self, name: str) -> None:
        """Let a player go, between rounds. The game is over when the last one leaves."""
        self._move(self._leave, name)

    def new_game(self) -> None:
        """Start again between rounds, with a new shoe and the starting cash. The history stays."""
        self._move(self._new_game)

    def _move(self, change: Callable[..., None], *args: object) -> None:
        """Make one whole change, alone. Each change does all its checking before it acts."""
        with self._lock:
            if self._moving:
                raise IllegalMove(
                    "The game is in the middle of a move, so a subscriber or a strategy cannot "
                    "make another. A strategy returns its move instead."
                )
            try:
                self._moving = True
                change(*args)
            except KeyboardInterrupt:
                self._call_off("The round was interrupted, so it is called off.")
                raise
            finally:
                self._moving = self._unasked = False
                self._news.end_move()

    def _deal(self, bets: Bets, stack: Cards | None) -> None:
        if problem := self._why_not_deal():
            raise IllegalMove(problem)
        stakes = self._stakes(bets)
        if stack is not None:
            self._shoe.stack(read_cards(stack))
        for seat in self._seats:
            seat.clear()
            if self._rules.betting:
                seat.last_bet = stakes.get(seat, seat.last_bet)
        self._number += 1
        self._round = Round(self._rules, self._shoe, stakes, self._news)
        self._round.deal(self._number)
        self._carry_on(self._round)

    def _stakes(self, bets: Bets) -> dict[Seat, int]:
        return read_bets(bets, self._seats, self._rules, self._shoe.unseen)

    def _play(self, action: Action) -> None:
        if self._round is None or action not in self._round.legal:
            raise IllegalMove(self.why_not(action))
        self._round.play(action)
        self._carry_on(self._round)

    def _play_unasked(self, action: Action) -> None:
        """Make a move that no person chose, and so no coach should grade."""
        self._unasked = True
        self._play(action)
        self._unasked = False

    def _deal_decision(self, bet: Bets, cards: list[Card]) -> None:
        """Deal these cards from a new shoe, and go on to the first playing decision."""
        self._shoe = Shoe(self._rules.decks, self._random)
        self._deal(bet, cards)
        if self.phase is Phase.INSURANCE:
            self._play_unasked(DECLINE)

    def _carry_on(self, current: Round) -> None:
        """Move for any bots, and tidy up if that ends the round."""
        while current.acting and (bot := current.acting[0].bot):
            self._move_bot(bot, current)
        if current.settled:
            self._end_round(current)

    def _move_bot(self, bot: Autopilot, current: Round) -> None:
        turn = current.turn()
        assert turn is not None
        try:
            action = bot.move(turn)
        except Exception:
            self._call_off("A bot's strategy failed, so the round is called off.")
            raise
        self._unasked = True
        current.play(action)
        self._unasked = False

    def _record(self, played: Round) -> None:
        self._history.add(self._number, played)

    def _end_round(self, current: Round) -> None:
        self._record(current)
        for seat, cash in current.cash_before.items():
            seat.last_net = seat.cash - cash
        left = len(self._shoe)
        if self._shoe.extra_decks:
            self._shuffle("The extra deck is taken out, and the shoe is shuffled.")
        elif self._rules.reshuffle_below == 1:
            self._shuffle("The cards are shuffled, as after every round under these rules.")
        elif left <= self._rules._shuffle_at:
            self._shuffle(
                f"The shoe is down to {left} of {self._shoe.size} cards, less than "
                f"{self._rules.reshuffle_below * 100:g}%, so it is shuffled."
            )
        self._find_who_is_out()

    def _shuffle(self, why: str) -> None:
        self._shoe.shuffle()
        self._news.tell(events.Shuffled, why)

    def _find_who_is_out(self) -> None:
        for seat in self._seats:
            was_out, seat.out = seat.out, seating.is_broke(seat.cash, self._rules)
            if seat.out and not was_out:
                self._news.tell(events.went_out, seat.name, seat.cash, self._rules)
                self._announce_if_over()

    def _announce_if_over(self) -> None:
        if self.phase is Phase.OVER:
            self._news.tell(events.GameOver, "The game is over: no player is left.")

    def _join(self, name: str | Automatic) -> None:
        self._check_between_rounds("Players join")
        seat = seating.new_seat(name, self._first_cash, self._seats, self._rules)
        self._seats.append(seat)
        self._news.tell(events.TableChanged, f"{does(seat.name, 'join')}{self._with_cash(seat)}.")

    def _leave(self, name: str) -> None:
        self._check_between_rounds("Players leave")
        seat = seating.find_seat(name, self._seats)
        self._seats.remove(seat)
        self._news.tell(events.TableChanged, f"{does(seat.name, 'leave')}{self._with_cash(seat)}.")
        if not seat.out:
            self._announce_if_over()

    def _change_rules(self, rules: Rules) -> None:
        self._check_between_rounds("The rules and decks change")
        seating.check_can_change(self._seats, rules)
        self._rules = rules
        self._fresh_table(f"The table changes to {rules_name(rules)} rules")
        self._find_who_is_out()

    def _new_game(self) -> None:
        self._check_between_rounds("A new game starts")
        seating.check_can_start(self._first_cash, self._rules)
        self._seats = self._seats or self._first_seats[: self._rules.max_players]
        for seat in self._seats:
            seat.start_again(self._first_cash)
        self._fresh_table("A new game begins")

    def _fresh_table(self, news: str) -> None:
        self._clear_felt()
        stacked, self._shoe = self._shoe.stacked(), Shoe(self._rules.decks, self._random)
        with suppress(ValueError):  # A smaller shoe may not have them all.
            self._shoe.stack(read_cards(stacked))
        decks = counted(self._rules.decks, "deck")
        self._news.tell(events.Shuffled, f"{news}, with a fresh shoe of {decks}.")

    def _call_off(self, why: str) -> None:
        """Undo a round that cannot be finished, so that no bet is lost."""
        if live := self._live_round():
            live.call_off()
            self._clear_felt()
            self._shuffle(f"{why} The bets go back, and the shoe is shuffled.")

    def _clear_felt(self) -> None:
        self._round = None
        for seat in self._seats:
            seat.clear()

    def _why_not_deal(self) -> str | None:
        if live := self._live_round():
            return f"This round is not over. {live.waiting_for()}"
        return _OVER if self._nobody_left() else None

    def _live_round(self) -> Round | None:
        return self._round if self._round and not self._round.settled else None

    def _nobody_left(self) -> bool:
        return all(seat.out for seat in self._seats)

    def _why_not_now(self, what: str) -> str | None:
        if live := self._live_round():
            return f"{what} only between rounds. {live.waiting_for()}"
        return None

    def _check_between_rounds(self, what: str) -> None:
        if problem := self._why_not_now(what):
            raise IllegalMove(problem)

    def _awaited(self) -> str:
        return "bets and a deal" if self._rules.betting else "a deal"

    def _with_cash(self, seat: Seat) -> str:
        return f" the table with {dollars(seat.cash)}" if self._rules.betting else " the table"

    def _snapshot(self) -> snapshot.Snapshot:
        return snapshot.take(self._rules, self._number, self._seats, self._round, self._shoe)

    def __copy__(self) -> "Game":
        return copy.deepcopy(self)  # A shallow one would play the original's round.

    def __getstate__(self) -> dict[str, Any]:
        # A lock cannot be copied, and `copy.deepcopy(game)` is a fine way to ask "what if?".
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
