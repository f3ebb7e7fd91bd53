"""A game in a file, which docs/formats.md describes.

Each move appends one line, with the table's state and any new rounds, history and log. When the
appended lines exceed the first by `_SPARE_BYTES`, the file is compacted into one line.
"""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from random import Random
from string import ascii_letters
from typing import Any, TypeAlias

from ..core.cards import DECK, Card
from ..core.moves import Action
from ..core.rules import Rules, stored_rules
from ..core.stakes import WinsAndLosses
from ..core.strategy import Strategy
from ..text.files import DAMAGED, write_whole
from ..text.inputs import whole_number
from ..text.notices import warn
from .events import LOG_LINES, Log, Notice
from .game import basic
from .host import Host, Move
from .replay import PastRound, Replay, SeatInRound
from .seats import Seat, read_cash, read_name
from .shoe import new_shoe
from .table import History, Table

VERSION, MARKER, FILE_NAME = 1, "bj_game", "blackjack-game.jsonl"
Stored: TypeAlias = dict[str, Any]

_CARDS = dict(zip(ascii_letters, DECK, strict=True))
_LETTERS = {card._text: letter for letter, card in _CARDS.items()}
_GROWING = ("rounds", "rows", "log", "mistakes")  # Each line adds to these lists.
_SPARE_BYTES, _MOST_DRAWS = 200_000, 10**9


class CountedRandom(Random):
    """Counts its draws, so it can be saved as a seed and a count, not the long `getstate`."""

    def __init__(self, first_seed: int = 0, draws: int = 0) -> None:
        super().__init__(first_seed)
        self.first_seed, self.draws = first_seed, draws
        for done in range(0, draws, 10**6):
            self.getrandbits(64 * min(draws - done, 10**6))  # As many bits as `random` takes.

    def random(self) -> float:
        self.draws += 1
        return super().random()


class SavedGame:
    """Saves each of a host's moves. `notes` and `mistakes` are the widget's, and opaque here."""

    def __init__(self, path: Path, host: Host, replay: Replay, seed: int | None) -> None:
        self.path, self._host, self._replay = path, host, replay
        self.notes: Stored = {}
        self.mistakes: list[Stored] = []
        self.trouble = ""  # Why nothing is being saved.
        self._bots = {seat.name: seat.bot for seat in host.table.seats if seat.bot}
        self._first_seats = host.table.first_seats
        random = CountedRandom(Random().getrandbits(53) if seed is None else seed)
        host.table.random = host.table.shoe._random = self._random = random
        self._stamp: tuple[int, int] | None = None  # The file's size and time, as we left it.
        self._lines = 0
        self._room = 0  # Bytes until the file is compacted, or −1 after a failed write.
        self._last_round = self._rows_saved = self._mistakes_saved = 0
        self._unsaved_log: list[tuple[str, str]] = []

    def hear(self, move: Move) -> None:
        self._unsaved_log += [(event.kind, event.text) for event, _ in move.moments]
        del self._unsaved_log[:-LOG_LINES]

    def has_moved_on(self) -> bool:
        """Whether the file has moves that this table has not seen."""
        return _stamp_of(self.path) not in (None, self._stamp) and self._room >= 0

    def save(self) -> None:
        with self._host.lock:
            if self.has_moved_on():
                return  # Another table has written to the file. The next move loads its game.
            try:
                if self._room > 0 and self.path.exists():
                    self._append()
                else:
                    self._rewrite()
                self.trouble = ""
            except OSError as error:
                if not self.trouble:
                    why = error.strerror or error
                    self.trouble = f"This game is not being saved to {self.path}: {why}"
                    warn(self.trouble)

    def load(self) -> None:
        """Load the game in the file. If that cannot be done, nothing changes."""
        stamp = _stamp_of(self.path)
        try:
            content = self.path.read_bytes() if stamp else b""
        except OSError as error:
            raise ValueError(f"Cannot read the saved game {self.path}: {error.strerror}.") from None
        if content.strip():
            try:
                self._restore(_merged(content))
            except DAMAGED as error:
                why = error if isinstance(error, _Newer) else "it is damaged, or is no saved game"
                raise ValueError(
                    f"{self.path} is left as it is, because {why}. To play, give `save` another "
                    'name, as in save="game 2.jsonl", or move that file away.'
                ) from None
        first_line = content.find(b"\n") + 1
        self._stamp, self._room = stamp, max(2 * first_line + _SPARE_BYTES - len(content), 0)
        if not content.endswith(b"\n"):
            self._room = 0

    # Writing

    def _append(self) -> None:
        assert self._stamp
        line = self._line(self._lines + 1, whole=False).encode()
        size, room = self._stamp[0] + len(line), self._room - len(line)
        self._room = -1  # So that a write which is cut short is followed by a rewrite.
        with self.path.open("ab") as file:
            file.write(line)
        self._note_saved(self._lines + 1, size, max(room, 0))

    def _rewrite(self) -> None:
        line = self._line(1, whole=True)
        self._room = -1
        write_whole(self.path, line)
        self._note_saved(1, len(line), len(line) + _SPARE_BYTES)

    def _note_saved(self, lines: int, size: int, room: int) -> None:
        self._last_round = next(reversed(self._replay.rounds), 0)
        self._rows_saved, self._mistakes_saved = self._host.table.history.added, len(self.mistakes)
        self._unsaved_log, self._lines = [], lines
        self._stamp, self._room = (size, self.path.stat().st_mtime_ns), room

    def _line(self, number: int, whole: bool) -> str:
        table = self._host.table
        log = [(e.kind, e.text) for e in table.log.last(LOG_LINES)] if whole else self._unsaved_log
        stored = {
            MARKER: VERSION,
            "line": number,
            "now": self._now(table),
            "rounds": _stored_rounds(self._replay.rounds_after(0 if whole else self._last_round)),
            "rows": table.history.latest(table.history.added - (0 if whole else self._rows_saved)),
            "log": log,
            "mistakes": self.mistakes[0 if whole else self._mistakes_saved :],
        }
        return json.dumps(stored, separators=(",", ":")) + "\n"

    def _now(self, table: Table) -> Stored:
        shoe, current = table.shoe, table.round
        on_the_felt = current and (
            self._replay.rounds.get(table.number) or PastRound.on(table, current)
        )
        return {
            "rules": stored_rules(table.rules),
            "first_cash": table.first_cash,
            "round": table.number,
            "hands": table.history.added,
            "seats": [
                [s.name, _sort_of(s.bot), s.cash, s.last_bet, s.last_net, s.out, s.tally]
                for s in table.seats
            ],
            "random": [self._random.first_seed, self._random.draws],
            "shoe": [_letters(shoe._loose), _letters(shoe._stacked), shoe.extra_decks],
            "unseen": shoe.unseen,
            "felt": _stored_rounds([on_the_felt] if on_the_felt else []),
            "notes": self.notes,
        }

    # Reading

    def _restore(self, stored: Stored) -> None:
        now, rounds = stored["now"], _read_rounds(stored["rounds"])
        rules, felt = Rules(**now["rules"]), _read_rounds(now["felt"])
        table = felt[0].play_again() if felt else Table(rules, cash=10**9)
        dealt_to = {seat.name: seat for seat in table.seats if felt}
        table.seats = tuple(self._seat(dealt_to, *facts) for facts in now["seats"])
        table.rules, table.number = rules, _whole(now["round"])
        table.first_seats, table.first_cash = self._first_seats, read_cash(now["first_cash"] / 100)
        seed, draws = now["random"]
        random = table.random = CountedRandom(seed, whole_number(draws, "draws", 0, _MOST_DRAWS))
        shoe, (loose, stacked, extra_decks) = new_shoe(rules.decks, random), now["shoe"]
        shoe._loose, shoe._stacked, shoe.extra_decks = _cards(loose), _cards(stacked), extra_decks
        shoe.unseen = {rank: _whole(now["unseen"][rank]) for rank in shoe.unseen}
        table.history, table.log = History(), Log()
        table.history.recall(stored["rows"], _whole(now["hands"]))
        for kind, text in stored["log"][-LOG_LINES:]:
            table.log.add(Notice, str(kind), str(text))
        table.carry_on_with(shoe)
        notes, mistakes = dict(now["notes"]), [dict(row) for row in stored["mistakes"]]

        self._host.replace_table(table)
        self._replay.rounds.clear()
        self._replay.keep(rounds)
        self._random, self.notes, self.mistakes = random, notes, mistakes
        self._note_saved(stored["line"], 0, 0)

    def _seat(self, dealt_to: dict[str, Seat], name: str, sort: str, *facts: Any) -> Seat:
        seat = dealt_to.get(name) or Seat(read_name(name), 0)
        cash, last_bet, last_net, out, tally = facts
        seat.cash, seat.last_bet, seat.last_net = _whole(cash), _whole(last_bet), int(last_net)
        seat.out, seat.tally = bool(out), WinsAndLosses(*map(_whole, tally))
        if sort == "own" and name not in self._bots:
            warn(f"{name} now plays basic strategy. To give it its own, put its Bot in `players`.")
        if sort != "person":
            seat.bot = self._bots.get(name) or basic().betting(10)
        return seat


class _Newer(ValueError):
    pass


def _merged(content: bytes) -> Stored:
    """All the lines as one."""
    *lines, unfinished = content.split(b"\n")
    merged: Stored = {name: [] for name in _GROWING} | {"line": 0}
    for line in filter(bytes.strip, lines or [unfinished]):  # A crash may truncate the last line.
        stored = json.loads(line)
        if stored[MARKER] > VERSION:
            raise _Newer("it was saved by a newer bj-widget")
        if stored["line"] > merged["line"] + 1:
            raise ValueError("a line is missing")
        if stored["line"] > merged["line"]:  # If two tables wrote one line, the first counts.
            merged |= {"line": stored["line"], "now": stored["now"]}
            for name in _GROWING:
                merged[name] += stored[name]
    return merged


def _stored_rounds(rounds: Sequence[PastRound]) -> list[list[object]]:
    """A round has null for its rules, if they are those of the round before it."""
    rules = [None, *(past.rules for past in rounds)]
    return [
        [
            past.number,
            None if past.rules is before else stored_rules(past.rules),
            past.seats,
            past.unseen.hex(),
            _letters(past.cards),
            past.moves,
        ]
        for past, before in zip(rounds, rules, strict=False)
    ]


def _read_rounds(stored: list[list[Any]]) -> list[PastRound]:
    rounds: list[PastRound] = []
    known: dict[str, Rules] = {}
    for number, options, seats, unseen, cards, moves in stored:
        if options is not None and str(options) not in known:
            known[str(options)] = Rules(**options)
        rules = rounds[-1].rules if options is None else known[str(options)]
        seats = [SeatInRound(*s[:4], WinsAndLosses(*s[4]), *s[5:]) for s in seats]  # type: ignore[call-arg]
        script = bytes.fromhex(unseen), tuple(_cards(cards)), tuple(map(Action, moves))
        rounds.append(PastRound(_whole(number), rules, tuple(seats), *script))
    return rounds


def _sort_of(bot: Strategy | None) -> str:
    if bot is None:
        return "person"
    is_usual = bot.choose is basic().choose and set(bot.bets.at_every_count) == {10_00}
    return "basic" if is_usual and not (bot.insure or bot.bets.function) else "own"


def _letters(cards: Sequence[Card]) -> str:
    return "".join([_LETTERS[card._text] for card in cards])


def _cards(letters: str) -> list[Card]:
    return [_CARDS[letter] for letter in letters]


def _whole(number: object) -> int:
    return number if type(number) is int and number >= 0 else whole_number(number, "A count", 0)


def _stamp_of(path: Path) -> tuple[int, int] | None:
    if not os.path.isfile(path):
        return None
    status = path.stat()
    return status.st_size, status.st_mtime_ns
