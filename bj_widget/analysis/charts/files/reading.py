"""From the cells of a file to a chart's moves. Whatever could mean two things is refused."""

import re
from collections import defaultdict
from itertools import product
from typing import TypeAlias

import numpy as np

from ....core.moves import HIT, PLAYS, SPLIT, STAND, SURRENDER, Action, not_offered
from ....core.rules import Rules
from ....text.answers import tidy
from ....text.quoting import quoted
from ....text.words import listed
from ...exact.hands import CARDS
from ..cells import OFFERS, ROWS, Moves, Row, completed, offers, row_index
from ..codes import Preference, chosen, code_of, read_code
from ..grid import KEY
from .layouts import Entry, entries_of

_YES, _NO = ("y", "yes", "x", "true", "✓"), ("n", "no", "false", "-", "")
_LEGEND = re.compile(
    r"(?<![\w/])([\w/]{1,4}) ?[=:] ?([a-z][a-z ,]*?)(?=[ ,;|\t\"]*(?:[\w/]{1,4} ?[=:]|[.\"]|$))",
    re.M,
)

Square: TypeAlias = tuple[Row, int]


class ChartReader:
    """`moves` is the chart, and `notes` says what was done about whatever it left unsaid."""

    def __init__(self, text: str, rules: Rules) -> None:
        self._rules, self._entries = rules, entries_of(text)
        self._our_key = KEY in text
        meanings = ((code, read_code(words)) for code, words in _LEGEND.findall(text.casefold()))
        self._legend = {code: preference for code, preference in meanings if preference}
        self._codes = {tidy(entry.text) for entry in self._entries}
        self._said: dict[Square, tuple[Preference, Entry]] = {}
        self._surrenders: dict[Square, tuple[Preference, Entry]] = {}
        self._notes: dict[str, dict[str, None]] = defaultdict(dict)
        for entry in self._entries:
            self._take(entry)

        moves = np.full((len(ROWS), len(CARDS), OFFERS), PLAYS.index(STAND), dtype=np.int8)
        for (row, possible), up in product(offers(rules).items(), range(len(CARDS))):
            preference = self._preference(ROWS[row], up)
            moves[row, up, possible] = [chosen(preference, offer) for offer in possible]
        self.moves: Moves = completed(moves, rules)
        self.notes = tuple(f"{what}: {listed(list(which))}." for what, which in self._notes.items())

    def _take(self, entry: Entry) -> None:
        cells = self._surrenders if entry.block == "surrender" else self._said
        preference = self._read(entry)
        for row in entry.rows:
            if row.total >= 21 and row.kind != "pair":
                continue  # It stands by itself.
            earlier, other = cells.setdefault((row, entry.up), (preference, entry))
            if earlier != preference:
                raise ValueError(
                    f"{entry.place} says {quoted(entry.text)} for {row}, but line {other.line} "
                    f"says {quoted(other.text)}."
                )
        for move in preference:
            if not_offered(move, self._rules):
                self._notes["These rules do not have, so the next best is played"][move] = None

    def _read(self, entry: Entry) -> Preference:
        """Nothing at all means "no": do not surrender, or play a pair by its total."""
        text, das = tidy(entry.text), self._rules.double_after_split
        is_pair = all(row.kind == "pair" for row in entry.rows)
        if (entry.block == "surrender" or is_pair) and text not in self._legend:
            asked = SURRENDER if entry.block == "surrender" else SPLIT
            only_yes = entry.block == "surrender" or "y" in self._codes or "yes" in self._codes
            if text in _YES or (text == "y/n" and is_pair and das):
                return (asked,)
            if (text in _NO and (text not in ("", "-") or only_yes)) or (text == "y/n" and is_pair):
                return ()
        if not text:
            raise ValueError(f"{entry.place} is empty.")
        preference = self._legend.get(text) or read_code(text)
        if not preference:
            raise ValueError(
                f"{entry.place}: {quoted(entry.text)} could mean more than one move, or none. "
                'Use H, S, D, P or R, or add a key such as "X = stand".'
            )
        if doubt := self._doubt(text, preference, entry.block, is_pair):
            raise ValueError(f"{entry.place}: {quoted(entry.text)} {doubt}.")
        return preference

    def _doubt(self, text: str, moves: Preference, block: str | None, is_pair: bool) -> str:
        if SPLIT in moves and not is_pair:
            return "splits a hand that is not a pair"
        if block == "surrender" and moves[0] is not SURRENDER:
            return "is in a surrender block, where a cell says yes or no"
        if self._our_key or text in self._legend:
            return ""
        if text == "s" and "st" in self._codes:
            return 'could be stand, split or surrender, since "St" is used too'
        if moves[0] is HIT and len(moves) > 1:
            return f"could mean hit, or {moves[1]} if allowed. Put the first choice first"
        if moves[0] is SPLIT and len(moves) > 1 and not self._rules.double_after_split:
            return 'often means "split only if you may double after it". Write P, or the other move'
        return ""

    def _preference(self, row: Row, up: int) -> Preference:
        surrender, _ = self._surrenders.get((row, up), ((), None))
        said, _ = self._said.get((row, up), (None, None))
        if row.kind == "pair" and not (said and _is_whole(said)):
            if said is None:
                self._check_no_part_of(row, up)
                self._notes["Missing, so played by the total"][str(row)] = None
            rest = self._preference(row.unsplit, up)
            if said and SPLIT not in said:  # It has its own first choice, and lacks only a last.
                rest = (self._fallback(row.unsplit, said),)
            return (*surrender[:1], *(said or ()), *rest)
        said = said or self._missing(row, up)
        return (*surrender[:1], *said, *(() if _is_whole(said) else [self._fallback(row, said)]))

    def _fallback(self, row: Row, said: Preference) -> Action:
        # Where the file has "Ds", its plain "D" is by contrast the other one.
        contrasted = any(read_code(code) == (*said, STAND) for code in self._codes)
        stands = row.total >= (18 if row.kind == "soft" else 17) and not contrasted
        move = STAND if stands else HIT
        self._notes[f"{move.title()} when the move is not allowed"][
            f"{code_of(said)} on {row}" if stands else code_of(said)
        ] = None
        return move

    def _missing(self, row: Row, up: int) -> Preference:
        self._check_no_part_of(row, up)
        hits = row.total <= (12 if row.kind == "soft" else 8)
        if not hits and row.total < (19 if row.kind == "soft" else 17):
            raise ValueError(f"There is no row for {row}, which every column needs.")
        move = HIT if hits else STAND
        if row_index(row.total, row.kind == "soft", False) in offers(self._rules):
            self._notes[f"Missing, so {move}"][str(row)] = None
        return (move,)

    def _check_no_part_of(self, row: Row, up: int) -> None:
        if any((row, other) in self._said for other in range(len(CARDS))):
            raise ValueError(f"Row {row}, column {CARDS[up].rank} is missing.")


def _is_whole(preference: Preference) -> bool:
    return HIT in preference or STAND in preference
