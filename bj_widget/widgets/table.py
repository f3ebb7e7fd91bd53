"""The table that a notebook shows."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.cards import RANKS, Cards
from ..core.counting import HI_LO
from ..core.hands import Hand
from ..core.moves import IllegalMove, Phase
from ..core.rules import Rules, read_rules, real_decks, stored_rules, within_limits
from ..core.strategy import (
    AnyStrategy,
    Automatic,
    Strategy,
    read_strategy,
    rules_to_play,
    rules_to_share,
)
from ..core.turn import Turn
from ..game.game import Autoplay, Game
from ..game.host import Host
from ..game.replay import Replay
from ..game.saved import FILE_NAME
from ..game.scenario import Scenario
from ..game.seats import Bets, Player, Players, check_can_change, fitted
from ..game.table import Table
from ..teaching.coach import Coach
from ..teaching.review import Review
from ..text.files import Save, read_save
from ..text.inputs import flag, read_seed, read_text, whole_number
from ..text.money import Amount, to_dollars
from ..text.reports import FlatRow
from .autosave import Autosave
from .felt import Felt, read_speed
from .panels import table_controls
from .publisher import Publisher, later
from .widget import Live, synced

if TYPE_CHECKING:
    from ..analysis.odds import Odds
    from .graph import Graph

LONGEST_QUESTION = 10_000
# Autoplay's pauses, in cards: time to see a decision coming, and to read a round's result.
_PAUSE_IN_A_ROUND, _PAUSE_AFTER_A_ROUND = 2, 5
_SHORTEST_PAUSE = 0.05  # Seconds. Jupyter's server drops messages that come much faster.


class BlackjackTable(Felt):
    """A blackjack table to play at, with the mouse, the keys or Python.

    decks       1 to 9, or "infinite"; by default, as many as the rules have
    speed       milliseconds from one card to the next, 0 to 9999
    players     how many (1 to 8), or a list of names and bots
    cash        the dollars that each player starts with
    rules       a `Rules`, or a preset's name, such as "heads-up", "vegas" or "european"
    seed        the same seed deals the same cards
    stack       cards to put on top of the shoe, in dealing order: "A♠ 10h 8"
    coach       grade each decision, and price each mistake
    show_count  show the count on the felt: Hi-Lo, or the one that `strategy` brings
    strategy    a function, `Chart`, `IndexPlays` or `Bot`, for the coach to hold you to. If it is
                a `Bot` with a ramp, your bets are graded too.
    question    a task to show above the table, which stays in view with it
    save        True keeps the game in the working folder, or give a path. The same call then
                carries on where the game was.

    Its traits can be observed and linked. These can be set: `speed`, `decks`, `rules`, `bet`,
    `coach` and `show_count`. These follow the game: `phase`, `round`, `cash`, `players`, `dealer`,
    `turn`, `running_count`, `true_count` and `last_round`. After a click they change as its last
    card lands. `game` is the `Game`, which never waits for the cards.
    """

    _scenario: Scenario | None = None

    def __init__(
        self,
        decks: float | str | None = None,
        speed: int = 200,
        *,
        players: Players = 1,
        cash: Amount = 1000,
        rules: Rules | str | None = None,
        seed: int | None = None,
        stack: Cards | None = None,
        coach: bool = False,
        show_count: bool = False,
        strategy: AnyStrategy | None = None,
        question: str = "",
        save: Save = False,
    ) -> None:
        own = None if strategy is None else read_strategy(strategy)
        to_play = read_rules(
            rules_to_play(rules, own, "BlackjackTable(rules={}, strategy=chart)"), decks
        )
        host = Host(Table(to_play, players=players, cash=cash, seed=seed, stack=stack))
        if not (own and own.made_for):
            bots = [seat.bot for seat in host.table.seats]
            rules_to_share(rules, bots, "BlackjackTable(rules={}, players=players)")
        settings = {"speed": speed, "coach": coach, "show_count": show_count}
        self._open(host, settings, own, question, path=read_save(save, FILE_NAME), seed=seed)

    def _open(
        self,
        host: Host,
        settings: dict[str, Any],
        strategy: Strategy | None,
        question: str,
        *,
        path: Path | None = None,
        seed: int | None = None,
    ) -> None:
        # All is checked first, so that a bad argument leaves no half-made widget behind.
        settings = _read_settings(settings)
        self._host, self._question = host, read_text(question, "The question", LONGEST_QUESTION)
        self._system = strategy.system if strategy else HI_LO
        self._coach, self._replay = Coach(host, on=False, strategy=strategy), Replay(host)
        self._autosave: Autosave | None = None
        self._autoplay: Autoplay | None = None
        self._rules_to_come: Rules | None = None  # They were set in a round, and wait for its end.
        if path:
            self._autosave = Autosave(
                path, host, self._replay, self._coach, read_seed(seed), settings
            )
            settings = _read_settings(self._autosave.settings)
            if (to_come := self._autosave.settings.get("rules_to_come")) is not None:
                self._rules_to_come = Rules(**to_come)
            self._autosave.follow_the_call()
        self._graphs: list[Graph] = []
        self._publisher = Publisher(host, settings["speed"], self._replay)
        self._coach.switch(settings["coach"])
        self._show_count(settings["show_count"])
        if self._scenario:
            self._scenario.try_again()
        super().__init__(Game._at(host), self._publisher)
        self._lay_out(table_controls(self, self._publisher.controls))
        host.before_move, host.after_move = self._check_the_file, self._after_move
        self._save()

    @staticmethod
    def scenario(
        hand: Cards,
        dealer: Cards,
        *,
        draws: Cards | None = None,
        hole: Cards | None = None,
        question: str = "",
        rules: Rules | str | None = None,
        decks: float | str | None = None,
        bet: Amount | None = None,
        cash: Amount = 1000,
        speed: int = 200,
        seed: int | None = None,
        coach: bool = False,
        strategy: AnyStrategy | None = None,
    ) -> "ScenarioTable":
        """A table that opens on one decision: `scenario("8 8", dealer="10", draws="3 K")`.

        hand      the player's cards, two or more, in the order they were dealt
        dealer    the dealer's up card
        draws     the next cards in the shoe, for whoever draws them
        hole      the dealer's face-down card
        question  text to show above the table
        seed      chooses the cards that you leave open; without it, they are the same every time
        strategy  one of your own, for the coach to hold you to

        "Try again", or `try_again()`, deals the same cards, so that choices can be compared.
        """
        own = None if strategy is None else read_strategy(strategy)
        call = "BlackjackTable.scenario(hand, dealer, rules={}, strategy=chart)"
        rules = read_rules(rules_to_play(rules, own, call), decks)
        scenario = Scenario(
            hand, dealer, hole=hole, draws=draws, rules=rules, bet=bet, cash=cash, seed=seed
        )
        return ScenarioTable(scenario, {"speed": speed, "coach": coach}, own, question)

    # The traits that can be set

    @synced
    def coach(self) -> bool:
        """Whether each decision is graded."""
        return self._coach.on

    @coach.setter
    def _set_coach(self, on: object) -> None:
        self._coach.switch(flag(on, "coach"))
        self._setting_changed()

    @synced
    def show_count(self) -> bool:
        """Whether the count is shown on the felt."""
        return self._coach.counting

    @show_count.setter
    def _set_show_count(self, shown: object) -> None:
        self._show_count(flag(shown, "show_count"))
        self._setting_changed()

    @synced
    def rules(self) -> Rules:
        """A change brings a new shoe, and keeps the cash. In a round, it waits for the end."""
        return self._rules_to_come or self._publisher.snapshot.rules

    @rules.setter
    def _set_rules(self, given: object) -> None:
        rules, table = read_rules(given), self._host.table
        if table.in_round:
            check_can_change(table.seats, rules)
            self._rules_to_come = None if rules == table.rules else rules
            self._setting_changed()
        elif rules != table.rules:
            self.game.rules = rules

    @synced
    def decks(self) -> float:
        """How many the `rules` have."""
        return self.rules.decks

    @decks.setter
    def _set_decks(self, decks: float) -> None:
        self._set_rules(replace(self.rules, decks=decks))

    @synced
    def bet(self) -> Decimal:
        """The dollars that the first person will bet next, or 0 if there is no betting."""
        now, seen = self._publisher.snapshot, self._publisher.landed
        seat, seat_seen = now.first_person, seen.first_person
        if not (seat and now.rules.betting):
            return Decimal(0)
        if seen.in_round or now.in_round or not seat_seen:
            return to_dollars(within_limits(seat.last_bet, now.rules))
        return to_dollars(fitted(seat.last_bet, seat_seen.cash, now.rules))

    @bet.setter
    def _set_bet(self, amount: object) -> None:
        if (seat := self._publisher.snapshot.first_person) is None or seat.bot:
            raise IllegalMove("Only bots are seated, and they make their own bets.")
        self._host.move(Table.choose_bet, seat.name, amount)

    # The traits that follow the game

    @synced
    def phase(self) -> Phase:
        """What the table is waiting for: "betting", "insurance", "playing" or "over"."""
        return self._publisher.landed.phase

    @synced
    def round(self) -> int:
        """How many rounds have been dealt."""
        return self._publisher.landed.round

    @synced
    def cash(self) -> Decimal:
        """The first person's dollars, with the bets on the felt already taken off."""
        seat = self._publisher.landed.first_person
        return to_dollars(seat.cash if seat else 0)

    @Live
    def players(self) -> tuple[Player, ...]:
        """As in `Game`, but each stays as it was when it was read."""
        return tuple(seat.as_player() for seat in self._publisher.landed.seats)

    @Live
    def dealer(self) -> Hand:
        """The dealer's cards that are face up."""
        return self._publisher.landed.dealer

    @Live
    def turn(self) -> Turn | None:
        """All that the acting player may know, or None if nobody has a decision to make."""
        return self._publisher.landed.turn

    @synced
    def running_count(self) -> float:
        """Of the cards seen since the shuffle: Hi-Lo, or the count that `strategy` brings."""
        count = self._system.running(self._unseen())
        return int(count) if count.denominator == 1 else float(count)

    @synced
    def true_count(self) -> float:
        """The running count for each 52 unseen cards, unrounded."""
        return self._system.level(self._unseen())

    @Live
    def last_round(self) -> list[FlatRow]:
        """The rows of `history()` for the round that ended last."""
        return self._host.last_round(self._last_round_seen())

    # Playing

    def deal(self, bets: Bets = None, *, stack: Cards | None = None) -> None:
        """Take the bets and deal a round: see `Game.deal`."""
        self.game.deal(bets, stack=stack)

    def join(self, name: str | Automatic) -> None:
        """Seat a new player or a `Bot`, with the starting cash, between rounds."""
        self.game.join(name)

    def leave(self, name: str) -> None:
        """Let a player go, between rounds."""
        self.game.leave(name)

    def new_game(self) -> None:
        """Start again between rounds, with a new shoe and the starting cash."""
        self.game.new_game()

    def autoplay(self, strategy: AnyStrategy | None = None, rounds: int | None = None) -> None:
        """Watch a strategy, or basic strategy, play the people's seats: see `Game.autoplay`.

        It returns at once, and the table plays at its own pace until `rounds` are done or you
        `pause()`. At speed 0, it plays the `rounds` before it returns.
        """
        autoplay = self._autoplay = Autoplay(self._host, strategy, rounds)
        if self.speed or rounds is None:
            self._show_autoplay()
            later(0, lambda: self._autoplay_a_move(autoplay))
            return
        try:
            while self._autoplay is autoplay and not autoplay.is_over:
                autoplay.move()
        finally:
            self.pause()
            self._publisher.catch_up()

    def pause(self) -> None:
        """Stop `autoplay`. Any hand in play is yours to finish."""
        self._autoplay = None
        self._show_autoplay()

    def close(self) -> None:
        """Take the table off the page, and stop `autoplay`. The game itself can still be read."""
        self._autoplay = None
        super().close()

    # Looking

    def odds(self) -> "Odds":
        """The exact odds of the decision on the table: what the Hint button shows."""
        from ..analysis.odds import odds  # It needs NumPy, which a first table does not.

        return odds(self.game.turn)

    def review(self) -> Review:
        """The score and the mistakes, costliest first, of all play with the coach on."""
        return self._coach.review()

    def history(self) -> list[FlatRow]:
        """A flat dict for each settled hand: see `Game.history`."""
        return self.game.history()

    def plot(self, kind: str = "cash") -> "Graph":
        """A graph that follows the game: each seat's "cash", the "average" or the "count"."""
        graph = self._new_graph(kind)
        self._graphs.append(graph)
        return graph

    def replay(self, round: int) -> None:
        """Show a round at its first decision, to step through. The game does not change."""
        self._replay.go_to(whole_number(round, "round", 1))
        self.pause()

    def step_back(self, steps: int = 1) -> None:
        """Show the round as it was some events earlier. The game does not change."""
        self._replay.move(-whole_number(steps, "steps", 0))
        self.pause()

    def step_forward(self, steps: int = 1) -> None:
        """Undo `step_back`. Any move also brings the table back to the present."""
        self._replay.move(whole_number(steps, "steps", 0))
        self.pause()

    def __repr__(self) -> str:
        return f"{self._question}\n\n{super().__repr__()}".lstrip()

    # Following the game

    def _check_the_file(self) -> None:
        if self._autosave and self._autosave.file.has_moved_on():
            self._autosave.load()
            self._publisher.start_afresh()
            self._publisher.changed()
            self._announce()
            raise IllegalMove(
                f"Another table has played on in {self._autosave.file.path.name}, so that move "
                "was not made. This is the game as it stands now."
            )

    def _after_move(self) -> None:
        try:
            if self._autosave:
                self._save()
                self._autosave.follow_the_call()
            if self._rules_to_come and not self._host.table.in_round:
                rules, self._rules_to_come = self._rules_to_come, None
                self.game.rules = rules
        finally:
            self._publisher.after_move()
            self._announce()  # A setting need not wait for the cards.

    def _setting_changed(self) -> None:
        self._save()
        super()._setting_changed()

    def _save(self) -> None:
        if self._autosave:
            settings = {name: getattr(self, name) for name in ("speed", "coach", "show_count")}
            if self._rules_to_come:
                settings["rules_to_come"] = stored_rules(self._rules_to_come)
            self._autosave.save(settings)

    def _show_count(self, shown: bool) -> None:
        self._coach.counting, self._publisher.count_shown = shown, self._system if shown else None

    def _unseen(self) -> dict[str, int]:
        """After any shuffle that is due, since that is the count to bet on."""
        seen = self._publisher.landed
        fresh = dict.fromkeys(RANKS, 4 * real_decks(seen.rules.decks))
        return fresh if seen.shuffle_due else seen.unseen

    def _last_round_seen(self) -> int:
        return self._publisher.landed.round - self._publisher.landed.in_round

    def _autoplay_a_move(self, autoplay: Autoplay) -> None:
        def move() -> None:
            try:
                autoplay.move()
            except Exception:
                self.pause()
                raise

        def wait() -> None:
            cards = _PAUSE_IN_A_ROUND if self._host.table.in_round else _PAUSE_AFTER_A_ROUND
            seconds = max(cards * self.speed / 1000, _SHORTEST_PAUSE) * (not autoplay.is_over)
            later(seconds, lambda: self._autoplay_a_move(autoplay))

        if self._autoplay is not autoplay:
            return
        if autoplay.is_over:
            self.pause()
        else:
            self._publisher.answer(move)
            self._publisher.when_landed(wait)

    def _show_autoplay(self) -> None:
        self._publisher.controls.autoplaying = self._autoplay is not None
        self._publisher.changed()

    def _show_round(self, number: int, cards: str = "") -> None:
        """For a press on a graph or on a mistake, which may be far from the felt."""
        self._replay.go_to(number, cards)
        self.pause()
        self._come_into_view()

    def _new_graph(self, kind: str) -> "Graph":
        from .graph import Graph  # It needs NumPy, which a first table does not.

        graph = Graph(kind, self._replay, self._system, self._show_round)
        graph._follow(self._last_round_seen())
        return graph

    def _send_news(self) -> None:
        super()._send_news()
        self._graphs = [graph for graph in self._graphs if graph.comm]
        for graph in self._graphs:
            graph._follow(self._last_round_seen())

    def _act_on(self, message: dict[str, Any]) -> None:
        if "round" in message:
            self._show_round(whole_number(message["round"], "round", 1), str(message.get("cards")))
        super()._act_on(message)


def _read_settings(settings: dict[str, Any]) -> dict[str, Any]:
    switches = {name: flag(settings.get(name, False), name) for name in ("coach", "show_count")}
    return {"speed": read_speed(settings["speed"]), **switches}


class ScenarioTable(BlackjackTable):
    """A table made by `BlackjackTable.scenario`."""

    _scenario: Scenario

    def __init__(
        self, scenario: Scenario, settings: dict[str, Any], strategy: Strategy | None, question: str
    ) -> None:
        self._scenario = scenario
        self._open(scenario.host, settings, strategy, question)

    def try_again(self) -> None:
        """Go back to the decision, with the same cash and the same cards to come."""
        self._scenario.try_again()
