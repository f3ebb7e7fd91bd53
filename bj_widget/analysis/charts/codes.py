"""A cell's code, such as "Dh": its moves in order of preference."""

import re
from itertools import permutations
from typing import TypeAlias

from ...core.moves import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER, Action
from ...core.rules import Rules
from ..exact.hands import CARDS
from .cells import LETTERS, ROWS, Moves, actions_of, offers

Preference: TypeAlias = tuple[Action, ...]

_WORDS = {
    HIT: "hit draw",
    STAND: "stand stay stick st",
    DOUBLE: "double dbl db dd",
    SPLIT: "split spl sp",
    SURRENDER: "surrender surr sur su sr",
}
_MOVES = {word: move for move, words in _WORDS.items() for word in words.split()}
_BY_LETTER = {letter.lower(): move for move, letter in LETTERS.items()}
_JOINS = r"\b(down|(if|when) (not )?(allowed|possible|permitted|not)|otherwise|or|else|then)\b|\W|_"


def read_code(text: str) -> Preference | None:
    """Read "H", "Dh", "D/S", "SUR" or "double if allowed, otherwise stand"."""
    moves: list[Action] = []
    for word in re.sub(_JOINS, " ", text.casefold()).split():
        if word in _MOVES:
            moves.append(_MOVES[word])
        elif set(word) <= _BY_LETTER.keys():
            moves += [_BY_LETTER[letter] for letter in word]
        else:
            return None
    sensible = len(set(moves)) == len(moves) and STAND not in moves[:-1]
    return tuple(moves) if moves and sensible else None


def code_of(preference: Preference) -> str:
    return "".join(LETTERS[move] for move in preference).capitalize()


def meaning(preference: Preference) -> str:
    first, *rest = preference
    return f"{first} if allowed, or else {', or else '.join(rest)}" if rest else first


def chosen(preference: Preference, offer: int) -> int:
    """The first move that is on offer, as an index into `PLAYS`."""
    legal = actions_of(offer)
    return PLAYS.index(next((move for move in preference if move in legal), STAND))


def exact_preference(moves: Moves, row: int, up: int, rules: Rules) -> Preference:
    """The shortest code that gives this cell's move for every offer."""
    possible = offers(rules)[row]
    used = {PLAYS[moves[row, up, offer]] for offer in possible}
    for length in range(1, len(used) + 1):
        for order in permutations(sorted(used), length):
            whole = order[-1] is STAND or (HIT in order and STAND not in order)
            if whole and all(chosen(order, offer) == moves[row, up, offer] for offer in possible):
                return order
    raise ValueError(
        f"No code describes {ROWS[row]} against {CARDS[up].rank}: the chart plays it in two "
        "ways, by which other moves are on offer. Save it as .html instead."
    )
