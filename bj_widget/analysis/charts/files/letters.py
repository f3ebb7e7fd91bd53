"""Any chart as letters, for the progress file. A CSV cannot hold every chart that a program can.

Each row has a word for each up card. A word has a letter for each of the row's `offers`, in their
order, or one letter if they are all the same.
"""

from collections.abc import Mapping

import numpy as np

from ....core.moves import PLAYS, STAND
from ....core.rules import Rules
from ...exact.hands import CARDS
from ..cells import LETTERS, OFFERS, ROWS, Moves, completed, offers

_LETTERS = "".join(LETTERS[play] for play in PLAYS)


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
    moves = np.full((len(ROWS), len(CARDS), OFFERS), PLAYS.index(STAND), dtype=np.int8)
    for row, possible in offers(rules).items():
        for up, word in zip(range(len(CARDS)), rows[str(ROWS[row])].split(), strict=True):
            moves[row, up, possible] = [_LETTERS.index(letter) for letter in word]
    return completed(moves, rules)
