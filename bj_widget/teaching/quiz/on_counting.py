"""Questions that only the counting drills ask. They deal their own facts, at a table."""

import math

from ...core.counting import shown_count
from ...core.moves import Action, read_action
from ...core.rules import Rules
from ...core.shuffling import shoe_size
from ...text.answers import read_number
from ...text.inputs import whole_number
from ...text.quoting import quoted
from ...text.words import listed, signed
from .problem import Facts, Mark, Problem, choose, hand_of

_ADVICE = "Give a number, such as +2, 1.5 or −1."


def ask_true_count(facts: Facts, rules: Rules) -> Problem:
    running = whole_number(facts["running"], "The running count", -999, 999)
    decks = whole_number(facts["left"], "The cards left", 1, shoe_size(rules)) / 52
    # The decks are judged by eye, and then some people round and others round down.
    leeway = min(0.5 if rules.decks > 2 else 0.25, decks / 2)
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
        text=f"The running count is {signed(running)}. What is the true count?",
        mark=mark,
        answer=lambda: count,
        working=lambda: (
            f"{rules.decks - decks:.1f} decks are in the tray, so {decks:.1f} are left: "
            f"{signed(running)} ÷ {decks:.1f} is about {count}. By eye and rounded, "
            f"{listed([signed(each) for each in whole], 'or')} will do."
        ),
    )


def ask_index_play(facts: Facts, rules: Rules) -> Problem:
    expected, moves = read_action(facts["expected"]).title(), [move.title() for move in Action]
    return Problem(
        facts=facts,
        text=f"The true count is {facts['true_count']}. What do your index plays say?",
        hand=hand_of(facts["hand"]),
        dealer=hand_of(facts["dealer"]),
        mark=choose(moves, expected.__eq__, lambda _: f"They say {expected.lower()}."),
        answer=lambda: expected,
        working=lambda: f"The index is “{facts['play']}”.",
    )
