"""Questions about counting. The drills deal their own facts for these, at a table."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from random import Random

from ...analysis.counting.count import Count, system_of
from ...core.counting import exact_count, shown_count
from ...core.moves import Action, read_action
from ...core.rules import Rules
from ...core.shuffling import shoe_size
from ...text.answers import read_number
from ...text.inputs import whole_number
from ...text.money import exact_number
from ...text.quoting import quoted
from ...text.words import listed, signed
from .problem import Facts, Mark, Problem, below, choose, dealt_until, hand_of, written

_ADVICE = "Give a number, such as +2, 1.5 or −1."
_FURTHEST = 10_000  # No running count gets so far from 0.

_count_called = lru_cache(maxsize=32)(Count)


def deal_count(random: Random, rules: Rules) -> Facts:
    (cards,) = dealt_until(random, rules, [5 + below(random, 3)], lambda cards: True)
    return {"cards": written(cards), "before": below(random, 9) - 4}


def ask_count(facts: Facts, rules: Rules) -> Problem:
    cards, before = hand_of(facts["cards"]), _running_count(facts["before"])
    name = facts.get("count", "hi-lo")
    tags = system_of(_count_called(name)).tags
    change = sum(tags[card.rank] for card in cards)
    count, is_whole = before + change, all(tag.denominator == 1 for tag in tags.values())
    advice = "Give a whole number, such as +3, 0 or −1." if is_whole else _ADVICE

    def mark(typed: str) -> Mark:
        value, form = read_number(typed, advice)
        if form != "plain" or (is_whole and value.denominator != 1):
            raise ValueError(f"{quoted(typed)} is not a count. {advice}")
        slips = {
            before - change: "The low cards add to the count, and the high ones take away.",
            change: f"That leaves out the {exact_count(before)} from before.",
        }
        off = f"That is {float(abs(value - count)):g} too {'high' if value > count else 'low'}."
        return Mark(value == count, lambda: slips.get(value, off))

    def working() -> str:
        steps = ", ".join(f"{card} {exact_count(tags[card.rank])}" for card in cards)
        return f"It was {exact_count(before)}, and then came {steps}."

    whose = "Hi-Lo " if name == "hi-lo" else ""
    return Problem(
        facts=facts,
        text=f"The {whose}running count was {exact_count(before)}. What is it after these cards?",
        hand=cards,
        mark=mark,
        form="number",
        answer=lambda: exact_count(count),
        working=working,
    )


def _running_count(stored: object) -> Fraction:
    if abs(count := exact_number(stored, "The running count")) > _FURTHEST:
        raise ValueError(f"{quoted(stored)} cannot be a running count.")
    return count


def _decks_left(facts: Facts, rules: Rules) -> tuple[float, float]:
    """How many there are, and how far off an eye may be."""
    decks = whole_number(facts["left"], "The cards left", 1, shoe_size(rules)) / 52
    return decks, min(0.5 if rules.decks > 2 else 0.25, decks / 2)


def _tray_in_words(decks_left: float, rules: Rules) -> str:
    return f"{rules.decks - decks_left:.1f} decks are in the tray, so {decks_left:.1f} are left"


def decks_in(typed: str) -> Fraction:
    advice = "Give a number of decks, such as 3 or 2.5."
    value, form = read_number(re.sub(r"(?i) *decks?$", "", typed), advice)
    if form in ("percent", "money") or value < 0:
        raise ValueError(f"{quoted(typed)} is not a number of decks. {advice}")
    return value


def ask_decks(facts: Facts, rules: Rules) -> Problem:
    decks, leeway = _decks_left(facts, rules)
    return Problem(
        facts=facts,
        text="Look at the tray of discards. How many decks are left in the shoe?",
        mark=lambda typed: Mark(abs(decks_in(typed) - decks) <= leeway),
        answer=lambda: f"{decks:.1f}",
        working=lambda: (
            f"{_tray_in_words(decks, rules)}. An answer within {leeway:.2g} of that is right."
        ),
    )


def ask_true_count(facts: Facts, rules: Rules) -> Problem:
    running = float(_running_count(facts["running"]))
    # The decks are judged by eye, and then some people round and others round down.
    decks, leeway = _decks_left(facts, rules)
    low, high = sorted(running / (decks + off) for off in (-leeway, leeway))
    whole = range(math.floor(low), max(math.floor(high + 0.5), math.trunc(high)) + 1)

    def mark(typed: str) -> Mark:
        value, form = read_number(typed, _ADVICE)
        if form in ("percent", "money"):
            raise ValueError(f"{quoted(typed)} is not a count. {_ADVICE}")
        return Mark(min(low, whole[0]) <= value <= max(high, whole[-1]))

    count = shown_count(running / decks)
    return Problem(
        facts=facts,
        text=f"The running count is {exact_count(running)}. What is the true count?",
        mark=mark,
        answer=lambda: count,
        working=lambda: (
            f"{_tray_in_words(decks, rules)}: "
            f"{exact_count(running)} ÷ {decks:.1f} is about {count}. You judge the tray by "
            f"eye and then round, so "
            f"{listed([signed(each) for each in whole], 'or')} will do."
        ),
    )


def ask_index_play(facts: Facts, rules: Rules) -> Problem:
    expected, moves = read_action(facts["expected"]).title(), [move.title() for move in Action]
    level = facts.get("level", "true count")
    return Problem(
        facts=facts,
        text=f"The {level} is {facts['true_count']}. What do your index plays say?",
        hand=hand_of(facts["hand"]),
        dealer=hand_of(facts["dealer"]),
        mark=choose(moves, expected.__eq__, lambda _: f"They say {expected.lower()}."),
        answer=lambda: expected,
        working=lambda: f"The index is “{facts['play']}”.",
    )
