"""Marking a strategy by its exact house edge."""

from typing import NamedTuple

from ...analysis.charts.chart import Chart, edge_of, house_edge, moves_for, new_chart
from ...analysis.charts.codes import meaning, read_code
from ...core.moves import STAND
from ...core.rules import Rules
from ...strategy.asking import StrategyError
from ...strategy.strategy import read_strategy
from ...text.money import exact_number
from ...text.quoting import quoted
from ...text.report import Section
from .their_code import being_checked, their_line, wrong_arguments
from .verdict import Findings

USUAL_EDGE, HIGHEST_EDGE = 0.01, 0.2
_ROUNDING, _CELLS_SHOWN = 1e-12, 3
HINTS = (
    "Start with the stiff hands, hard 12 to 16. What is the dealer likely to do with that card?",
    'Double when one more card makes you the favourite. Return ("double", "hit"), and the first '
    "move that is allowed is played.",
    "An ace that counts 11 makes a hit safe. turn.soft is True for those hands.",
    'Two aces or two 8s play badly together. Test for them with "split" in turn.legal_actions.',
)


class Marked(NamedTuple):
    findings: Findings
    chart: Chart | None = None


def read_edge(edge: object, rules: Rules) -> float:
    """The house edge to reach."""
    if isinstance(edge, str) and edge.strip().endswith("%"):
        share = float(exact_number(edge.strip()[:-1], "edge") / 100)
    else:
        share = USUAL_EDGE if edge is None else float(exact_number(edge, "edge"))
    if share > HIGHEST_EDGE:
        raise ValueError(f"edge is a share of the bet, so write 0.01 for 1%, not {quoted(edge)}.")
    if not reaches(best := house_edge(rules), share):
        raise ValueError(
            f"Nobody could pass: under these rules even basic strategy has a house edge of "
            f"{best:.3%}. Give a higher edge than {share:g}."
        )
    return share


def reaches(edge: float, target: float) -> bool:
    return edge <= target + _ROUNDING


def task_text(target: float) -> str:
    return (
        f"Write a strategy whose house edge is {100 * target:g}% or less. It is given a `turn`, "
        "and returns a move. It can use turn.total, turn.soft, turn.pair, turn.up.value and "
        "turn.legal_actions."
    )


def try_strategy(given: object, rules: Rules, target: float) -> Marked:
    strategy = read_strategy(given)
    if problem := wrong_arguments(strategy.choose, ["turn"]):
        return Marked(Findings(False, problem))
    try:
        with being_checked():
            chart = new_chart(moves_for(strategy, rules), rules, "A strategy")
    except (ValueError, StrategyError) as error:
        line = their_line(error.__cause__) if error.__cause__ else ""
        return Marked(Findings(False, str(error), code=line))

    edge = edge_of(read_strategy(chart), rules)
    how_far = f"That meets the target of {100 * target:g}%."
    if not (passed := reaches(edge, target)):
        how_far = (
            f"To reach {100 * target:g}%, it must come down by {100 * (edge - target):.3g} points."
        )
    best = f"Basic strategy has {house_edge(rules):.3%}."
    headline = f"From a fresh shoe, your house edge is {edge:.3%}. {how_far} {best}"
    return Marked(Findings(passed, headline, _costliest(chart)), chart)


def _costliest(chart: Chart) -> list[Section]:
    rows = [
        [cell.hand, cell.up, _in_words(cell.mine), _in_words(cell.other), f"{cell.per_round:.3%}"]
        for cell in list(chart.diff())[:_CELLS_SHOWN]
        if cell.per_round > _ROUNDING
    ]
    heading = ["hand", "against", "you play", "best", "cost per round"]
    return [Section(["These hands cost you most:"], [heading, *rows], (4,))] if rows else []


def _in_words(code: str) -> str:
    return meaning(read_code(code) or (STAND,))
