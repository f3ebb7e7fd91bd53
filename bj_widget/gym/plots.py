"""What an agent has learned, drawn against the exact answer."""

from collections.abc import Mapping

from ..core.cards import Card, Cards
from ..plots.parts import GREEN, INK, RED, SERIES, Axis, Dots, Line, Plot, Shape
from ..plots.results import Drawing, drawn, short_name
from ..text.slips import checks_keywords
from .spaces import Observation, pips
from .starts import read_up_card

_ONE_NUMBER = (
    "Give dicts with one number for each observation, such as the value of the policy's action: "
    "{obs: values[policy(obs)] for obs, values in table.items()}."
)


@checks_keywords
def plot_values(
    learned: Mapping[Observation, float], exact: Mapping[Observation, float], up: Cards
) -> Drawing:
    """Learned values as dots over the exact ones as lines, against one up card.

    Each is a dict with one number for an observation. Where a hand has several observations,
    the one that offers the most is drawn.
    """
    if not (isinstance(learned, Mapping) and isinstance(exact, Mapping)):
        raise TypeError(_ONE_NUMBER)
    card = Card(read_up_card(up).rank)
    shapes: list[Shape] = []
    for soft, kind, colour in [(0, "hard", RED), (1, "soft", GREEN)]:
        shown = {s[0]: s for s in sorted(exact) if s[0] and s[1:3] == (pips(card), soft)}
        if not shown:
            raise ValueError(f"`exact` has no {kind} hand against {card.rank}.")
        met = {total: observation for total, observation in shown.items() if observation in learned}
        shapes.append(Line(list(shown), _numbers(exact, shown), colour, f"{kind}, exact"))
        shapes.append(Dots(list(met), _numbers(learned, met), colour, f"{kind}, learned"))
    title = f"What a hand is worth against {card.rank}"
    return drawn(Plot(title, Axis("total"), Axis("share of the bet", "percent"), shapes))


def _numbers(values: Mapping[Observation, float], shown: Mapping[int, Observation]) -> list[float]:
    try:
        return [float(values[observation]) for observation in shown.values()]
    except TypeError:
        raise TypeError(_ONE_NUMBER) from None


@checks_keywords
def plot_learning(edges: Mapping[str, Mapping[int, float]], best: float) -> Drawing:
    """The house edge against each learner as its rounds add up: `{name: {rounds: edge}}`."""
    runs = edges.values() if isinstance(edges, Mapping) else [None]
    if not (runs and all(isinstance(run, Mapping) and run and min(run) > 0 for run in runs)):
        raise ValueError(
            'Give the edges by name and then by rounds played, from 1 up: {"mine": {1000: 0.2}}.'
        )
    ends = [min(map(min, edges.values())), max(map(max, edges.values()))]
    shapes: list[Shape] = [Line(ends, [best, best], INK, "best play", dashed=True)]
    for number, (name, run) in enumerate(edges.items()):
        rounds, colour = sorted(run), SERIES[number % len(SERIES)]
        reached = [run[played] for played in rounds]
        shapes += [Line(rounds, reached, colour, short_name(name)), Dots(rounds, reached, colour)]
    axes = Axis("rounds played", "log"), Axis("house edge", "percent")
    return drawn(Plot("The exact house edge, as the agent learns", *axes, shapes))
