"""`Game`: the public API for playing with no display."""

import copy
import math
from collections.abc import Callable
from functools import cache

from ..core.cards import Cards
from ..core.hands import EMPTY, Hand
from ..core.moves import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    Phase,
    read_action,
)
from ..core.rules import Rules, read_rules
from ..core.strategy import (
    ONE_UNIT,
    AnyStrategy,
    Automatic,
    Strategy,
    read_strategy,
    rules_to_share,
)
from ..core.turn import Turn
from ..text.inputs import whole_number
from ..text.money import Amount, to_dollars
from ..text.reports import FlatRow
from ..text.words import quoted
from .events import LOG_LINES, Event
from .host import Host
from .seats import Bets, Player, Players, bet_by, fitted
from .table import Table


class MoveMethods:
    """Turns `play("hit")` into `hit()`, and so on. Each moves for whoever's turn it is."""

    __slots__ = ()

    def play(self, action: Action | str) -> None:
        raise NotImplementedError

    def hit(self) -> None:
        """Take another card."""
        self.play(HIT)

    def stand(self) -> None:
        """Keep the hand as it is."""
        self.play(STAND)

    def double(self) -> None:
        """Double the bet, for exactly one more card."""
        self.play(DOUBLE)

    def split(self) -> None:
        """Make a pair into two hands, with a second bet."""
        self.play(SPLIT)

    def surrender(self) -> None:
        """Give up the hand, and get half the bet back."""
        self.play(SURRENDER)

    def insure(self) -> None:
        """Add half a bet, which pays 2 to 1 if the dealer has blackjack."""
        self.play(INSURE)

    def decline(self) -> None:
        """Say no to insurance."""
        self.play(DECLINE)


# Letting a strategy play the people's seats.

MOST_ROUNDS = 10**9


class Autoplay:
    """Plays `rounds` rounds, one step for each call of `move`. A round in progress counts."""

    def __init__(self, host: Host, strategy: object, rounds: object) -> None:
        if isinstance(strategy, int):
            raise TypeError(f"The strategy comes first. Write autoplay(rounds={strategy}).")
        self._host = host
        self._strategy = basic() if strategy is None else read_strategy(strategy)
        count = math.inf if rounds is None else whole_number(rounds, "rounds", 1, MOST_ROUNDS)
        self._last_round = host.table.number - host.table.in_round + count

    @property
    def is_over(self) -> bool:
        table = self._host.table
        if table.in_round:
            return False
        playing_for = [seat for seat in table.seats if not seat.bot] or table.seats
        return table.number >= self._last_round or all(seat.out for seat in playing_for)

    def move(self) -> None:
        self._host.move(move_for_the_people, self._strategy)


@cache
def basic() -> Strategy:
    """Basic strategy, for whatever rules are in force."""
    from .. import Bot  # It needs NumPy, so the package loads it on first use.

    return read_strategy(Bot("Basic").strategy)


def move_for_the_people(table: Table, strategy: Strategy) -> None:
    """If the strategy fails, nothing has changed, so a person can play that hand."""
    if turn := table.turn():
        table.play(strategy.move(turn), "bot")
    elif strategy.bets is ONE_UNIT or not table.rules.betting:
        table.deal()
    else:
        people = [seat for seat in table.seats if not (seat.bot or seat.out)]
        wanted = [(seat, bet_by(strategy, seat, table.shoe.unseen)) for seat in people]
        table.deal([to_dollars(fitted(bet, seat.cash, table.rules)) for seat, bet in wanted])


class Game(MoveMethods):
    """Blackjack with no display. Printing it shows the table as text.

    rules    a `Rules`, or a preset's name, such as "classic", "heads-up" or "vegas"
    players  how many (1 to 8), or a list of names and bots
    cash     the dollars that each player starts with
    seed     the same seed deals the same cards, everywhere and in every release
    stack    cards to put on top of the shoe, in dealing order: "A♠ 10h 8"

    Stacked cards come out of the shoe. They stay on top through a shuffle, and in a new shoe too,
    if that has them all.

    A move or bet that the rules forbid raises `IllegalMove`, and changes nothing. If a move is
    interrupted, or a bot fails, the round is called off: the bets go back, and the shoe is
    shuffled. Other threads wait for a move to end.

    `copy.copy(game)` plays on alone, with the same cards to come. A copy that is made during a
    move goes on to the next decision, and waits there even if the decision is a bot's.
    """

    __slots__ = ("__weakref__", "_host")  # So that `game.decks = 2` fails, and is not ignored.

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        players: Players = 1,
        cash: Amount = 1000,
        seed: int | None = None,
        stack: Cards | None = None,
    ) -> None:
        table = Table(read_rules(rules), players=players, cash=cash, seed=seed, stack=stack)
        rules_to_share(rules, [seat.bot for seat in table.seats], "Game(rules={}, players=players)")
        self._host = Host(table)

    # Looking at the game

    @property
    def rules(self) -> Rules:
        """The rules in force. Set them between rounds: the shoe is new, and the cash is kept."""
        return self._host.table.rules

    @rules.setter
    def rules(self, rules: Rules | str) -> None:
        self._host.move(Table.change_rules, read_rules(rules))

    @property
    def phase(self) -> Phase:
        """What the table is waiting for: "betting", "insurance", "playing" or "over"."""
        with self._host.lock:
            return self._host.table.phase

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone seated, each with a `name`, `cash`, `hands` and `out`."""
        with self._host.lock:
            return tuple(map(Player, self._host.table.seats))

    @property
    def dealer(self) -> Hand:
        """The dealer's cards that are face up."""
        with self._host.lock:
            current = self._host.table.round
            return current.dealer if current else EMPTY

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The moves that may be made now."""
        with self._host.lock:
            current = self._host.table.round
            return current.legal if current else ()

    def why_not(self, action: Action | str) -> str | None:
        """The rule against a move now, as a sentence, or None if the move is legal."""
        action = read_action(action)
        return None if action in self.legal_actions else self._host.snapshot().why_not(action)

    @property
    def turn(self) -> Turn | None:
        """All that the acting player may know, or None if nobody has a decision to make."""
        with self._host.lock:
            current = self._host.table.round
            return current.turn() if current else None

    @property
    def log(self) -> list[str]:
        """What has happened and why, a sentence a line. The last 1,000 lines are kept."""
        with self._host.lock:
            return self._host.table.log.last_lines(LOG_LINES)

    def history(self) -> list[FlatRow]:
        """A flat dict for each settled hand, ready for `pandas.DataFrame`.

        The keys are round, player, cards, total, up, dealer_total, moves, bet, outcome, net, cash,
        dealer_cards and true_count, which is Hi-Lo's before the deal. Insurance is counted in the
        net of a player's first hand. The last 100,000 hands are kept, with a warning once older
        ones are gone.
        """
        with self._host.lock:
            return self._host.table.history.rows()

    def subscribe(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        """Call `callback` with each `Event` from now on. Returns a function that unsubscribes.

        If `callback` raises an error, the move is still completed, and then the error is raised.
        """
        if not callable(callback):
            raise TypeError(
                f"subscribe needs a function that takes an event, not {quoted(callback)}."
            )
        return self._host.subscribe(callback)

    def __repr__(self) -> str:
        return self._host.board()

    # Changing the game

    def deal(self, bets: Bets = None, *, stack: Cards | None = None) -> None:
        """Take the bets and deal a round.

        `bets` is one amount for all, a list in the order of the people still in, or a dict by
        name. Anyone given no bet repeats their last ($10 at first), fitted to their cash and
        the limits. Bots make their own. `stack` puts cards on top of the shoe first.
        """
        self._host.move(Table.deal, bets, stack)

    def play(self, action: Action | str) -> None:
        """Make a move by name, such as "hit", for whoever's turn it is."""
        self._host.move(Table.play, read_action(action))

    def autoplay(self, strategy: AnyStrategy | None = None, rounds: int = 100) -> None:
        """Let a strategy, or basic strategy, play so many rounds in the people's seats.

        Each repeats their bet, unless the strategy is a `Bot`, which brings its own. Play stops
        early when their cash is gone. If the strategy fails, its hand is left for you to play.
        """
        autoplay = Autoplay(self._host, strategy, whole_number(rounds, "rounds", 1))
        while not autoplay.is_over:
            autoplay.move()

    def join(self, name: str | Automatic) -> None:
        """Seat a new player or a `Bot`, with the starting cash, between rounds."""
        self._host.move(Table.join, name)

    def leave(self, name: str) -> None:
        """Let a player go, between rounds. The game is over when the last one leaves."""
        self._host.move(Table.leave, name)

    def new_game(self) -> None:
        """Start again between rounds, with a new shoe and the starting cash. The history stays."""
        self._host.move(Table.new_game)

    def __copy__(self) -> "Game":
        return copy.deepcopy(self)  # A shallow one would play the original's round.

    @classmethod
    def _at(cls, host: Host) -> "Game":
        """The game at a table that a widget has set up."""
        game = cls.__new__(cls)
        game._host = host
        return game
