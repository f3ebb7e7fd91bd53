"""Money is whole cents inside the engine, so that no sum is ever a little off."""

import math
import numbers
import re
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from .inputs import LONGEST_NUMBER, plain_characters, read_text, unwrapped
from .words import quoted

Amount: TypeAlias = int | float | str | Decimal | Fraction

MOST_CASH = 1_000_000_000_00
LARGEST_AMOUNT = 10**50  # Statistics take an amount's fourth power, which must fit in a float.
_MOST_DIGITS = 400  # More than any float has, on either side of the point.

_THOUSANDS = r"[1-9]\d{0,2}(?:[, _]\d{3})+(?:\.\d*)?"
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?P<dollar>\$?) ?(?P<inner_sign>[+-]?)"
    rf"(?P<digits>\d+(?:[.,]\d*)?|[.,]\d+|{_THOUSANDS}) ?(?P<unit>%|percent|\$|dollars?)?"
)
_POINTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class WrittenNumber(NamedTuple):
    sign: str
    digits: str  # As they were grouped.
    form: Literal["plain", "percent", "money"]


def split_number(text: str) -> WrittenNumber | None:
    """The parts of -5, $1,250, 7,50 or 41%. What a comma may mean is for the caller to say."""
    match = _NUMBER.fullmatch(text)
    if not match or (match["sign"] and match["inner_sign"]):
        return None
    sign, digits = match["sign"] + match["inner_sign"], match["digits"]
    if match["unit"] in ("%", "percent"):
        return WrittenNumber(sign, digits, "percent")
    return WrittenNumber(sign, digits, "money" if match["dollar"] or match["unit"] else "plain")


def to_cents(amount: object, what: str) -> int:
    """Read dollars as people give them: 10, 12.5, " 25 " or "$1,000"."""
    if type(amount) is int and abs(amount) <= LARGEST_AMOUNT:
        return amount * 100
    exact = exact_dollars(amount, what) * 100
    if abs(exact) > 100 * LARGEST_AMOUNT:
        raise ValueError(f"{what} can be {LARGEST_AMOUNT:.0e} at most, not {quoted(amount)}.")
    cents = round(exact)
    # Allow for a float's rounding error: 100 * 1.1 is 110.00000000000001.
    noise = abs(exact) / 10**14 + Fraction(1, 10**9) if isinstance(amount, float) else 0
    if abs(exact - cents) > noise:
        raise ValueError(
            f"{what} of {quoted(amount)} is finer than a cent. "
            "Use two decimals at most, and write thousands as in 1,250."
        )
    return cents


def exact_dollars(amount: object, what: str) -> Fraction:
    """Like `exact_number`, but "2.500" is refused: as money, it may mean 2,500."""
    number = exact_number(amount, what)
    if isinstance(amount, str) and (number * 100).denominator == 1:
        digits = _digits(amount, what)[1]
        if _POINTED_THOUSANDS.fullmatch(digits):
            raise ValueError(
                f"{what} of {quoted(amount)} is ambiguous: some write thousands with a point. "
                f"Write {digits[:-1].removesuffix('.00')} or {digits.replace('.', '')}."
            )
    return number


def exact_number(amount: object, what: str) -> Fraction:
    """The number as it was written: 0.1 is a tenth, and not the nearest binary fraction."""
    amount = unwrapped(amount)
    if isinstance(amount, str):
        sign, digits = _digits(amount, what)
        return Fraction(sign + re.sub("[, _]", "", digits))
    if isinstance(amount, bool) or not isinstance(amount, numbers.Real | Decimal):
        raise TypeError(f"{what} must be a number, such as 10 or 12.50, not {quoted(amount)}.")
    if _length(amount) > _MOST_DIGITS:
        raise ValueError(f"{what} can have {_MOST_DIGITS} digits at most, not {quoted(amount)}.")
    try:
        return Fraction(str(float(amount) if isinstance(amount, float) else amount))
    except ValueError:
        raise ValueError(f"{what} must be a finite number, not {quoted(amount)}.") from None


def exact_share(value: object, what: str) -> Fraction:
    """Read 0.4 or "40%"."""
    if isinstance(value, str) and value.strip().endswith("%"):
        return exact_number(value.strip()[:-1], what) / 100
    return exact_number(value, what)


def _length(number: object) -> float:
    """About how many digits it would take to write out."""
    if isinstance(number, Decimal):
        return max(abs(number.adjusted()), len(str(number)))
    if isinstance(number, int | Fraction):
        return math.log10(max(abs(number.numerator), number.denominator))
    return 0


def _digits(typed: str, what: str) -> tuple[str, str]:
    """A number's sign, and its digits as they were grouped."""
    read_text(typed, what, LONGEST_NUMBER)
    text = plain_characters(typed).strip().replace("−", "-")
    if not text:
        raise ValueError(f"{what} is empty. Give an amount, such as 10 or 12.50.")
    number = split_number(text)
    is_clear = number and ("," not in number.digits or re.fullmatch(_THOUSANDS, number.digits))
    if number and is_clear and number.form != "percent":
        return number.sign, number.digits
    if re.search(r"\d,\d", text) and not re.search(r"[^\d\s$.,+-]", text):
        raise ValueError(
            f"{what} of {quoted(typed)} is ambiguous: a comma may mark cents or thousands. "
            "Write cents with a point, as in 12.50, and thousands as in 1,250."
        )
    raise ValueError(f"{what} must be a number, such as 10 or 12.50, not {quoted(typed)}.")


def to_dollars(cents: int) -> Decimal:
    """Exact dollars, with decimals only when there are cents: 1000, 7.50."""
    return Decimal(f"{cents}e-2") if cents % 100 else Decimal(cents // 100)


def dollars(cents: int) -> str:
    """Money as the table writes it: $1,000, $7.50, −$5."""
    return f"{'−' if cents < 0 else ''}${to_dollars(abs(cents)):,}"


def signed_dollars(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{dollars(cents)}"
