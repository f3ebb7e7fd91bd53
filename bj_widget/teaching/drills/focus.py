"""Choosing the practice for a drill's focus, and checking the options that go with it."""

from collections.abc import Mapping
from typing import Any

from ...analysis.counting.count import Count, system_of
from ...analysis.counting.index_plays import index_plays
from ...core.rules import Rules
from ...strategy.strategy import Strategy, read_strategy
from ...text.inputs import choice, whole_number
from ...text.words import listed
from ..desk import Desk
from .by_eye import DecksPractice, TrueCountPractice
from .counts import CountdownPractice, CountPractice
from .first_moves import KINDS, HandPractice
from .index_plays import IndexPractice
from .practice import Practice, check_keeps_a_count

_USUAL_PLAYS, _MOST_ROUNDS_UNASKED = 18, 20
_OPTIONS_OF = dict.fromkeys(KINDS, ("strategy",)) | {
    "countdown": ("count",),
    "count": ("count", "players", "every"),
    "decks": (),
    "true count": ("count", "players"),
    "index plays": ("strategy", "count"),
}
FOCUSES = tuple(_OPTIONS_OF)


def read_focus(focus: object) -> str:
    is_singular = str(focus).strip().casefold() == "pair"
    return choice("pairs" if is_singular else focus, "focus", FOCUSES)


def check_takes(focus: str, options: Mapping[str, Any]) -> None:
    for name in sorted(options.keys() - _OPTIONS_OF[focus]):
        takers = listed([f'"{each}"' for each in _OPTIONS_OF if name in _OPTIONS_OF[each]], "or")
        raise ValueError(f'The focus "{focus}" takes no {name}. That is for {takers}.')


def practice_for(
    focus: str, rules: Rules, seed: int | None, desk: Desk, given: Mapping[str, Any]
) -> Practice:
    """Any option that this focus has no use for is passed over."""
    count = Count(given.get("count", "hi-lo"))
    players = whole_number(given.get("players", 1), "players", 1, rules.max_players)
    every = whole_number(given.get("every", 1), "every", 1, _MOST_ROUNDS_UNASKED)

    if focus == "countdown":
        return CountdownPractice(rules, seed, desk, count)
    if focus == "count":
        return CountPractice(rules, seed, desk, count, players, every)
    if focus == "decks":
        return DecksPractice(rules, seed, desk)
    if focus == "true count":
        return TrueCountPractice(rules, seed, desk, count, players)
    if focus == "index plays":
        plays = _plays(rules, given.get("strategy"), count if "count" in given else None)
        return IndexPractice(rules, seed, desk, plays)
    return HandPractice(rules, focus, seed, desk, given.get("strategy"))


def _plays(rules: Rules, own: Strategy | None, count: Count | None) -> Strategy:
    if own is None:
        every_play = index_plays(check_keeps_a_count(rules), count or Count(), progress=False)
        return read_strategy(every_play.top(_USUAL_PLAYS))
    if not own.plays:
        raise ValueError("That strategy has no index plays. Give IndexPlays, or leave it out.")
    if count and system_of(count) != own.system:
        raise ValueError(f"Those index plays are not for the count {count}. Leave `count` out.")
    return own
