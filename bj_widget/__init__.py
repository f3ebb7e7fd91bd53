"""A blackjack table that lives in a Jupyter cell and teaches the game.

Start with `BlackjackTable()` in a notebook, or `Game()` anywhere.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.cards import Card
from .core.hands import Hand
from .core.moves import Action, IllegalMove, Phase
from .core.payouts import Outcome
from .core.rules import Rules
from .core.turn import Turn
from .game.events import Event
from .game.game import Game

__version__ = "0.3.0"

__all__ = [
    "Action",
    "BlackjackTable",
    "Bot",
    "Card",
    "Chart",
    "ChartEditor",
    "Count",
    "Drill",
    "Event",
    "Exercise",
    "Game",
    "Hand",
    "IllegalMove",
    "IndexPlays",
    "Outcome",
    "Phase",
    "Planner",
    "Question",
    "Quiz",
    "Rules",
    "Turn",
    "basic_strategy",
    "compare",
    "dealer_odds",
    "effects_of_removal",
    "gradebook",
    "house_edge",
    "index_plays",
    "odds",
    "progress",
    "simulate",
    "simulate_bankrolls",
    "tournament",
]

# These bring in large libraries, so each is imported when it is first used.
_LAZY = {
    "BlackjackTable": "ui.table.table",
    "Bot": "simulation.bot",
    "Chart": "analysis.charts.chart",
    "Count": "analysis.counting.count",
    "IndexPlays": "analysis.counting.index_plays",
    "index_plays": "analysis.counting.index_plays",
    "effects_of_removal": "analysis.counting.removal",
    "Drill": "ui.table.drill",
    "ChartEditor": "ui.sheets.chart_editor",
    "tournament": "simulation.tournament",
    "Question": "teaching.quiz.own",
    "Exercise": "ui.sheets.exercise",
    "Planner": "ui.table.planner",
    "Quiz": "ui.sheets.quiz",
    "dealer_odds": "ui.sheets.dealer_odds",
    "gradebook": "classroom.gradebook",
    "progress": "teaching.progress",
    "basic_strategy": "analysis.charts.chart",
    "compare": "simulation.comparison",
    "house_edge": "analysis.charts.chart",
    "odds": "analysis.exact.odds",
    "simulate": "simulation.simulate",
    "simulate_bankrolls": "simulation.bankrolls",
}

if TYPE_CHECKING:
    from .analysis.charts.chart import Chart, basic_strategy, house_edge
    from .analysis.counting.count import Count
    from .analysis.counting.index_plays import IndexPlays, index_plays
    from .analysis.counting.removal import effects_of_removal
    from .analysis.exact.odds import odds
    from .classroom.gradebook import gradebook
    from .simulation.bankrolls import simulate_bankrolls
    from .simulation.bot import Bot
    from .simulation.comparison import compare
    from .simulation.simulate import simulate
    from .simulation.tournament import tournament
    from .teaching.progress import progress
    from .teaching.quiz.own import Question
    from .ui.sheets.chart_editor import ChartEditor
    from .ui.sheets.dealer_odds import dealer_odds
    from .ui.sheets.exercise import Exercise
    from .ui.sheets.quiz import Quiz
    from .ui.table.drill import Drill
    from .ui.table.planner import Planner
    from .ui.table.table import BlackjackTable
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_LAZY[name]}", __name__), name)

    def __dir__() -> list[str]:
        return __all__
