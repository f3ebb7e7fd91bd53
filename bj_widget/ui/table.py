"""The table that a notebook shows."""

from collections.abc import Iterable
from dataclasses import replace

import traitlets

from ..engine.betting import Bets
from ..engine.cards import Cards
from ..engine.game import Game
from ..engine.inputs import checks_keywords, whole_number
from ..engine.money import Amount
from ..engine.rules import Rules, read_rules
from ..engine.scenario import Scenario
from .controls import scenario_controls, table_controls
from .felt import Felt, read_speed
from .parts import Text, paragraph


class BlackjackTable(Felt):
    """A blackjack table to play at, with the mouse, the keys or Python.

    decks    1 to 9; by default, as many as the rules have
    speed    milliseconds from one card to the next, 0 to 9999
    players  how many (1 to 8), or their names
    cash     the dollars that each player starts with
    rules    a `Rules`, or "classic", "heads-up", "bicycle" or "vegas"
    seed     the same seed deals the same cards
    stack    cards to put on top of the shoe, in dealing order: "A♠ 10h 8"

    `speed`, `decks` and `rules` can be set later. `game` is the `Game` being played.
    """

    @checks_keywords
    def __init__(
        self,
        decks: int | None = None,
        speed: int = 200,
        *,
        players: int | str | Iterable[str] = 1,
        cash: Amount = 1000,
        rules: Rules | str = "classic",
        seed: int | None = None,
        stack: Cards | None = None,
    ) -> None:
        game = Game(read_rules(rules, decks), players=players, cash=cash, seed=seed, stack=stack)
        super().__init__(game, speed=read_speed(speed))
        self._lay_out([], table_controls(self._parts, game, self._replay, self))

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
        return ScenarioTable(game, question, read_speed(speed))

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

    def join(self, name: str) -> None:
        """Seat a new player, with the starting cash, between rounds."""
        self._game.join(name)

    def leave(self, name: str) -> None:
        """Let a player go, between rounds."""
        self._game.leave(name)

    def new_game(self) -> None:
        """Start again between rounds, with a new shoe and the starting cash."""
        self._game.new_game()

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

    @traitlets.observe("speed")
    def _setting_changed(self, change: object) -> None:
        if self._panels:
            self._changed()


class ScenarioTable(BlackjackTable):
    """A table made by `BlackjackTable.scenario`."""

    def __init__(self, game: Scenario, question: str, speed: int) -> None:
        self._scenario, self._question = game, question
        Felt.__init__(self, game, speed=speed)
        game.try_again()
        heading = Text(self._parts, lambda: paragraph(question), "bj-question")
        self._lay_out([heading], scenario_controls(self._parts, game, self._replay))

    def try_again(self) -> None:
        """Go back to the decision, with the same cash and the same cards to come."""
        self._scenario.try_again()

    def __repr__(self) -> str:
        return f"{self._question}\n\n{super().__repr__()}".lstrip()
