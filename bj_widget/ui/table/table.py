"""The table that a notebook shows."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ...core.cards import Cards
from ...core.counting import HI_LO
from ...core.rules import CLASSIC, Rules, options_set_through_rules, read_rules
from ...game.betting import Bets
from ...game.game import game_at
from ...game.host import Host
from ...game.seating import Players
from ...game.table import Table
from ...strategy.its_rules import rules_to_play, rules_to_share
from ...strategy.strategy import AnyStrategy, Automatic, Strategy, read_strategy
from ...teaching.coach.coach import Coach
from ...teaching.coach.review import Review
from ...teaching.scenario import Scenario
from ...text.inputs import flag, read_text, whole_number
from ...text.money import Amount
from ...text.slips import check_setting, checks_keywords, chosen_at_first
from ..controls.parts import Panel, question_line, set_class
from .felt import Felt, Setting, read_speed
from .panels import table_controls
from .publisher import Publisher

if TYPE_CHECKING:
    from ...analysis.exact.odds import Odds

LONGEST_QUESTION = 10_000
_LIVE_SETTINGS = ("speed", "decks", "rules", "coach", "show_count")
_IDLE_SETTINGS = options_set_through_rules("table") | chosen_at_first(
    "BlackjackTable", "cash", "players", "seed", "stack", "strategy", "question"
)
_SCENARIO_SETTINGS = chosen_at_first(
    "BlackjackTable.scenario", "hand", "dealer", "draws", "hole", "question", "bet", "strategy"
)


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

    `speed`, `decks`, `rules`, `coach` and `show_count` can be set later. `game` is the `Game`.
    """

    coach = Setting(False, flag, "Whether each decision is graded.")
    show_count = Setting(False, flag, "Whether the count is shown on the felt.")

    @checks_keywords
    def __init__(
        self,
        decks: float | str | None = None,
        speed: int = 200,
        *,
        players: Players = 1,
        cash: Amount = 1000,
        rules: Rules | str = CLASSIC,
        seed: int | None = None,
        stack: Cards | None = None,
        coach: bool = False,
        show_count: bool = False,
        strategy: AnyStrategy | None = None,
        question: str = "",
    ) -> None:
        own = None if strategy is None else read_strategy(strategy)
        to_play = read_rules(
            rules_to_play(rules, own, "BlackjackTable(rules={}, strategy=chart)"), decks
        )
        host = Host(Table(to_play, players=players, cash=cash, seed=seed, stack=stack))
        if not (own and own.made_for):
            bots = [seat.bot for seat in host.table.seats]
            rules_to_share(rules, bots, "BlackjackTable(rules={}, players=players)")
        self._open(
            host, speed=speed, coach=coach, show_count=show_count, strategy=own, question=question
        )

    def _open(
        self,
        host: Host,
        *,
        speed: int,
        coach: bool,
        show_count: bool = False,
        strategy: Strategy | None = None,
        scenario: Scenario | None = None,
        question: str = "",
    ) -> None:
        # Checked first, so that a bad one leaves no half-made widget behind.
        settings = {"coach": flag(coach, "coach"), "show_count": flag(show_count, "show_count")}
        speed, game = read_speed(speed), game_at(host)
        self._question = read_text(question, "The question", LONGEST_QUESTION)
        self._system = strategy.system if strategy else HI_LO
        self._coach = Coach(host, on=settings["coach"], strategy=strategy)
        self._display = display = Publisher(host)
        self._show_count(settings["show_count"])
        if scenario:
            scenario.try_again()

        def panels() -> tuple[list[Panel], list[Panel]]:
            controls = table_controls(display, game, self._coach, self, scenario)
            return question_line(display.parts, self._question), controls

        super().__init__(game, display, panels, speed=speed, **settings)
        set_class(self.ui, "bj-coached", self.coach)
        self.observe(self._setting_changed, ["speed", "coach", "show_count"])

    @staticmethod
    @checks_keywords
    def scenario(
        hand: Cards,
        dealer: Cards,
        *,
        draws: Cards | None = None,
        hole: Cards | None = None,
        question: str = "",
        rules: Rules | str = CLASSIC,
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
        return ScenarioTable(scenario, question=question, speed=speed, coach=coach, strategy=own)

    @property
    def rules(self) -> Rules:
        """The rules in force. Set them between rounds: the shoe is new, and the cash is kept."""
        return self.game.rules

    @rules.setter
    def rules(self, rules: Rules | str) -> None:
        self.game.rules = rules

    @property
    def decks(self) -> float:
        """How many decks are in the shoe. Set it between rounds."""
        return self.game.rules.decks

    @decks.setter
    def decks(self, decks: float) -> None:
        self.game.rules = replace(self.game.rules, decks=decks)

    @checks_keywords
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

    def odds(self) -> "Odds":
        """The exact odds of the decision on the table: what the Hint button shows."""
        from ...analysis.exact.odds import odds  # It needs NumPy, which a first table does not.

        return odds(self.game.turn)

    def review(self) -> Review:
        """The score and the mistakes, costliest first, of all play with the coach on."""
        return self._coach.review()

    def step_back(self, steps: int = 1) -> None:
        """Show the last round as it was some events earlier. The game does not change."""
        self._display.step(-whole_number(steps, "steps", 0))

    def step_forward(self, steps: int = 1) -> None:
        """Undo `step_back`. Any move also brings the table back to the present."""
        self._display.step(whole_number(steps, "steps", 0))

    def __setattr__(self, name: str, value: object) -> None:
        check_setting(self, name, _LIVE_SETTINGS, _IDLE_SETTINGS)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"{self._question}\n\n{super().__repr__()}".lstrip()

    def _setting_changed(self, change: object) -> None:
        self._coach.switch(self.coach)
        set_class(self.ui, "bj-coached", self.coach)
        self._show_count(self.show_count)
        self._display.changed()

    def _show_count(self, shown: bool) -> None:
        self._coach.counting, self._display.count_shown = shown, self._system if shown else None


class ScenarioTable(BlackjackTable):
    """A table made by `BlackjackTable.scenario`."""

    def __init__(
        self,
        scenario: Scenario,
        *,
        question: str,
        speed: int,
        coach: bool,
        strategy: Strategy | None,
    ) -> None:
        self._scenario = scenario
        self._open(
            scenario.host,
            speed=speed,
            coach=coach,
            strategy=strategy,
            scenario=scenario,
            question=question,
        )

    def __setattr__(self, name: str, value: object) -> None:
        check_setting(self, name, _LIVE_SETTINGS, _SCENARIO_SETTINGS)
        super().__setattr__(name, value)

    def try_again(self) -> None:
        """Go back to the decision, with the same cash and the same cards to come."""
        self._scenario.try_again()
