"""What a learner is told about a try."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.cards import RANKS
from ...core.hands import Hand
from ...core.pictures import picture
from ...text.markup import literal, with_code
from ...text.report import Section, report_html, report_text

_MOST_CARDS_DRAWN = 10


class Findings(NamedTuple):
    passed: bool
    headline: str
    details: Sequence[Section] = ()
    case: Mapping[str, object] | None = None  # The arguments that it failed on, by name.
    code: str = ""  # The learner's own line, where it went wrong.
    is_blank: bool = False


class Verdict:
    """The result of `exercise.check`. Show it or print it. `passed` is True or False."""

    def __init__(self, findings: Findings) -> None:
        self.passed, self._findings = findings.passed, findings

    def __bool__(self) -> bool:
        return self.passed

    def _mark(self) -> str:
        if self._findings.is_blank:
            return "Not tried yet."
        return "✓ Passed." if self.passed else "✗ Not yet."

    def __repr__(self) -> str:
        _, headline, details, _, code, _ = self._findings
        lines = [f"{self._mark()} {headline}", *([f"    {code}"] if code else [])]
        return "\n".join([*lines, report_text(details)] if details else lines)

    def _repr_html_(self) -> str:
        _, headline, details, case, code, is_blank = self._findings
        cards = "".join(_drawn(name, value) for name, value in (case or {}).items())
        colour = "#8a8a8a" if is_blank else "#2e9e5b" if self.passed else "#d6455a"
        return (
            f'<div role="status" style="border-left:4px solid {colour};padding-left:12px">'
            f"<p><b>{self._mark()}</b> {with_code(headline)}</p>"
            f"{f'<pre>{literal(code)}</pre>' if code else ''}{cards}{report_html(details)}</div>"
        )


def cards_in(argument: object) -> Hand | None:
    """The argument as cards, if it is a card or a short list of them."""
    ranks = [argument] if isinstance(argument, str) else argument
    if not isinstance(ranks, list | tuple) or not 0 < len(ranks) <= _MOST_CARDS_DRAWN:
        return None
    return Hand(ranks) if all(isinstance(r, str) and r in RANKS for r in ranks) else None


def _drawn(name: str, argument: object) -> str:
    if (hand := cards_in(argument)) is None:
        return ""
    look = "display:inline-block;max-width:100%;overflow-x:auto;margin:0 12px 0 0"
    return f'<figure style="{look}">{picture(hand.cards)}<figcaption>{name}</figcaption></figure>'
