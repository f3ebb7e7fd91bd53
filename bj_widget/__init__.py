"""A blackjack table that lives in a Jupyter cell and teaches the game.

Start with `BlackjackTable()` in a notebook, or `Game()` anywhere.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.cards import Card
from .core.counting import Count
from .core.hands import Hand
from .core.moves import Action, IllegalMove, Phase
from .core.payouts import Outcome
from .core.rules import Rules
from .core.turn import Turn
from .game.events import Event
from .game.game import Game

__version__ = "0.4.0"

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
    "analysis.basic": ["Bot"],
    "analysis.chart": ["Chart", "basic_strategy", "house_edge"],
    "analysis.index_plays": ["IndexPlays", "effects_of_removal", "index_plays"],
    "analysis.odds": ["odds"],
    "classroom.gradebook": ["gradebook"],
    "simulation.bankrolls": ["simulate_bankrolls"],
    "simulation.simulate": ["compare", "simulate"],
    "simulation.tournament": ["tournament"],
    "teaching.progress": ["progress"],
    "teaching.question": ["Question"],
    "widgets.chart_editor": ["ChartEditor"],
    "widgets.dealer_odds": ["dealer_odds"],
    "widgets.drill": ["Drill"],
    "widgets.exercise": ["Exercise"],
    "widgets.planner": ["Planner"],
    "widgets.quiz": ["Quiz"],
    "widgets.table": ["BlackjackTable"],
}

if TYPE_CHECKING:
    from .analysis.basic import Bot
    from .analysis.chart import Chart, basic_strategy, house_edge
    from .analysis.index_plays import IndexPlays, effects_of_removal, index_plays
    from .analysis.odds import odds
    from .classroom.gradebook import gradebook
    from .simulation.bankrolls import simulate_bankrolls
    from .simulation.simulate import compare, simulate
    from .simulation.tournament import tournament
    from .teaching.progress import progress
    from .teaching.question import Question
    from .widgets.chart_editor import ChartEditor
    from .widgets.dealer_odds import dealer_odds
    from .widgets.drill import Drill
    from .widgets.exercise import Exercise
    from .widgets.planner import Planner
    from .widgets.quiz import Quiz
    from .widgets.table import BlackjackTable
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
