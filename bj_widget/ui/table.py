"""The table that a notebook shows."""

from dataclasses import replace

import traitlets

from ..analysis.odds import Odds, odds
from ..engine.autopilot import Automatic
from ..engine.betting import Bets
from ..engine.cards import Cards
from ..engine.game import Game
from ..engine.inputs import checks_keywords, flag, whole_number
from ..engine.money import Amount
from ..engine.rules import Rules, read_rules
from ..engine.scenario import Scenario
from ..engine.seating import Players
from ..teaching.coach import Coach
from ..teaching.review import Review
from .controls import table_controls
from .felt import Felt, Setting, read_speed
from .parts import Panel, Text, paragraph, set_class


class BlackjackTable(Felt):
    """A blackjack table to play at, with the mouse, the keys or Python.

    decks       1 to 9; by default, as many as the rules have
    speed       milliseconds from one card to the next, 0 to 9999
    players     how many (1 to 8), or a list of names and bots
    cash        the dollars that each player starts with
    rules       a `Rules`, or "classic", "heads-up", "bicycle" or "vegas"
    seed        the same seed deals the same cards
    stack       cards to put on top of the shoe, in dealing order: "A♠ 10h 8"
    coach       grade each decision, and price each mistake
    show_count  show the Hi-Lo count on the felt

    `speed`, `decks`, `rules`, `coach` and `show_count` can be set later. `game` is the `Game`.
    """

    coach = Setting(False, flag, "Whether each decision is graded.")
    show_count = Setting(False, flag, "Whether the Hi-Lo count is shown on the felt.")

    @checks_keywords
    def __init__(
        self,
        decks: int | None = None,
        speed: int = 200,
        *,
        players: Players = 1,
        cash: Amount = 1000,
        rules: Rules | str = "classic",
        seed: int | None = None,
        stack: Cards | None = None,
        coach: bool = False,
        show_count: bool = False,
    ) -> None:
        game = Game(read_rules(rules, decks), players=players, cash=cash, seed=seed, stack=stack)
        self._open(game, speed, coach, show_count)

    def _open(
        self, game: Game, speed: int, coach: bool, show_count: bool, question: str = ""
    ) -> None:
        # Checked first, so that a bad one leaves no half-made widget behind.
        settings = {"coach": flag(coach, "coach"), "show_count": flag(show_count, "show_count")}
        super().__init__(game, speed=read_speed(speed), **settings)
        self._coach = Coach(game)
        self._switch_coach()
        if isinstance(game, Scenario):
            game.try_again()
        above: list[Panel] = []
        if question:
            above.append(Text(self._parts, lambda: paragraph(question), "bj-question"))
        self._lay_out(above, table_controls(self._parts, game, self._replay, self._coach, self))

    @staticmethod
    @checks_keywords
    def scenario(
        hand: Cards,
        dealer: Cards,
        *,
        draws: Cards | None = None,
        hole: Cards | None = None,
        question: str = "",
        rules: Rules | str = "classic",
        decks: int | None = None,
        bet: Amount | None = None,
        cash: Amount = 1000,
        speed: int = 200,
        seed: int | None = None,
        coach: bool = False,
    ) -> "ScenarioTable":
        """A table that opens on one decision: `scenario("8 8", dealer="10", draws="3 K")`.

        hand      the player's cards, two or more, in the order they were dealt
        dealer    the dealer's up card
        draws     the next cards in the shoe, for whoever draws them
        hole      the dealer's face-down card
        question  text to show above the table
        seed      chooses the cards that you leave open; without it, they are the same every time

        "Try again", or `try_again()`, deals the same cards, so that choices can be compared.
        """
        if not isinstance(question, str):
            raise TypeError(f"The question must be text, not {question!r}.")
        game = Scenario(hand, dealer, hole, draws, read_rules(rules, decks), bet, cash, seed)
        return ScenarioTable(game, question, speed, coach)

    @property
    def game(self) -> Game:
        """The game on the table. A move made on it is animated like any other."""
        return self._game

    @property
    def rules(self) -> Rules:
        """The rules in force. Set them between rounds: the shoe is new, and the cash is kept."""
        return self._game.rules

    @rules.setter
    def rules(self, rules: Rules | str) -> None:
        self._game.rules = rules

    @property
    def decks(self) -> int:
        """How many decks are in the shoe. Set it between rounds."""
        return self._game.rules.decks

    @decks.setter
    def decks(self, decks: int) -> None:
        self._game.rules = replace(self._game.rules, decks=decks)

    @checks_keywords
    def deal(self, bets: Bets = None, *, stack: Cards | None = None) -> None:
        """Take the bets and deal a round: see `Game.deal`."""
        self._game.deal(bets, stack=stack)

    def join(self, name: str | Automatic) -> None:
        """Seat a new player or a `Bot`, with the starting cash, between rounds."""
        self._game.join(name)

    def leave(self, name: str) -> None:
        """Let a player go, between rounds."""
        self._game.leave(name)

    def new_game(self) -> None:
        """Start again between rounds, with a new shoe and the starting cash."""
        self._game.new_game()

    def odds(self) -> Odds:
        """The exact odds of the decision on the table: what the Hint button shows."""
        return odds(self._game.turn)

    def review(self) -> Review:
        """The score and the mistakes, costliest first, of all play with the coach on."""
        with self._game._lock:
            return self._coach.review()

    def step_back(self, steps: int = 1) -> None:
        """Show the last round as it was some events earlier. The game does not change."""
        self._step(-whole_number(steps, "steps", 0))

    def step_forward(self, steps: int = 1) -> None:
        """Undo `step_back`. Any move also brings the table back to the present."""
        self._step(whole_number(steps, "steps", 0))

    def _step(self, steps: int) -> None:
        with self._game._lock:
            self._replay.move(steps)
            self._changed()

    def _shows_count(self) -> bool:
        return bool(self.show_count)

    @traitlets.observe("speed", "coach", "show_count")
    def _setting_changed(self, change: object) -> None:
        if self._panels:
            with self._game._lock:
                self._switch_coach()
                self._changed()

    def _switch_coach(self) -> None:
        self._coach.switch(self.coach)
        set_class(self._ui, "bj-coached", self.coach)


class ScenarioTable(BlackjackTable):
    """A table made by `BlackjackTable.scenario`."""

    def __init__(self, game: Scenario, question: str, speed: int, coach: bool) -> None:
        self._scenario, self._question = game, question
        self._open(game, speed, coach, False, question)

    def try_again(self) -> None:
        """Go back to the decision, with the same cash and the same cards to come."""
        self._scenario.try_again()

    def __repr__(self) -> str:
        return f"{self._question}\n\n{super().__repr__()}".lstrip()
