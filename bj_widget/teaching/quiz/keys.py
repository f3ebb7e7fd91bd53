"""Marking an answer against a teacher's key, which may be a number, odds or words."""

import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from ...text.answers import Number, as_words, read_choice, read_number
from ...text.quoting import quoted
from .problem import OTHER_NAMES, Mark, kind_first

_NUMBER = "Give a number, such as 16, 0.25, 1/4 or $7.50."
_ODDS = r"\d+:\d+"
_FEWEST_FIGURES = 3
_OTHER_WORDS = {name: meant.casefold() for name, meant in OTHER_NAMES.items()}
_OTHER_WORDS |= {"h": "hit", "d": "double", "y": "yes", "n": "no"}


def read_key(key: str, tolerance: str) -> tuple[Callable[[str], Mark], str]:
    """Returns the marking, and the key as it is shown."""
    number = _number_in(key)
    if number is None:
        return partial(_mark_words, _words(key)), key
    leeway = leeway_of(number, tolerance)
    if _is_long(number) and not leeway and number.form != "fraction":
        scale, sign = (100, "%") if number.form == "percent" else (1, "")
        value = number.value * scale
        key = f"{float(value):.{_decimals(value, _FEWEST_FIGURES)}f}{sign}"
    return partial(_mark_number, number, leeway), key


def form_of(key: str) -> str:
    """What sort of answer is wanted, which is all that a sealed question tells of its key."""
    if number := _number_in(key):
        return "percent" if number.form == "percent" else "number"
    return "odds" if re.fullmatch(_ODDS, _words(key)) else "words"


def mark_without_a_key(form: str, typed: str) -> Mark:
    """It only refuses what cannot be read."""
    if form in ("words", "odds"):
        _mark_words("1:1" if form == "odds" else "", typed)
    else:
        read_number(typed, _NUMBER)
    return Mark(False)


def as_read(typed: str, form: str, choices: Sequence[str]) -> str:
    """An answer as it will be marked, to show to someone who is told nothing else."""
    if choices:
        return f"“{read_choice(typed, choices, OTHER_NAMES)}”"
    if form in ("words", "odds") or not re.search(r"\d", typed):
        return f"“{_words(typed)}”"
    value, written = read_number(typed, _NUMBER)
    if form == "percent" and written == "plain" and abs(value) > 1:
        value /= 100
    is_a_percentage = "percent" in (form, written)
    size = f"{float(abs(value) * (100 if is_a_percentage else 1)):.10g}"
    unit = "{}%" if is_a_percentage else "${}" if "money" in (form, written) else "{}"
    return "−" * (value < 0) + unit.format(size)


def leeway_of(key: Number, tolerance: str) -> Fraction:
    """For a key of 46%, a tolerance of 1 is one point, and so is one of 0.01."""
    value, form = read_number(tolerance, _NUMBER)
    if value < 0:
        raise ValueError("A tolerance cannot be below 0.")
    is_a_share = value < min(Fraction(1, 10), abs(key.value) / 2)
    return value / 100 if key.form == "percent" and form != "percent" and not is_a_share else value


def doubt_about(key: str, tolerance: str) -> str:
    """A warning, if the tolerance could be meant in two ways."""
    number, (value, form) = _number_in(key), read_number(tolerance, _NUMBER)
    if not (number and number.form == "percent" and form != "percent" and 0 < value < 1):
        return ""
    points = f"{float(100 * leeway_of(number, tolerance)):g}"
    return (
        f"For the answer {key}, a tolerance of {tolerance} is taken as {points} percentage points. "
        f'Write tolerance="{points}%" to be sure of it.'
    )


def _number_in(key: str) -> Number | None:
    if re.search(r"\d ?[-–] ?\d", key):  # "9-11" is words, and not −2.
        return None
    try:
        return read_number(key, _NUMBER)
    except ValueError:
        if re.fullmatch(r"[-+$\d.,/% ]*\d[$% ]*", key):  # Such as the ambiguous "$1.250".
            raise
        return None


def _mark_number(key: Number, leeway: Fraction, typed: str) -> Mark:
    said, form = read_number(typed, _NUMBER)
    other_reading = None
    if form == "percent" and key.form == "plain":
        if key.value > 1:
            raise ValueError("Give this answer without a % sign.")
        other_reading = said * 100
    elif form == "plain" and key.form == "percent" and abs(said) > 1:
        said /= 100  # No chance is over 1, so it is a percentage.
    elif form == "plain" and (key.form == "percent" or 0 < abs(key.value) < 1):
        other_reading = said / 100
    right = _is_near(said, key, leeway)
    if not right and other_reading is not None and _is_near(other_reading, key, leeway):
        raise ValueError(
            f"{quoted(typed)} could mean two things. Give a percentage with its % sign, such as "
            "25%, or a decimal without one, such as 0.25."
        )
    return Mark(right, lambda: f"That is too {'high' if said > key.value else 'low'}.")


def _is_near(said: Fraction, key: Number, leeway: Fraction) -> bool:
    off = abs(said - key.value)
    noise = abs(key.value) / 10**12  # A teacher's 1 / 3 is a float, and a learner's 1/3 is not.
    if leeway or not _is_long(key):
        return off <= leeway + noise
    steps = (Fraction(1, 10 ** _decimals(key.value, n)) for n in range(_FEWEST_FIGURES, 13))
    return off <= noise or any(said % step == 0 and off <= step / 2 + noise for step in steps)


def _is_long(key: Number) -> bool:
    """Whether it has more than two decimals, and more than three figures."""
    decimals = max(_decimals(key.value, _FEWEST_FIGURES), 2) if key.value else 0
    return round(key.value, decimals) != key.value


def _decimals(value: Fraction, figures: int) -> int:
    return max(figures - 1 - math.floor(math.log10(abs(value))), 0)


def _words(text: str) -> str:
    words = as_words(kind_first(text))
    return _OTHER_WORDS.get(words, words)


def _mark_words(key: str, typed: str) -> Mark:
    said = _words(typed)
    if not said:
        raise ValueError("Type a word.")
    if re.fullmatch(_ODDS, key) and not re.fullmatch(_ODDS, said):
        raise ValueError(f"{quoted(typed)} cannot be read. Give two numbers, as in 7 to 4.")
    return Mark(said == key)
