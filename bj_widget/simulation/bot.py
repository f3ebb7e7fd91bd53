"""Players that play themselves."""

from collections.abc import Callable

from ..analysis.charts.basic import basic_move
from ..core.turn import Turn
from ..game.seating import read_name
from ..strategy.bets import Plan
from ..strategy.strategy import AnyStrategy, read_strategy
from ..text.slips import check_setting, checks_keywords


class Bot:
    """A player who plays itself: `BlackjackTable(players=["You", Bot("Ada")])`.

    name      what it is called at the table
    strategy  a function from a `Turn` to a move, a `Chart` or `IndexPlays`; by default, basic
              strategy for whatever rules are in force
    bets      an amount; or `{true count: amount}`, each from that count up and the first also
              below it; or a function of a record with `cash`, `last_bet`, `last_net` and
              `true_count`. The bet is fitted to the bot's cash and the table's limits.
    insure    a function of a `Turn` that says whether to take insurance; by default, never
    """

    @checks_keywords
    def __init__(
        self,
        name: str,
        strategy: AnyStrategy | None = None,
        *,
        bets: Plan = 10,
        insure: Callable[[Turn], bool] | None = None,
    ) -> None:
        self.name = read_name(name)
        self.strategy = basic_move if strategy is None else strategy
        self.bets, self.insure = bets, insure
        read_strategy(self)  # So that a mistake is reported where it was made.

    def __setattr__(self, name: str, value: object) -> None:
        check_setting(self, name, ["name", "strategy", "bets", "insure"], {})
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"Bot({self.name!r})"
