"""The layout of a strategy chart: a row for each kind of hand, and a column for each up card.

A chart is stored as `moves[row, up card, offer]`, an index into `PLAYS`. An offer is the set of
legal moves, as bits, because a hand's best move depends on what else it may do.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement, permutations, product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..core.cards import RANKS
from ..core.hands import Hand
from ..core.moves import (
    DOUBLE,
    HIT,
    PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    barred_against,
    is_pair,
    legal_plays,
)
from ..core.rules import Rules
from .hand_arrays import CARDS, UPS

Moves: TypeAlias = NDArray[np.int8]
Place: TypeAlias = tuple[int, int]  # A cell's row and up card.

_LETTERS = "HSDPR"
LETTERS = dict(zip(PLAYS, _LETTERS, strict=True))
OFFERS = 2 ** len(PLAYS)
_BITS = {action: 1 << place for place, action in enumerate(PLAYS)}


class Row(NamedTuple):
    kind: str  # "hard", "soft" or "pair"
    total: int

    @property
    def label(self) -> str:
        if self.kind != "pair":
            return str(self.total)
        rank = "A" if self.total == 22 else self.total // 2
        return f"{rank}-{rank}"

    @property
    def unsplit(self) -> "Row":
        """The row by which a pair is played when it is not split. Any other row is its own."""
        if self.kind != "pair":
            return self
        return Row("soft", 12) if self.total == 22 else Row("hard", self.total)

    def __str__(self) -> str:
        return self.label if self.kind == "pair" else f"{self.kind} {self.total}"


ROWS = (
    *(Row("hard", total) for total in range(4, 21)),
    *(Row("soft", total) for total in range(12, 21)),
    *(Row("pair", 2 * card.value) for card in CARDS),
)
_ROW_INDEX = {tuple(row): index for index, row in enumerate(ROWS)}
# Every first two cards that call for a decision.
OPENINGS = tuple(
    hand for ranks in combinations_with_replacement(RANKS, 2) if (hand := Hand(ranks)).total < 21
)


def row_index(total: int, soft: bool, pair: bool) -> int:
    if pair:
        return _ROW_INDEX["pair", 22 if soft else total]
    return _ROW_INDEX["soft" if soft else "hard", total]


def cell_name(row: int, up: int) -> str:
    return f"{ROWS[row]} against {CARDS[up].rank}"


def row_of(hand: Hand, rules: Rules) -> int:
    return row_index(hand.total, hand.soft, is_pair(hand, rules))


def offer_of(actions: Iterable[Action]) -> int:
    return sum(map(_BITS.__getitem__, actions))


@cache
def actions_of(offer: int) -> tuple[Action, ...]:
    return tuple(action for bit, action in enumerate(PLAYS) if offer >> bit & 1)


PLAIN = offer_of([HIT, STAND])
HARD_20 = row_index(20, False, False)


def always(move: Action, columns: int = len(UPS)) -> Moves:
    """A chart with one move in every cell, to be filled in."""
    return np.full((len(ROWS), columns, OFFERS), PLAYS.index(move), dtype=np.int8)


@lru_cache(maxsize=32)
def offers(rules: Rules) -> dict[int, list[int]]:
    """For each row that these rules use, the offers that can arise, the fullest first."""
    found: dict[int, set[int]] = {HARD_20: {PLAIN}}  # Three cards can make it.
    held = [1] if rules.split_on == "none" else [1, 2, rules.max_hands]
    # Order matters after a split: an 8 that draws an ace is not a split ace.
    either_way = [*OPENINGS, *(Hand(hand.cards[::-1]) for hand in OPENINGS if hand.soft)]
    for hand, hands, can_pay in product(either_way, held, (True, False)):
        if (legal := legal_plays(rules, hand, hands, can_pay)) != (STAND,):
            found.setdefault(row_of(hand, rules), {PLAIN}).update(
                # An up card or an index play may take surrender away, and leave the rest.
                [offer_of(legal), offer_of({*legal} - {SURRENDER})]
            )
    return {row: sorted(found[row], reverse=True) for row in sorted(found)}


@lru_cache(maxsize=32)
def _stand_ins(rules: Rules) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For a row or an offer that cannot arise under these rules, the closest one that can."""
    known = offers(rules)
    totals = {ROWS.index(row): ROWS.index(row.unsplit) for row in ROWS if row.kind == "pair"}
    twins = totals | {total: pair for pair, total in totals.items()}
    rows = np.array([row if row in known else twins[row] for row in range(len(ROWS))])
    return rows, np.array(
        [[_nearest(offer, known[row]) for offer in range(OFFERS)] for row in rows]
    )


def _nearest(offer: int, known: list[int]) -> int:
    if offer in known:
        return offer
    return next(o for o in known if o & PLAIN == PLAIN and o & ~(offer | PLAIN) == 0)


def completed(moves: Moves, rules: Rules) -> Moves:
    """Fill the cells that these rules never use, so that other rules find a legal move too."""
    rows, nearest = _stand_ins(rules)
    filled = np.take_along_axis(moves[rows], nearest[:, None, :], axis=2)
    legal = (np.arange(OFFERS) >> filled) & 1  # Whether each move's bit is set in its offer.
    return np.where(legal, filled, PLAYS.index(STAND)).astype(np.int8)


def open_against(up: int, rules: Rules) -> int:
    """A mask for an offer, which clears the moves that are not allowed against this up card."""
    return offer_of(PLAYS) & ~offer_of(barred_against(CARDS[up], rules))


def without_barred(moves: Moves, rules: Rules) -> Moves:
    """Replace each move that is not allowed against its up card with the next choice."""
    met = np.array([np.arange(OFFERS) & open_against(up, rules) for up in UPS])
    return np.take_along_axis(moves, met[None], axis=2)


def code(moves: Moves, row: int, up: int, rules: Rules) -> str:
    """A cell as charts print it: "Dh" is double if allowed, or else hit."""
    offer = offers(rules)[row][0]
    chosen: list[Action] = []
    while not chosen or chosen[-1] not in (HIT, STAND):
        chosen.append(PLAYS[moves[row, up, offer]])
        offer &= ~offer_of(chosen[-1:])
    if (plain := PLAYS[moves[row, up, PLAIN]]) is not chosen[-1]:
        chosen.append(plain)
    return code_of(tuple(chosen))


# A cell's code, such as "Dh": its moves in order of preference.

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


def meaning(code: str) -> str:
    first, *rest = read_code(code) or (STAND,)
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
        f"No code describes {cell_name(row, up)}: the chart plays it in two "
        "ways, by which other moves are on offer. Save it as .html instead."
    )


# Any chart as letters, for the progress file. A CSV cannot hold every chart that a program can.
#
# Each row has a word for each up card. A word has a letter for each of the row's `offers`, in their
# order, or one letter if they are all the same.


def as_letters(moves: Moves, rules: Rules) -> dict[str, str]:
    def word(cell: Moves) -> str:
        letters = "".join(_LETTERS[move] for move in cell)
        return letters if len(set(letters)) > 1 else letters[0]

    return {
        str(ROWS[row]): " ".join(word(cell) for cell in moves[row][:, possible])
        for row, possible in offers(rules).items()
    }


def from_letters(rows: Mapping[str, str], rules: Rules) -> Moves:
    """A move that is not on offer is read as standing, so no edit can make a chart cheat."""
    moves = always(STAND)
    for row, possible in offers(rules).items():
        for up, word in zip(UPS, rows[str(ROWS[row])].split(), strict=True):
            moves[row, up, possible] = [_LETTERS.index(letter) for letter in word]
    return completed(moves, rules)
