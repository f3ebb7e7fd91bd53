"""Reading index plays as people write them, and finding their mistakes."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

from ..core.cards import INFINITE, RANKS
from ..core.counting import Count
from ..core.moves import DECLINE, HIT, INSURE, PLAYS, SPLIT, STAND, SURRENDER, Action, legal_plays
from ..core.rules import Rules
from ..text.answers import tidy
from ..text.files import is_a_data_frame, text_in
from ..text.inputs import read_text
from ..text.reports import without_emphasis
from ..text.words import counted, listed, present, quoted, signed
from .cells import OPENINGS, ROWS, Row, offer_of, offers, read_code, row_of
from .chart import Chart
from .chart_layouts import read_hands, read_up
from .hand_arrays import ACE, CARDS
from .odds import DOING, odds
from .plays import HIGHEST_INDEX, NO_ROW, UNLESS_SURRENDER, Play, first_decision, move_at

# Reading one index play, as people write it.
#
#   play   is a cell, a move and an index, in any order, with any remarks in brackets or at the end
#   cell   is a hand, "v" and an up card; insurance needs none
#   index  is a whole number, and words such as "at" or "or lower" that say which side is meant
#
# The cell is taken out first. Each word that is left must then be a part, or a filler such as "TC".

_EXAMPLES = 'Write "16 v 10: stand at 0", "12 v 4: hit below 0" or "insure at +3".'
_UPWARDS = ("more", "higher", "greater", "above", "over", "up", "better")
_DOWNWARDS = ("less", "lower", "below", "under", "fewer", "worse")
# What each phrase is. The longest that fits is taken, so "or below" is not read as "below".
_PHRASES = {
    "at": ("at", "@"),
    "or more": (
        *(">=", "=>", "from", "at least", "at or above", "greater than or equal to"),
        *(f"{joiner} {word}" for joiner in ("or", "and") for word in _UPWARDS),
    ),
    "or lower": (
        *("<=", "=<", "at most", "at or below", "less than or equal to"),
        *(f"{joiner} {word}" for joiner in ("or", "and") for word in _DOWNWARDS),
    ),
    "below": ("<", "below", "under", "less than", "lower than"),
    "above": (">", "above", "over", "more than", "greater than", "higher than"),
    "insure": ("insure", "insurance"),
    "otherwise": ("otherwise", "else"),
    "running count": ("running count", "rc"),
    "true count": ("true count", "tc", "true"),
    "filler": (
        *("count", "index", "if", "when", "is", "of", "on", "with", "a", "an", "the"),
        *("then", "take", "buy", "down", UNLESS_SURRENDER, "if you can't surrender"),
        *("->", "=", ":", ",", ";", ".", "|", "→", "⇒"),
    ),
}
_KIND_OF = {phrase: kind for kind, phrases in _PHRASES.items() for phrase in phrases}
_ANY_PHRASE = "|".join(
    re.escape(phrase) + (r"(?![a-z])" if phrase[-1].isalpha() else "")
    for phrase in sorted(_KIND_OF, key=len, reverse=True)
)
_WORD = re.compile(rf"{_ANY_PHRASE}|(?:[+-] ?)?\d+(?:\.\d+)?|[a-z]+|\S")
_VERSUS = re.compile(
    r"(?:versus|against|vs?\.?) *(?:the )?(?:dealer'?s? )?"
    r"(?P<up>(?:10|11|[2-9])(?:\.0\b)?|ace|ten|[atjqk])\b"
)
_ARTICLE = re.compile(r"(against|versus) an? (?=\d|[Aa]ce|[Tt]en)")  # But "v A 4" is an ace.
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?:;|//| --?|\.) [a-z](?:(?! --? )[^;()\[])*")


class WrittenPlay(NamedTuple):
    play: Play
    otherwise: Action | None  # The move that it names for the other side of its index.
    counts_named: set[str]  # "running count" or "true count", if it says.


def read_play(line: str) -> WrittenPlay:
    """Raises ValueError, with a reason that is worded to follow the line."""
    text = tidy(_ARTICLE.sub(r"\1 ", line).replace("≥", ">=").replace("≤", "<="))
    text = _ASIDE.sub(_kept_if_part_of_the_play, re.sub(r"(?<![a-z])(vs?)\.", r"\1 ", text))
    problems = []
    for rest, row, up in _without_its_cell(text):
        try:
            return _play_from(_parts_of(rest), row, up)
        except ValueError as problem:
            problems.append(problem)
    raise problems[0]


def _kept_if_part_of_the_play(aside: re.Match[str]) -> str:
    """Brackets may hold a part of the play, as in "(or lower)", or a remark, as in "(rare)"."""
    inside = f" {aside[0].strip('()[];/. ').removeprefix('- ').removeprefix('-- ')} "
    has_the_cell = _VERSUS.search(inside) and not _VERSUS.search(aside.string[: aside.start()])
    is_a_part = has_the_cell or all(map(_kind_of, _WORD.findall(inside)))
    return f",{inside}," if is_a_part else " "


def _without_its_cell(text: str) -> Iterator[tuple[str, Row | None, int]]:
    """Each way to take the cell out, the longest hand first: "S 18 v 2" may be soft or a stand."""
    if not (versus := _VERSUS.search(text)):
        yield text, None, ACE
        return
    before, after = text[: versus.start()].rstrip(" ,"), text[versus.end() :]
    up, found = read_up(versus["up"]) or 0, False
    for start in re.finditer(r"(?<![^ :,;|])[a-z0-9]", before):
        rows = read_hands(before[start.start() :], None) or []
        if len(rows) == 1 and rows[0] in ROWS:
            found = True
            yield f"{before[: start.start()]} $ {after}", rows[0], up
    if "insur" in text and up == ACE:
        yield re.sub(r"\bany( hand)?$", "", before) + f" {after}", None, ACE
    elif not found:
        raise ValueError("does not name one hand, such as 16, A-8 or 10-10.")


def _kind_of(word: str) -> str | None:
    if word in _KIND_OF:
        return _KIND_OF[word]
    if word[-1].isdecimal():
        return "number"
    if word.isalpha():
        return "move" if read_code(word) else None
    return {"+": "or more", "-": "dash", "$": "cell"}.get(word)


def _parts_of(text: str) -> dict[str, list[str]]:
    """The words of each kind."""
    parts: dict[str, list[str]] = defaultdict(list)
    last = None
    for found in _WORD.finditer(text):
        word, kind = found[0], _kind_of(found[0])
        if kind is None:
            raise ValueError(
                f"cannot be read, because of {quoted(word)}. {_EXAMPLES} "
                "Put a remark in brackets, or after a #."
            )
        if kind == "number":
            _check_its_sign(found, last)
            if word.isdecimal() and text[found.end() :].lstrip(" ,.|").startswith("$") and not last:
                raise ValueError(
                    "starts with a number that may be its index, or its place in a list."
                )
        if kind == "move" and last == "otherwise":
            kind = "other move"
        parts[kind].append(word)
        last = "at" if word in ("tc", "true count", "count", "of", "is", "=") else kind
    return parts


def _check_its_sign(number: re.Match[str], last: str | None) -> None:
    """In "insurance - 3", the dash may be a minus or only a separator. So may "-3-"."""
    before, digits = number.string[: number.start()], number[0].lstrip("+- ")
    is_led_up_to = last in ("at", "or more", "or lower", "below", "above")
    is_detached = number[0].startswith("- ") or before[-1:].isalpha()
    if number[0].startswith("-") and is_detached and not is_led_up_to and float(digits):
        raise ValueError(
            "has a dash that may be a minus or a separator. "
            f'Write "at +{digits}" or "at -{digits}".'
        )
    if number.string[number.end() :].startswith("-"):
        raise ValueError('has a dash that may be a separator. Write "or lower" if that is meant.')


def _play_from(parts: dict[str, list[str]], row: Row | None, up: int) -> WrittenPlay:
    if len(parts["number"]) != 1 or not (row or parts["insure"]):
        raise ValueError(f"cannot be read: it needs one hand, up card and index. {_EXAMPLES}")
    index, below = _index_from(parts)
    named = {kind for kind in ("running count", "true count") if parts[kind]}
    if row is None:
        if below or parts["move"]:
            raise ValueError("cannot be read: insurance is taken at an index, not below it.")
        return WrittenPlay(Play(NO_ROW, ACE, INSURE, index), None, named)
    moves, others = (
        [move for word in parts[kind] for move in read_code(word) or ()]
        for kind in ("move", "other move")
    )
    if len(moves) != 1 or parts["insure"] or (moves[0] is SPLIT and row.kind != "pair"):
        raise ValueError(f"cannot be read: it needs one move that this hand can make. {_EXAMPLES}")
    if len(others) != len(parts["otherwise"]) or len(others) > 1:
        raise ValueError('cannot be read: "otherwise" needs one move straight after it.')
    play = Play(ROWS.index(row), up, moves[0], index, below)
    return WrittenPlay(play, others[0] if others else None, named)


def _index_from(parts: dict[str, list[str]]) -> tuple[int, bool]:
    """The index, and whether the move is for the counts below it."""
    number = float(parts["number"][0].replace(" ", ""))
    sides = [side for side in ("or more", "or lower", "below", "above") if parts[side]]
    if len(sides) > 1 or sides == ["above"]:
        raise ValueError(
            'does not say clearly where the play starts. Write "at" for that count or more, '
            'and "below" for anything less.'
        )
    if not number.is_integer() or abs(number) > HIGHEST_INDEX:
        raise ValueError(f"cannot be read: an index is a whole number within {HIGHEST_INDEX} of 0.")
    if sides == ["or lower"]:  # Counts are rounded down, so −3.5 is one of "−4 or lower".
        return int(number) + 1, True
    return int(number), sides == ["below"]


# Reading a list of index plays: its lines, or its table.

MOST_LINES, LONGEST_LINE = 1_000, 300
_MOST_PROBLEMS_LISTED = 50
_FILE_NAME = re.compile(r"[^\r\n#]*\.(txt|md|csv|tsv|xlsx?)", re.IGNORECASE)
_NUMBER_OR_BULLET = re.compile(r"^[ \t>]*(?:\(?\d+[.)](?!\d)|[-*+•·▪‣◦–—] |[•·▪‣◦①-⑳])")
_RULED_LINE = re.compile(r"[ \t|:=,;-]*")
_MAY_BE_A_PLAY = re.compile(r"(?i)count:|insur|\d.*\b(vs?|versus|against)\b|\d\D+\d.*\d|\dv")
_COLUMNS = {
    "remark": r"#|no|number|rank|order|priority|notes?|remarks?|comments?|gain|value|basic.*",
    "cell": r".* (vs?\.?|versus) .*",
    "hand": r"(your|player'?s?) ?(hand|total|cards)?|hand|total",
    "up": r"(dealer'?s? ?)?(up ?card|up|card|shows)|dealer'?s?|vs?",
    "index": r".*\b(index|tc|count)\b.*",
}
_SIDE_IN_A_HEADING = re.compile(
    r"[<>]=?|[≤≥]|\b(?:at or |or )?(?:above|below|over|under|more|less|higher|lower)\b"
    r"|\b(?:otherwise|else|running count|rc)\b"
)


def read_list(source: object, chart: Chart, given: Count | str | None) -> tuple[list[Play], Count]:
    """The plays, and the count that is given or that a line such as "count: zen" names."""
    lines = [] if source is None else list(_plays_in(_lines_of(source)))
    if source is not None and not lines:
        raise ValueError('The list has no plays in it. Write one as "16 v 10: stand at 0".')
    counts = set() if given is None else {Count(given)}
    written, problems = {}, {}  # By line number.
    for number, line in lines:
        try:
            if line.casefold().startswith("count:"):
                counts.add(Count(line.partition(":")[2]))
            else:
                written[number] = read_play(line)
        except ValueError as problem:
            joint = ": " if str(problem)[0].isupper() else " "
            problems[number] = f"{quoted(line)}{joint}{problem}"
    if len(counts) > 1:
        raise ValueError(f"Two counts are given: {listed(sorted(map(str, counts)))}.")
    count = next(iter(counts), Count())
    _report(problems | _mistakes_in(written, chart, count))
    return list(dict.fromkeys(each.play for each in written.values())), count


def _report(problems: Mapping[int, str]) -> None:
    """Report every bad line at once."""
    lines = [f"Line {number}: {problem}" for number, problem in sorted(problems.items())]
    if len(lines) > 1:
        lines.insert(0, f"{counted(len(lines), 'line')} cannot be used.")
    if lines:
        raise ValueError("\n".join(lines[: _MOST_PROBLEMS_LISTED + 1]))


def _lines_of(source: object) -> list[str]:
    if isinstance(source, str) and len(source) < LONGEST_LINE and _FILE_NAME.fullmatch(source):
        source = Path(source)
    if isinstance(source, str | bytes | os.PathLike) or is_a_data_frame(source):
        source = text_in(source, "A list of plays", 100 * MOST_LINES).splitlines()
    if not isinstance(source, Iterable):
        raise TypeError(f"Give the plays as a list, as text or as a path, not {quoted(source)}.")
    lines = [read_text(line, "A play", LONGEST_LINE) for line in islice(source, MOST_LINES + 1)]
    if len(lines) > MOST_LINES:
        raise ValueError(f"A list can have {MOST_LINES:,} lines at most.")
    return [without_emphasis(line).strip("\ufeff\r\n ") for line in lines]


def _plays_in(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line that should be a play, with a table's row put in the same form as any other."""
    table: _Table | None = None
    heading = next((place for place, line in enumerate(lines) if _Table.opened_by(line)), 0)
    for number, line in enumerate(lines, 1):
        if number <= heading and not _MAY_BE_A_PLAY.search(line):
            continue  # A title above a table.
        if opened := _Table.opened_by(line):
            table = opened
        elif not _RULED_LINE.fullmatch(line):
            row = table.play_in(line) if table else None
            if text := _without_remark(_NUMBER_OR_BULLET.sub("", line) if row is None else row):
                yield number, text


def _without_remark(line: str) -> str:
    """A # starts a remark, unless it only numbers a play, as in "#2 16 v 10: stand at 0"."""
    if numbered := re.match(r"#\d+[.:)]?\s([^#]*)", line):
        with suppress(ValueError):
            read_play(numbered[1])
            return numbered[1].strip()
    return line.partition("#")[0].strip()


class _Table(NamedTuple):
    separator: str
    headings: list[str]

    @classmethod
    def opened_by(cls, line: str) -> "_Table | None":
        """The table that this line is the heading of, if it names an index and has no number."""
        for separator in "|\t;,":
            headings = [tidy(cell) for cell in _cells(line, separator)]
            names_an_index = "index" in map(_kind_of_heading, headings)
            if len(headings) > 1 and names_an_index and not re.search(r"\d", line):
                return cls(separator, headings)
        return None

    def play_in(self, line: str) -> str | None:
        """None if the line is not one of its rows."""
        cells = _cells(line, self.separator)
        if len(cells) != len(self.headings):
            return None
        hand, up, rest = "", "", []
        for heading, cell in zip(self.headings, cells, strict=True):
            kind = _kind_of_heading(heading)
            if kind == "remark" or _RULED_LINE.fullmatch(cell) or tidy(cell) in ("-", "n/a"):
                continue
            if kind == "up":
                up = f"v {cell}"
            elif kind in ("hand", "cell") and not hand:
                hand = cell
            else:  # A heading such as "Hit below" says what its cells mean.
                rest.append(" ".join([*_SIDE_IN_A_HEADING.findall(heading), cell]))
        if up and not hand and rest:
            hand = rest.pop(0)
        return ", ".join(present(" ".join(present(hand, up)), *rest))


def _cells(line: str, separator: str) -> list[str]:
    inside = line.removeprefix("|").removesuffix("|").replace("\r", " ").replace("\n", " ")
    return [
        cell.strip().lstrip("'") for cell in next(csv.reader([inside], delimiter=separator), [])
    ]


def _kind_of_heading(heading: str) -> str | None:
    return next((kind for kind, names in _COLUMNS.items() if re.fullmatch(names, heading)), None)


# Finding the mistakes in a list of plays, once each line has been read.

# A move whose worth changes by less than this, for each point of Hi-Lo, has no trend.
_FLAT = 0.001


def _mistakes_in(written: Mapping[int, WrittenPlay], chart: Chart, count: Count) -> dict[int, str]:
    """By line number."""
    found, rules, level = {}, chart.rules, count.level_name
    line_of = {each.play: number for number, each in reversed(list(written.items()))}
    for one, other in combinations(sorted(line_of, key=line_of.__getitem__), 2):
        if one.cell == other.cell and _clash(one, other):
            found[line_of[other]] = f'"{one}" clashes with "{other}". Keep one of them.'
    for line, (play, otherwise, counts_named) in written.items():
        for named in counts_named - {level}:
            found[line] = f'"{play}" is given for a {named}, but an index of {count} is a {level}.'
        if play.row not in offers(rules):
            continue
        alone = sum(play.cell == other.cell for other in line_of) == 1
        charted = PLAYS[chart._moves[play.row, play.up, offers(rules)[play.row][0]]]
        is_plain = play.move in (HIT, STAND)
        if is_plain and charted is play.move and alone and not play.implies_the_other:
            advice = "Write the move that differs from the chart, and when to make it."
            found[line] = f'"{play}" is what the chart does already. {advice}'
        if otherwise and otherwise is not (other_move := _other_move(play, chart)):
            found[line] = (
                f'"{play}" goes back to the chart on the other side of its index, which is to '
                f"{other_move} and not to {otherwise}. Change the chart, or add a play."
            )
    return found


def _clash(one: Play, other: Play) -> bool:
    opposed = {one.move, other.move} == {HIT, STAND}
    counts = (*one.counts_either_side, *other.counts_either_side)
    overlap = any(one.applies(count) and other.applies(count) for count in counts)
    return one.move is other.move or (opposed and overlap)


def _other_move(play: Play, chart: Chart) -> Action:
    """The move on the other side of the play's index, where there is no surrender."""
    row, up, offer = first_decision(play, chart.rules)
    cell = row, up, offer & ~offer_of([SURRENDER])
    return move_at(chart._moves, [play], cell, play.counts_either_side[1])


def warning_about(play: Play, chart: Chart, count: Count) -> str:
    """If the play's move is made on the side of its index where the move gets worse."""
    rules = chart.rules
    if rules.decks == INFINITE or (play.move is not INSURE and play.row not in offers(rules)):
        return ""
    other = DECLINE if play.move is INSURE else _other_move(play, chart)
    gain = gain_per_count(play, other, rules, count)
    if abs(gain) < _FLAT or (gain < 0) == play.below:
        return ""
    way = f"gets {'worse' if gain < 0 else 'better'} as this count rises"
    if play.move is INSURE:
        return f'"{play.line}" points the wrong way: insurance {way}. Check the signs of the tags.'
    if play.below:
        meant, turned = f"{signed(play.index)} or more", replace(play, below=False)
    else:
        meant = f"{signed(play.index)} or lower"
        turned = replace(play, index=play.index + 1, below=True)
    taken = "anything less than" if play.below else "a count that is at least"
    return (
        f'"{play.line}" points the wrong way. It is taken to mean {taken} {signed(play.index)}, '
        f'but {DOING[play.move]} {way}. If you mean {meant}, write "{turned.line}".'
    )


# Which way a move's worth goes as a count rises, from the odds of one hand in two shoes.

_DECKS = 8
_TILT = 4  # The most cards of one rank that are taken from, or added to, the 24 in each shoe.
_HI_LO_POINTS = 13  # The true counts that this puts between the two shoes.


@lru_cache(maxsize=2000)
def gain_per_count(play: Play, other: Action, rules: Rules, count: Count) -> float:
    """How much the play's move gains on the `other`, in bets, for a point of a count like Hi-Lo.

    It is 0 if the two cannot be compared.
    """
    hands = [hand for hand in OPENINGS if play.move is INSURE or row_of(hand, rules) == play.row]
    if not hands:
        return 0
    hand, up = hands[len(hands) // 2], CARDS[play.up]
    legal = legal_plays(rules, hand, 1, up=up)
    if play.move is not INSURE and not {play.move, other} <= set(legal):
        return 0
    tags = {rank: float(tag) for rank, tag in count._by_rank.items()}
    mean = sum(tags.values()) / len(tags)
    largest = max(abs(tag - mean) for tag in tags.values())
    leads = []
    for way in (-1, 1):
        gone = {rank: _DECKS + round(way * _TILT * (tags[rank] - mean) / largest) for rank in RANKS}
        figures = odds(hand, up, rules.changed(decks=_DECKS), seen=gone)
        is_insurance = play.move is INSURE
        leads.append(
            (figures.insurance or 0) if is_insurance else figures.ev[play.move] - figures.ev[other]
        )
    return (leads[1] - leads[0]) / _HI_LO_POINTS
