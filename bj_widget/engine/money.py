"""Money is whole cents inside the engine, so that no sum is ever a little off."""

import numbers
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

Amount: TypeAlias = int | float | str | Decimal | Fraction

MOST_CASH = 1_000_000_000_00

_WRITTEN = re.compile(r"([+-]?)\$? ?([+-]?)((?:\d+|[1-9]\d{0,2}(?:[, _]\d{3})+)?(?:\.\d*)?) ?\$?")


def to_cents(amount: object, what: str) -> int:
    """Read dollars as people give them: 10, 12.5, " 25 " or "$1,000"."""
    if type(amount) is int:
        return amount * 100
    exact = exact_number(amount, what) * 100
    cents = round(exact)
    # 100 * 1.1 is 110.00000000000001, which is nobody's mistake.
    noise = abs(exact) / 10**14 + Fraction(1, 10**9) if isinstance(amount, float) else 0
    if abs(exact - cents) > noise:
        raise ValueError(f"{what} of {amount!r} is finer than a cent. Use two decimals at most.")
    return cents


def exact_number(amount: object, what: str) -> Fraction:
    """The number as it was written: 0.1 is a tenth, and not the nearest binary fraction."""
    if isinstance(amount, str):
        return _read_text(amount, what)
    if isinstance(amount, bool) or not isinstance(amount, numbers.Real | Decimal):
        raise TypeError(f"{what} must be a number, such as 10 or 12.50, not {amount!r}.")
    try:
        return Fraction(str(amount))
    except ValueError:
        raise ValueError(f"{what} must be a finite number, not {amount!r}.") from None


def _read_text(typed: str, what: str) -> Fraction:
    text = unicodedata.normalize("NFKC", typed).strip().replace("−", "-")
    if not text:
        raise ValueError(f"{what} is empty. Give an amount, such as 10 or 12.50.")
    match = _WRITTEN.fullmatch(text)
    if match and re.fullmatch(r"[1-9]\d{0,2}\.000", match[3]):
        raise ValueError(
            f"{what} of {typed!r} is ambiguous: some write thousands with a point. "
            f"Write {match[3][:-4]} or {match[3].replace('.', '')}."
        )
    if match and match[3].strip("."):
        size = Fraction(re.sub("[, _]", "", match[3]))
        return -size if "-" in text else size
    if re.search(r"\d,\d", text) and not re.search(r"[^\d\s$.,+-]", text):
        raise ValueError(
            f"{what} of {typed!r} is ambiguous: a comma may mark cents or thousands. "
            "Write cents with a point, as in 12.50, and thousands as in 1,250."
        )
    raise ValueError(f"{what} must be a number, such as 10 or 12.50, not {typed!r}.")


def to_dollars(cents: int) -> Decimal:
    """Exact dollars, with decimals only when there are cents: 1000, 7.50."""
    return Decimal(f"{cents}e-2") if cents % 100 else Decimal(cents // 100)


def dollars(cents: int) -> str:
    """Money as the table writes it: $1,000, $7.50, −$5."""
    return f"{'−' if cents < 0 else ''}${to_dollars(abs(cents)):,}"


def signed_dollars(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{dollars(cents)}"
