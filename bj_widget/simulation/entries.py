"""What every experiment does first: reading its strategies, and finding a loop for each."""

import numbers
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..analysis.charts.basic import read_or_basic
from ..core.rules import Rules
from ..rounds.seats import Seats
from ..strategy.lineup import Lineup
from ..strategy.stand_ins import NotInATable
from ..strategy.strategy import Strategy
from ..text.inputs import read_text
from ..text.quoting import quoted

MOST_ENTRIES, LONGEST_NAME = 1_000, 2_000


class Route(NamedTuple):
    seats: Seats | None  # For the fast loops, or None if only the engine will do.
    why_slow: str


def route_for(lineup: Lineup, rules: Rules, cash_may_run_short: bool = False) -> Route:
    try:
        return Route(Seats(lineup, rules, cash_may_run_short), "")
    except NotInATable as reason:
        return Route(
            None, f"Each decision goes through the engine, which is slow, because {reason}."
        )


def read_entry(strategy: object, rules: object, what: str = "A strategy") -> Strategy:
    """An experiment's strategy. Its first two arguments are easy to mix up, so this checks both."""
    for given in (strategy, rules):
        if isinstance(given, numbers.Real):
            raise TypeError(
                f"The strategy comes first, and then the rules. For a number of rounds, "
                f"write rounds={quoted(given)}."
            )
    if isinstance(strategy, Rules | str):
        raise TypeError(
            f"The strategy comes first. For basic strategy, write rules={quoted(strategy)}."
        )
    return read_or_basic(strategy, what)


def read_entries(entries: object, taker: str) -> dict[str, Any]:
    """Entries by name. Names are shown as text, so two that look the same are refused."""
    if not isinstance(entries, Mapping) or not entries:
        raise TypeError(
            f'{taker} takes strategies by name, as in {{"mine": my_rule, "basic": chart}}.'
        )
    if len(entries) > MOST_ENTRIES:
        raise ValueError(f"{taker} takes {MOST_ENTRIES:,} entries at most, not {len(entries):,}.")
    named: dict[str, Any] = {}
    for name, entry in entries.items():
        if read_text(str(name), "An entry's name", LONGEST_NAME) in named:
            raise ValueError(f"Two entries are called {quoted(str(name))}. Rename one.")
        named[str(name)] = entry
    return named
