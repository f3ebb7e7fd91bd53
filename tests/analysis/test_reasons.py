"""Every reason, for every cell and every wrong move, says only what its own figures bear out."""

import re
from itertools import combinations_with_replacement, product

import pytest

from bj_widget import Action, Hand, odds
from bj_widget.analysis.odds import DOING, why_best

RANKS = "A23456789T"
HANDS = [
    *(pair for pair in combinations_with_replacement(RANKS, 2) if Hand(pair).total < 21),
    "T24",
    "A24",
]


def wins(o):
    return o.dealer["bust"] + sum(o.dealer[str(end)] for end in range(17, o.hand.total))


def near(text, value):
    return abs(float(text) - 100 * value) <= 0.5 * 10 ** -len(text.partition(".")[2]) + 1e-9


def averages(o, best, verb, size, other, other_verb, other_size):
    moves = {doing: move for move, doing in DOING.items()}
    return moves[best] == o.best and all(
        near(number, o.ev[moves[doing]] * (1 if word == "wins" else -1))
        for doing, word, number in [(best, verb, size), (other, other_verb, other_size)]
    )


N = r"([\d.]+)%"
CLAIMS = {
    rf"A hit busts you {N} of the time": lambda o, n: near(n, o.bust_if_hit),
    r"No card can bust you": lambda o: o.bust_if_hit == 0,
    r"Another card would do worse on average": lambda o: o.ev["hit"] < o.ev["stand"],
    rf"a dealer showing [\w ]+? busts {N} of the time": lambda o, n: near(n, o.dealer["bust"]),
    r"\d+ wins only if the dealer busts": lambda o: wins(o) == o.dealer["bust"],
    rf"standing on \d+ wins only {N} of the time": lambda o, n: near(n, wins(o)),
    rf"As it is, (\d+) wins {N} of the time and ties {N}": lambda o, total, won, tied: (
        near(won, wins(o)) and near(tied, o.dealer[total])
    ),
    rf"On average (\w+) (\w+) {N} of your bet, where (\w+) (\w+) {N}": averages,
    r"One more card makes you the favourite": lambda o: o.ev["stand"] <= 0 < o.ev["double"],
    r"You are already the favourite, and one more card helps": lambda o: (
        0 < o.ev["stand"] <= o.ev["double"] / 2
    ),
    r"A card weakens your hand, but you stay the favourite with twice the bet": lambda o: (
        0 < o.ev["double"] / 2 < o.ev["stand"]
    ),
    r"Two hands that each start with [\w ]+ do (better|worse) than one \d+": lambda o, word: (
        (word == "better") == (o.best == "split")
    ),
    r"\d+ is so weak against [\w ]+ that half the bet is a bargain": lambda o: (
        o.best == "surrender"
    ),
    r"\d+ against [\w ]+ is worth more than the half bet you get back": lambda o: (
        o.ev[o.best] > o.ev["surrender"]
    ),
    r"Doubling puts a second bet on a hand that loses more often than it wins": lambda o: (
        o.ev["double"] < 0
    ),
    r"Doubling stops you at one more card, and you may want another": lambda o: (
        o.ev["hit"] > o.ev["double"] / 2
    ),
    r"Doubling gives up [\w ]+ for one more card": lambda o: o.best in ("stand", "split"),
    rf"A second bet would be lost to a dealer blackjack {N} of the time": lambda o, n: (
        near(n, o.dealer["blackjack"]) and o.dealer["blackjack"] > 0
    ),
    r"It is close: (\w+) is nearly as good": lambda o, doing: any(
        DOING[move] == doing and o.ev[o.best] - o.ev[move] < 0.01 for move in o.ev
    ),
}
ABOUT = {"hit": "hit|card", "stand": "stand|wins|dealer showing"}


@pytest.mark.parametrize("rules", ["classic", "vegas", "heads-up"])
def test_every_claim_holds_and_speaks_of_the_move_that_was_made(rules):
    for hand, up in product(HANDS, RANKS):
        o = odds(list(hand), up, rules)
        for move in [None, *(move for move in o.ev if move != o.best)]:
            text = rest = why_best(o, move)
            for claim, holds in CLAIMS.items():
                if found := re.search(claim, text):
                    assert holds(o, *found.groups()), (hand, up, move, text)
                    rest = rest.replace(found[0], "")
            assert set(re.findall(r"\w+", rest)) <= {"and", "but"}, text
            if move:
                assert re.search(ABOUT.get(move, DOING[move]), text), (hand, up, move, text)


def test_the_reasons_that_once_misled():
    assert why_best(odds("9 9", "7"), Action.SPLIT).startswith("Two hands")
    assert "A card weakens your hand" in odds("A 8", "6", "vegas").reason


def test_insurance_and_the_peek_are_mentioned_only_where_there_are_any():
    def mentions(up, rules):
        text = repr(odds("10 6", up, rules))
        return "Insurance" in text, "peek" in text

    assert mentions("A", "classic") == (False, False)
    assert mentions("A", "vegas") == (True, True)
    assert mentions("K", "vegas") == (False, True)
    assert mentions("9", "vegas") == (False, False)
