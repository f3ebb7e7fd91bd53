"""Reading a chart's headings: its hands, its up cards, and the titles of its blocks."""

import re

from ....text.answers import tidy
from ..cells import Row

_VALUES = (
    {"a": 11, "1": 11, "11": 11} | dict.fromkeys("tjqk", 10) | {f"{n}": n for n in range(2, 11)}
)
_NAMES = "two three four five six seven eight nine ten ace".split()  # noqa: SIM905
_VALUES |= dict(zip(_NAMES, range(2, 12), strict=True)) | dict.fromkeys(
    ["jack", "queen", "king"], 10
)
_CARD = r"10|[2-9atjqk]"
_KINDS = {"hard": "hard", "soft": "soft", "pair": "pair", "split": "pair", "surrender": "surrender"}
_FILLER = r"\b(totals?|hands?|player'?s?|your|late|early|table|chart|dealer'?s?|up ?card|vs?)\b"
_MONTHS = "jan feb m.r apr ma[iy] jun jul aug sep o[ck]t nov de[cz]"
_DATE = re.compile(
    rf"\d+\W*({'|'.join(_MONTHS.split())})|({'|'.join(_MONTHS.split())})\w*\W*\d|\d+([./-]\d+){{2}}|^4\d{{4}}$"
)
_LONGEST_LABEL = 60
_SPANS = {"hard": (2, 21), "soft": (12, 21), "pair": (4, 22)}


def read_up(label: str) -> int | None:
    """An up card's column. Several names for one value, such as "10/J/Q/K", are one card."""
    text = re.sub(r"^(dealer|up|vs?)\W*|\.0$", "", tidy(label))
    values = {_VALUES.get(name) for name in re.split(r" ?[/,-] ?", text)}
    value = values.pop() if len(values) == 1 else None
    return value - 2 if value else None


def read_title(text: str) -> str | None:
    """The kind of block that a title such as "HARD TOTALS" or "Pair splitting" opens."""
    words = re.findall("[a-z]+", re.sub(_FILLER, " ", tidy(text)))
    kinds = {_KINDS.get(re.sub("(s|ting)$", "", word)) for word in words}
    return kinds.pop() if len(kinds) == 1 else None


def is_a_date(label: str) -> bool:
    return bool(_DATE.search(tidy(label[:_LONGEST_LABEL])))


def own_block(label: str, block: str | None) -> tuple[str, str | None]:
    """A label's hand and block. "Split 8" and "surrender 16" name a block of their own."""
    if named := re.match(r"(?i)(split|surrender)[ :_-]+(?=\w)", label):
        return label[named.end() :], _KINDS[named[1].casefold()]
    return label, block


def read_hands(label: str, block: str | None) -> list[Row] | None:
    """The rows that a label names, such as 16, H16, soft 18, A,7, 8-8, TT, 17+ or 13-16."""
    text = tidy(label).replace("≥", ">=").replace("≤", "<=")
    if len(text) > _LONGEST_LABEL:
        return None
    if text in ("blackjack", "bj"):
        return [Row("soft", 21)]
    kind = block if block in _SPANS else None
    if named := re.match(r"(hard|soft|pairs? of|pairs?|[hsp](?= ?[\dat]))[ :_-]*", text):
        kind, text = {"h": "hard", "s": "soft", "p": "pair"}[named[1][0]], text[named.end() :]
    elif named := re.search(r" ?(hard|soft)$", text):
        kind, text = named[1], text[: named.start()]
    if one := _one_hand(text, kind):
        return [one] if not named or one.kind == kind else None

    for pattern, side, strict in [
        (r"(.+?) ?(?:\+|(?:or|and|&) (?:more|up|over|above|higher))|>= ?(.+)", 1, 0),
        (r"(.+?) ?(?:-|(?:or|and|&) (?:less|under|below|lower|fewer))|<= ?(.+)", -1, 0),
        (r"> ?(.+)|over (.+)", 1, 1),
        (r"< ?(.+)|under (.+)", -1, 1),
    ]:
        if (found := re.fullmatch(pattern, text)) and (
            end := _one_hand(found[1] or found[2], kind)
        ):
            low, high = _SPANS[end.kind]
            total = end.total + side * strict
            return _between(end.kind, *((total, high) if side > 0 else (low, total)))
    for gap in re.finditer(r" ?(?:-|to|\.\.|/) ?| ", text):
        first, last = (_one_hand(part, kind) for part in (text[: gap.start()], text[gap.end() :]))
        # "10-6" is two cards, and "5 8" may be.
        if first and last and first.kind == last.kind and first.total < last.total:
            if gap[0].strip() not in ("", "/"):
                return _between(first.kind, first.total, last.total)
            if first.kind != "hard":
                return [first, last]
    return None


def _between(kind: str, low: int, high: int) -> list[Row]:
    return [Row(kind, total) for total in range(low, high + 1) if kind != "pair" or total % 2 == 0]


def _one_hand(text: str, kind: str | None) -> Row | None:
    text = text.removesuffix(".0")
    if cards := re.fullmatch(rf"({_CARD}|ace) ?[,/+&-]? ?({_CARD}|ace)", text):
        low, high = sorted(_VALUES[card] for card in cards.groups())
        if low == high:
            return Row("pair", 2 * low)
        if high == 11:
            return Row("soft", low + 11)
    if (plural := re.sub("'?s$|(?<=x)es$", "", text)) != text and plural in _VALUES:
        return Row("pair", 2 * _VALUES[plural])
    if kind == "pair":  # A number here is the card. A total, such as 16, could be taken for one.
        return Row("pair", 2 * _VALUES[text]) if text in _VALUES else None
    low, high = _SPANS[kind or "hard"]
    if not re.fullmatch("[0-9]{1,2}", text) or not low <= int(text) <= high:
        return None
    return Row(kind or "hard", int(text))
