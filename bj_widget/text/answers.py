"""Reading a typed answer. One that cannot be read raises ValueError, saying what would do."""

import ast
import numbers
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from operator import add, mul, sub, truediv
from typing import Literal, NamedTuple

from .inputs import plain_characters, read_text
from .money import LARGEST_AMOUNT, exact_number, split_number
from .words import listed, quoted

LONGEST_ANSWER = 200

_SIGNS = dict.fromkeys(["win", "won", "gain", "plus"], "+")
_SIGNS |= dict.fromkeys(["lose", "lost", "loss", "minus"], "-")
_SCIENTIFIC = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d\d?)?"  # A longer exponent would be slow to work out.
_OPERATORS = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv}


class Number(NamedTuple):
    value: Fraction
    form: Literal["plain", "fraction", "percent", "money"]


def as_typed(answer: object) -> str:
    """An answer from Python, as it would have been typed."""
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, numbers.Real | Decimal):
        exact = exact_number(answer, "An answer")
        decimal = Decimal(exact.numerator) / exact.denominator
        answer = str(exact) if isinstance(answer, Fraction) else f"{decimal:f}"
    return read_text(answer, "An answer", LONGEST_ANSWER).strip()


@lru_cache(maxsize=1000)  # A progress file has the same few words on every line.
def tidy(typed: str) -> str:
    """Without the differences that mean nothing: case, spacing, kinds of dash, a last full stop."""
    text = plain_characters(typed).casefold()
    text = re.sub("[−–—]", "-", text).replace("\u2044", "/")
    return " ".join(text.split()).rstrip(".!")


def read_number(typed: str, advice: str) -> Number:
    """Read 15, −1, $7.50, lose 5, 20/49, 20 of 49, 41%, 0.408, 0,408, 4.83e-2 or 2*4/52."""
    text = tidy(typed)
    if ratio := re.fullmatch(r"([+-]?\d+) ?(?:/|out of|of|in) ?(\d*[1-9]\d*)", text):
        return Number(Fraction(int(ratio[1]), int(ratio[2])), "fraction")
    word = re.match(f"(?:i |you )?({'|'.join(_SIGNS)}) ", text)
    if number := split_number(_SIGNS[word[1]] + text[word.end() :] if word else text):
        size = _size(number.digits, number.form == "money", number.form == "percent")
        value = -size if number.sign == "-" else size
        return Number(value / 100 if number.form == "percent" else value, number.form)
    if (result := _worked_out(text)) is None:
        raise ValueError(f"{quoted(typed)} cannot be read. {advice}")
    return Number(result, "plain" if re.fullmatch(f"[+-]?{_SCIENTIFIC}", text) else "fraction")


def _worked_out(text: str) -> Fraction | None:
    """Arithmetic with + − × ÷ and brackets. Python parses it, but runs none of it."""
    text = re.sub("[x×·]", "*", text).replace("÷", "/")

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return Fraction(_OPERATORS[type(operator)](value(left), value(right)))
            case ast.UnaryOp(sign, ast.Constant() | ast.BinOp() as number):
                return -value(number) if isinstance(sign, ast.USub) else value(number)
        if not re.fullmatch(_SCIENTIFIC, digits := text[node.col_offset : node.end_col_offset]):
            raise ValueError(digits)
        return Fraction(digits)

    if not re.fullmatch(r"[0-9.e+*/() -]+", text) or re.search(r"[\d.)] ?\(", text):
        return None
    try:
        result = value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None
    return result if abs(result) <= LARGEST_AMOUNT else None


def _size(digits: str, money: bool, percent: bool) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) and not percent:
        # Elsewhere, $1,250 is thousands and 1.250 is not.
        if ("." in digits) == money:
            whole, decimal = re.sub("[.,]", "", digits), digits.replace(",", ".").rstrip("0")
            raise ValueError(f"{digits} is ambiguous. Write {whole} or {decimal.rstrip('.')}.")
        return Fraction(digits.replace(",", ""))
    if re.fullmatch(r"\d*,\d*", digits):
        return Fraction(digits.replace(",", "."))
    return Fraction(re.sub("[, _]", "", digits))


@lru_cache(maxsize=1000)
def as_words(typed: str) -> str:
    """Tidied, and with odds such as "3 to 2" and "3:2" written alike."""
    return re.sub(r"^(\d+) ?(?::|to|-to-) ?(\d+)$", r"\1:\2", tidy(typed))


def read_choice(typed: str, choices: Sequence[str], other_names: Mapping[str, str]) -> str:
    """Read a choice's whole text, another name for it, or enough of its start."""
    text = tidy(typed)
    by_case = {each.casefold(): each for each in choices}
    names = {name: by_case.get(meant.casefold()) for name, meant in other_names.items()}
    names |= {as_words(each): each for each in choices} | {tidy(each): each for each in choices}
    if meant := names.get(text) or names.get(as_words(typed)):
        return meant
    # The start of a number would be another number.
    begun = [each for each in choices if text.isalpha() and tidy(each).startswith(text)]
    if len(begun) != 1:
        raise ValueError(
            f"{quoted(typed)} is not one of the choices. Give {listed(choices, 'or')}."
        )
    return begun[0]
