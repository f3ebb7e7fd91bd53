"""Reading an agent's policy, and turning it into a chart."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from ..analysis.charts.chart import Chart, new_chart
from ..analysis.charts.tabulate import TIMES_ASKED, tabulate
from ..core.moves import HIT, STAND, Action, IllegalMove
from ..core.rules import Rules, read_rules
from ..core.turn import Turn
from ..strategy.asking import StrategyError
from ..text.inputs import flag
from ..text.quoting import quoted
from ..text.slips import checks_keywords
from ..text.warn import warn
from ..text.words import listed
from .learned import LearnedTable, alone
from .observations import decisions, only_standing
from .spaces import ONLY_STAND, PEEKED, Observation, Spaces

Policy: TypeAlias = Callable[[Observation], Any] | Mapping[Any, Any] | np.ndarray[Any, Any]
# For each observation, the moves that a policy would make, best first. None if it has no idea.
Rankings: TypeAlias = dict[Observation, tuple[Action, ...] | None]

_FORFEITS = {
    PEEKED: "The policy does not stand on a total of 0, which means that the dealer's peek has "
    "ended the round. In the environment that move loses, even with a blackjack. The chart stands.",
    21: "The policy does not stand on 21. In the environment that move loses. The chart stands.",
}


@checks_keywords
def chart_of(policy: Policy, rules: Rules | str, *, quiet: bool = False) -> Chart:
    """A policy as a `Chart`: show it, price it with `diff()`, or seat it as a `Bot`.

    A policy is a function from an observation to an action, or a table: a dict or an array that
    holds, for each observation, an action or the value of each. The best one allowed is taken.

    Where a table has nothing, or one value for every action, the observation was never visited,
    and the chart stands. Its `notes` list these, and any total on which a function does not stand
    when it must. There is a warning of either, unless it is `quiet`.
    """
    rules, quiet = read_rules(rules), flag(quiet, "quiet")
    if isinstance(policy, Chart):
        raise TypeError("That is already a chart. A policy takes an observation, and not a Turn.")
    spaces, choices = Spaces(rules), decisions(rules)
    rankings: Rankings
    if callable(policy):
        rankings = {
            observation: alone(_ask(policy, observation, ok, spaces))
            for observation, ok in choices.items()
        }
        notes = tuple(_FORFEITS[total] for total in forfeits(policy, rules))
        warning = " ".join(notes)
    else:
        table = LearnedTable(policy, spaces)
        rankings = {
            observation: table.ranking(observation, legal) for observation, legal in choices.items()
        }
        notes = _never_visited(rankings, spaces)
        warning = "The chart stands where the table was never visited. Its `notes` say where."
    if notes and not quiet:
        warn(warning)
    return new_chart(tabulate(_as_strategy(rankings, spaces), rules), rules, "The policy", notes)


def forfeits(policy: Callable[[Observation], Any], rules: Rules) -> list[int]:
    """The totals that allow only standing, and on which this function does something else."""
    spaces, found = Spaces(rules), set()
    for observation in only_standing(rules):
        with suppress(Exception):  # A chart needs no answer here, so a function may have none.
            if spaces.read_action(policy(observation)) is not STAND:
                found.add(observation[0])
    return sorted(found)


def _ask(
    policy: Callable[[Observation], Any],
    observation: Observation,
    legal: Collection[Action],
    spaces: Spaces,
) -> Action:
    """A function's action, which must be allowed, and the same every time."""
    try:
        answers = [policy(observation) for _ in range(TIMES_ASKED)]
    except Exception as error:
        raise StrategyError(
            f"The policy raised {error!r} for the observation {observation}."
        ) from error
    try:
        first, *others = sorted({spaces.read_action(answer) for answer in answers})
    except ValueError as error:
        raise ValueError(
            f"The policy gave no action for the observation {observation}. {error}"
        ) from None
    if others:
        raise ValueError(
            f"The policy's answers vary: for {observation} it said {listed([first, *others])}. "
            "Give its greedy form, with no exploring."
        )
    # Only a split ace that may be split again cannot hit, and its observation does not show it.
    if first in (*legal, HIT):
        return first
    raise IllegalMove(
        f"The policy chose to {first} for the observation {quoted(observation)}, "
        f"where it may only {listed(list(legal), 'or')}."
    )


def _as_strategy(rankings: Rankings, spaces: Spaces) -> Callable[[Turn], Action]:
    """A chart also covers offers that an agent never meets, as when cash is short.

    For those, the same hand's most similar observations are asked in turn.
    """
    by_hand = defaultdict(list)
    for observation in rankings:
        by_hand[observation[:3]].append(observation)

    def strategy(turn: Turn) -> Action:
        here = spaces.observe(turn.total, turn.soft, turn.up, turn.legal_actions)

        def unlikeness(observation: Observation) -> tuple[int, int]:
            offers = list(zip(here[3:], observation[3:], strict=True))
            lacks, adds = offers.count((1, 0)), offers.count((0, 1))
            return lacks, adds

        similar = sorted(by_hand[here[:3]], key=unlikeness)
        moves = [move for observation in similar for move in rankings[observation] or ONLY_STAND]
        # Only totals that cannot bust get as far as this last hit.
        return next(move for move in [*moves, HIT, STAND] if move in turn.legal_actions)

    return strategy


def _never_visited(rankings: Rankings, spaces: Spaces) -> tuple[str, ...]:
    ups = defaultdict(list)
    for (total, up, soft, *offered), ranking in rankings.items():
        if ranking is None:
            extras = [action for action, on in zip(spaces.extras, offered, strict=True) if on]
            offer = f" (may {listed(extras, 'or')})" if extras else ""
            ups[f"{'soft' if soft else 'hard'} {total}{offer}"].append("A" if up == 1 else up)
    if not ups:
        return ()
    hands = [
        f"{hand} against {'any card' if len(cards) == 10 else listed(cards)}"
        for hand, cards in ups.items()
    ]
    count = sum(map(len, ups.values()))
    return (
        f"Of the {len(rankings)} observations that offer a choice, the table has no best action "
        f"for {count}. They were never visited, or are tied. "
        f"The chart stands on them: {'; '.join(hands)}.",
    )
