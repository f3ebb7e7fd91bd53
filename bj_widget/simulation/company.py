"""Reading what a caller says about the table: the other players, more hands, and leaving."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from ..analysis.charts.basic import read_or_basic
from ..core.counting import exact_count
from ..core.options import MOST_SEATS
from ..core.rules import Rules
from ..strategy.bets import ONE_UNIT
from ..strategy.lineup import Lineup
from ..strategy.ramps import Ramp
from ..strategy.strategy import AnyStrategy, Strategy
from ..text.inputs import check_ordered, whole_number
from ..text.money import exact_number
from ..text.quoting import quoted
from ..text.words import counted, listed, present

Others: TypeAlias = int | Iterable[AnyStrategy]
Hands: TypeAlias = int | Mapping[int, int]


def read_lineup(
    mine: Strategy, rules: Rules, others: object, hands: object, leave_below: object
) -> Lineup:
    ramp = Ramp(hands, "hands", lambda each: whole_number(each, "hands", 1, MOST_SEATS))
    lineup = Lineup(mine, _read_others(others), ramp, _read_leaving(leave_below, mine, rules))
    if lineup.seats > rules.max_players:
        raise ValueError(
            f"This table has {counted(rules.max_players, 'seat')}, which is too few for "
            f"{counted(len(lineup.others), 'other player')} and "
            f"{counted(lineup.most_hands, 'hand')} of your own."
        )
    return lineup


def company_in_words(lineup: Lineup) -> str:
    """The end of a result's title. It is empty for one hand, played alone."""
    hands = listed([str(each) for each in sorted(set(lineup.hands.steps.values()))], "or")
    leaves = lineup.leave_below > -math.inf
    parts = present(
        f"with {counted(len(lineup.others), 'other player')}" if lineup.others else "",
        f"playing {hands} hands" if lineup.most_hands > 1 else "",
        f"leaving below {exact_count(lineup.leave_below)}" if leaves else "",
    )
    return "".join(f", {part}" for part in parts)


def _read_others(others: object) -> tuple[Strategy, ...]:
    if callable(others) or hasattr(others, "strategy"):
        raise TypeError("others is a number, or a list of strategies. Put this one in a list.")
    if not isinstance(others, Iterable) or isinstance(others, str):
        return (read_or_basic(None),) * whole_number(others, "others", 0, MOST_SEATS - 1)
    check_ordered(others, "the other players")
    given = list(islice(others, MOST_SEATS))
    # Their bets and their insurance change no card, so only their moves are kept.
    read = {id(each): read_or_basic(each, "Another player") for each in given}
    moves = {at: replace(s, bets=ONE_UNIT, insure=None, insure_at=None) for at, s in read.items()}
    return tuple(moves[id(each)] for each in given)


def _read_leaving(leave_below: object, mine: Strategy, rules: Rules) -> float:
    if leave_below is None:
        return -math.inf
    lowest, fresh = exact_number(leave_below, "leave_below"), mine.system.start(rules.decks)
    if lowest > fresh:
        raise ValueError(
            f"A fresh shoe's count is {exact_count(fresh)}, so with leave_below="
            f"{quoted(leave_below)} you would leave that too. To wait for a good count, "
            "bet 0 in a ramp, as in bets={0: 0, 1: 5}."
        )
    return float(lowest)
