"""Reading an agent's policy, and turning it into a chart."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from ..analysis.chart import Chart
from ..analysis.interview import TIMES_ASKED, tabulate
from ..core.asking import StrategyError
from ..core.moves import HIT, STAND, Action, IllegalMove
from ..core.rules import Rules, read_rules
from ..core.turn import Turn
from ..text.inputs import flag
from ..text.notices import warn
from ..text.words import listed, quoted
from .spaces import ONLY_STAND, PEEKED, Legal, Observation, Spaces, decisions, only_standing

Policy: TypeAlias = Callable[[Observation], Any] | Mapping[Any, Any] | np.ndarray[Any, Any]
# For each observation, the moves that a policy would make, best first. None if it has no idea.
Rankings: TypeAlias = dict[Observation, tuple[Action, ...] | None]


class LearnedTable:
    """A dict or an array by observation, or a dict by (observation, action). It is not changed."""

    def __init__(self, table: object, spaces: Spaces) -> None:
        self._spaces = spaces
        self._entries = (
            self._of_dict(table) if isinstance(table, Mapping) else self._of_array(table)
        )

    def rankings(self, choices: Mapping[Observation, Legal]) -> Rankings:
        """The legal moves that it would make, best first, or None where it has learned none."""
        found: Rankings = {}
        for observation, legal in choices.items():
            entry = self._entries.get(observation)
            try:
                found[observation] = None if entry is None else self._ranking(entry, legal)
            except (TypeError, ValueError) as error:
                raise ValueError(f"The table cannot be read at {observation}. {error}") from None
        return found

    def holds_chances(self) -> bool:
        """Whether its rows look like a random policy's chances, and not like values."""
        rows = [row for row in self._entries.values() if np.ndim(row) == 1 and np.any(row)]
        shares = all(min(row) >= 0 and abs(sum(row) - 1) < 1e-4 for row in rows)
        return shares and any(max(row) < 1 for row in rows)

    def _ranking(self, entry: Any, legal: Legal) -> tuple[Action, ...] | None:
        if not isinstance(entry, Mapping) and np.ndim(entry) == 0:
            # An array made by `np.zeros` holds its actions as floats.
            whole = isinstance(entry, float) and entry.is_integer()
            action = self._spaces.read_action(int(entry) if whole else entry)
            if action not in (*legal, HIT):
                raise ValueError(f"It says {action}, which is not on offer.")
            return (HIT, STAND) if action is HIT else (action,)  # If it may not hit, it stands.
        values = self._values(entry)
        known = [action for action in values if action in legal and not np.isnan(values[action])]
        if not known or (len(known) > 1 and len({values[action] for action in known}) == 1):
            return None
        return tuple(sorted(known, key=lambda action: -values[action]))

    def _values(self, entry: Any) -> dict[Action, float]:
        """In the actions' order, so that the first wins a tie, as it does in `argmax`."""
        count = len(self._spaces.actions)
        if not isinstance(entry, Mapping) and np.shape(entry) != (count,):
            raise ValueError(f"These rules have {count} actions, but it has {quoted(entry)}.")
        numbered = sorted(entry.items()) if isinstance(entry, Mapping) else enumerate(entry)
        return {self._spaces.read_action(number): float(value) for number, value in numbered}

    def _of_dict(self, table: Mapping[Any, Any]) -> dict[Observation, Any]:
        entries: dict[Observation, Any] = {}
        for key, entry in table.items():
            if isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], tuple):
                entries.setdefault(self._observation(key[0]), {})[key[1]] = entry
            else:
                entries[self._observation(key)] = entry
        return entries

    def _observation(self, key: Any) -> Observation:
        sizes = self._spaces.sizes
        fits = isinstance(key, tuple) and len(key) == len(sizes)
        if not (fits and all(part in range(size) for part, size in zip(key, sizes, strict=True))):
            parts = ", ".join(["total", "up card", "usable ace", *self._spaces.extras])
            raise ValueError(
                f"The table's key {quoted(key)} is not an observation. Under these rules, "
                f"one is ({parts}), and an ace up is 1."
            )
        return tuple(map(int, key))

    def _of_array(self, table: Any) -> dict[Observation, Any]:
        sizes, count = self._spaces.sizes, len(self._spaces.actions)
        array = np.asarray(table)
        if array.shape not in (sizes, (*sizes, count)):
            given = f"one of shape {array.shape}" if array.ndim else quoted(table)
            raise ValueError(
                "A policy is a function of an observation, a dict by observation, or under "
                f"these rules an array of shape {(*sizes, count)}, not {given}."
            )
        return {observation: array[observation] for observation in np.ndindex(sizes)}


_FORFEITS = {
    PEEKED: "The policy does not stand on a total of 0, which means that the dealer's peek has "
    "ended the round. In the environment that move loses, even with a blackjack. The chart stands.",
    21: "The policy does not stand on 21. In the environment that move loses. The chart stands.",
}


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
    if callable(policy):
        table = {shown: _ask(policy, shown, legal, spaces) for shown, legal in choices.items()}
        rankings = LearnedTable(table, spaces).rankings(choices)
        notes = tuple(_FORFEITS[total] for total in forfeits(policy, rules))
        warning = " ".join(notes)
    else:
        rankings = LearnedTable(policy, spaces).rankings(choices)
        notes = _never_visited(rankings, spaces)
        warning = "The chart stands where the table was never visited. Its `notes` say where."
    if notes and not quiet:
        warn(warning)
    return Chart(tabulate(_strategy_of(rankings, spaces), rules), rules, "The policy", notes)


def forfeits(policy: Callable[[Observation], Any], rules: Rules) -> list[int]:
    """The totals that allow only standing, and on which this function does something else."""
    spaces, found = Spaces(rules), set()
    for observation in only_standing(rules):
        with suppress(Exception):  # A chart needs no answer here, so a function may have none.
            if spaces.read_action(policy(observation)) is not STAND:
                found.add(observation[0])
    return sorted(found)


def _ask(
    policy: Callable[[Observation], Any], observation: Observation, legal: Legal, spaces: Spaces
) -> int:
    """The number of a function's action, which must be allowed, and the same every time."""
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
        return spaces.actions.index(first)
    raise IllegalMove(
        f"The policy chose to {first} for the observation {quoted(observation)}, "
        f"where it may only {listed(legal, 'or')}."
    )


def _strategy_of(rankings: Rankings, spaces: Spaces) -> Callable[[Turn], Action]:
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
