"""Reading a chart. Whatever could mean two things is refused."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product
from typing import TypeAlias

from ..core.moves import HIT, SPLIT, STAND, SURRENDER, Action, not_offered
from ..core.rules import Rules
from ..text.answers import tidy
from ..text.words import listed, quoted
from .cells import (
    ROWS,
    Moves,
    Preference,
    Row,
    always,
    chosen,
    code_of,
    completed,
    offers,
    read_code,
)
from .chart_layouts import NO, SEPARATORS, YES, Entry, entries_of, read_hands, read_up, words_in
from .grid import KEY
from .hand_arrays import CARDS, UPS

_KEY_CODE = re.compile(r"(?<![\w/])([\w/]{1,4}) ?[=:] ?")
_KEY_WORDS = re.compile(r'([a-z][a-z ,]*+)[ ,;|\t]*+([."].*)?')
_MOST_REMARKS_LISTED = 10

# The notes. Each gets a list of what it is about in its first brackets, and a move in any second.
_NOT_ALLOWED = "The chart says to {}, which these rules do not allow. Its next choice is played."
_REMARKS = "Advice in words is not followed, so this was skipped: {}."
_NO_PAIR_ROW = "The chart has no row for {}. Such a pair is played by its total."
_NO_ROW = "The chart has no row for {}, so the move there is to {}."
_NO_SECOND_CHOICE = "The chart gives no second choice for {}, so its second choice is to {}."

Square: TypeAlias = tuple[Row, int]


class ChartReader:
    """`moves` is the chart, and `notes` says what was done about whatever it left unsaid."""

    def __init__(self, text: str, rules: Rules) -> None:
        self._rules, self._entries = rules, entries_of(text)
        self._our_key = KEY in text
        self._legend = dict(_key_in(text))
        self._codes = {tidy(entry.text) for entry in self._entries}
        self._pair_lines_with_moves = {
            entry.line
            for entry in self._entries
            if all(row.kind == "pair" for row in entry.rows)
            and read_code(entry.text) not in (None, (SPLIT,))
        }
        self._said: dict[Square, tuple[Preference, Entry]] = {}
        self._surrenders: dict[Square, tuple[Preference, Entry]] = {}
        self._pointers: dict[Square, Entry] = {}
        self._notes: dict[tuple[str, Action | None], dict[str, None]] = defaultdict(dict)
        for entry in self._entries:
            self._take(entry)
        self._check_pointers()
        self._check_no_row_is_missing()
        self._note_remarks(text)

        moves = always(STAND)
        for (row, possible), up in product(offers(rules).items(), UPS):
            preference = self._preference(ROWS[row], up)
            moves[row, up, possible] = [chosen(preference, offer) for offer in possible]
        self.moves: Moves = completed(moves, rules)
        self.notes = tuple(
            note.format(listed(list(about)), move) for (note, move), about in self._notes.items()
        )

    def _note(self, note: str, about: object, move: Action | None = None) -> None:
        self._notes[note, move][str(about)] = None  # A dict keeps the order, and drops repeats.

    def _take(self, entry: Entry) -> None:
        if entry.same_as:
            self._pointers |= {(row, entry.up): entry for row in entry.rows}
            return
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
                self._note(_NOT_ALLOWED, move)

    def _check_pointers(self) -> None:
        for (row, up), entry in self._pointers.items():
            if (row, up) in self._said:
                raise ValueError(
                    f"{entry.place} says {quoted(entry.text)}, but line "
                    f"{self._said[row, up][1].line} has moves for {row}. Keep one of them."
                )
            is_own_total = row.kind == "pair" and entry.same_as == row.unsplit
            if (entry.same_as, up) not in self._said and not is_own_total:
                raise ValueError(
                    f"{entry.place} says {quoted(entry.text)}, but that row has no moves."
                )

    def _check_no_row_is_missing(self) -> None:
        present = {row for row, _ in (*self._said, *self._pointers)}
        missing = [row for row in ROWS if _is_needed(row) and row not in present]
        if missing and not any(row.kind == "soft" for row in present):
            raise ValueError(
                "All the soft rows are missing: those for hands whose ace counts 11. Add a row for "
                'each of "soft 13" to "soft 18", or "A-2" to "A-7". If your chart has them under '
                'plain numbers, put the title "Soft totals" above them.'
            )
        if missing:
            raise ValueError(
                f"There is no row for {listed(missing, 'or')}. "
                f"Add {'it' if len(missing) == 1 else 'them'}, with a move for each up card."
            )

    def _note_remarks(self, text: str) -> None:
        """Advice such as "Surrender 16 against a 10" is not followed, so the reader is told."""
        read, lines = {entry.line for entry in self._entries}, text.splitlines()
        remarks = (
            f"line {number}, {quoted(line.strip(SEPARATORS))}"
            for number, line in enumerate(lines, 1)
            if number > min(read) and number not in read and _gives_advice(line)
        )
        for remark in islice(remarks, 0 if self._our_key else _MOST_REMARKS_LISTED):
            self._note(_REMARKS, remark)

    def _read(self, entry: Entry) -> Preference:
        """Nothing at all means "no": do not surrender, or play a pair by its total."""
        text, das = tidy(entry.text), self._rules.double_after_split
        is_pair = all(row.kind == "pair" for row in entry.rows)
        if (entry.block == "surrender" or is_pair) and text not in self._legend:
            asked = SURRENDER if entry.block == "surrender" else SPLIT
            # Among moves, a blank is a missing cell.
            only_yes = entry.block == "surrender" or (
                bool(self._codes & {"y", "yes"}) and entry.line not in self._pair_lines_with_moves
            )
            if text in YES or (text == "y/n" and is_pair and das):
                return (asked,)
            if text in NO or (text in ("", "-") and only_yes) or (text == "y/n" and is_pair):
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
            return (
                "splits a hand that is not a pair. A pair is named by its card, and says that it "
                'is one: write "pair 8" or "8-8"'
            )
        if block == "surrender" and moves[0] is not SURRENDER:
            return "is under the title for surrenders, where each cell must say yes or no"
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
        if (pointer := self._pointers.get((row, up))) and pointer.same_as:
            return (*surrender[:1], *self._preference(pointer.same_as, up))
        said, _ = self._said.get((row, up), (None, None))
        if row.kind == "pair" and not (said and _is_whole(said)):
            if said is None:
                self._check_no_part_of(row, up)
                self._note(_NO_PAIR_ROW, row)
            rest = self._preference(row.unsplit, up)
            if said and SPLIT not in said:  # It lacks only a move to fall back on.
                rest = (self._fallback(row.unsplit, said),)
            return (*surrender[:1], *(said or ()), *rest)
        said = said or self._missing(row, up)
        return (*surrender[:1], *said, *(() if _is_whole(said) else [self._fallback(row, said)]))

    def _fallback(self, row: Row, said: Preference) -> Action:
        # If the file has "Ds", then its plain "D" must mean "Dh".
        contrasted = any(read_code(code) == (*said, STAND) for code in self._codes)
        stands = row.total >= (18 if row.kind == "soft" else 17) and not contrasted
        move = STAND if stands else HIT
        about = f"{code_of(said)} on {row}" if stands else code_of(said)
        self._note(_NO_SECOND_CHOICE, about, move)
        return move

    def _missing(self, row: Row, up: int) -> Preference:
        self._check_no_part_of(row, up)
        move = STAND if row.total >= 17 else HIT
        if ROWS.index(row) in offers(self._rules):
            self._note(_NO_ROW, row, move)
        return (move,)

    def _check_no_part_of(self, row: Row, up: int) -> None:
        if any((row, other) in self._said or (row, other) in self._pointers for other in UPS):
            raise ValueError(f"Row {row}, column {CARDS[up].rank} is missing.")


def _key_in(text: str) -> Iterator[tuple[str, Preference]]:
    """The codes that a key explains, as in "X = stand, Y = hit"."""
    for line in text.casefold().splitlines():
        _, *parts = _KEY_CODE.split(line)
        for code, rest in zip(parts[::2], parts[1::2], strict=True):
            if (words := _KEY_WORDS.fullmatch(rest)) and (preference := read_code(words[1])):
                yield code, preference


def _gives_advice(line: str) -> bool:
    """Whether it names a move and a number, and is neither a key nor a heading."""
    words = words_in(line)
    is_a_heading = all(read_up(word) is not None for word in words[-3:])
    is_a_heading &= not any(read_hands(word, None) and read_up(word) is None for word in words)
    names_a_move = any(len(word) > 2 and read_code(word) for word in words)
    return names_a_move and bool(re.search(r"\d", line)) and "=" not in line and not is_a_heading


def _is_needed(row: Row) -> bool:
    """Charts leave out the other rows, which are always a hit or always a stand."""
    return row.total in {"hard": range(9, 17), "soft": range(13, 19), "pair": ()}[row.kind]


def _is_whole(preference: Preference) -> bool:
    return HIT in preference or STAND in preference
