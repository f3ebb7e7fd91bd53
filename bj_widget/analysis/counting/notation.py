"""Reading one index play, as people write it.

    play   is a cell, a move and an index, in any order, with any remarks in brackets or at the end
    cell   is a hand, "v" and an up card; insurance needs none
    index  is a whole number, and words such as "at" or "or lower" that say which side is meant

The cell is taken out first. Each word that is left must then be a part, or a filler such as "TC".
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...core.moves import INSURE, SPLIT, Action
from ...text.answers import tidy
from ...text.quoting import quoted
from ..charts.cells import ROWS, Row
from ..charts.codes import read_code
from ..charts.files.labels import read_hands, read_up
from ..exact.hands import ACE
from .play import HIGHEST_INDEX, NO_ROW, UNLESS_SURRENDER, Play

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


class Written(NamedTuple):
    play: Play
    otherwise: Action | None  # The move that it names for the other side of its index.
    counts_named: set[str]  # "running count" or "true count", if it says.


def read_play(line: str) -> Written:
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
    """In "insurance - 3", the dash may be a minus or may only part the words. So may "-3-"."""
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


def _play_from(parts: dict[str, list[str]], row: Row | None, up: int) -> Written:
    if len(parts["number"]) != 1 or not (row or parts["insure"]):
        raise ValueError(f"cannot be read: it needs one hand, up card and index. {_EXAMPLES}")
    index, below = _index_from(parts)
    named = {kind for kind in ("running count", "true count") if parts[kind]}
    if row is None:
        if below or parts["move"]:
            raise ValueError("cannot be read: insurance is taken at an index, not below it.")
        return Written(Play(NO_ROW, ACE, INSURE, index), None, named)
    moves, others = (
        [move for word in parts[kind] for move in read_code(word) or ()]
        for kind in ("move", "other move")
    )
    if len(moves) != 1 or parts["insure"] or (moves[0] is SPLIT and row.kind != "pair"):
        raise ValueError(f"cannot be read: it needs one move that this hand can make. {_EXAMPLES}")
    if len(others) != len(parts["otherwise"]) or len(others) > 1:
        raise ValueError('cannot be read: "otherwise" needs one move straight after it.')
    play = Play(ROWS.index(row), up, moves[0], index, below)
    return Written(play, others[0] if others else None, named)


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
