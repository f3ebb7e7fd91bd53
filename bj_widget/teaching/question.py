"""A question, and how an answer to it is marked."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

from ..core.cards import SUITS, Card, Cards
from ..core.hands import EMPTY, Hand, plus
from ..core.rules import Rules
from ..game.shoe import new_shoe
from ..text.answers import Number, as_typed, as_words, read_choice, read_number, tidy
from ..text.inputs import read_text
from ..text.notices import warn
from ..text.words import listed, present, quoted

# What a question is about, in plain JSON. The same facts always make the same question.
Facts: TypeAlias = dict[str, Any]

LONGEST_QUESTION, MOST_CHOICES = 2_000, 9
_SHOWN = ("kind", "id", "text", "hand", "dealer", "choices", "hint")
OTHER_NAMES = {
    "s": "Stand",
    "stay": "Stand",
    "p": "Split",
    "r": "Surrender",
    "double down": "Double",
    "tie": "Push",
    "draw": "Push",
    "won": "Win",
    "loss": "Lose",
    "lost": "Lose",
    "true": "Yes",
    "false": "No",
}


class Mark(NamedTuple):
    right: bool
    # Worded only when it is shown, since a gradebook marks thousands.
    why_not: Callable[[], str] = str


class Question:
    """A question of your own, for a `Quiz`: `Question("How many tens are in a deck?", 16)`.

    answer     a number; a word; or one of the `choices`
    why        the working, shown once it has been answered
    tolerance  how far off a number may be; with none, a long one may be rounded to three figures
    choices    up to nine answers to pick from
    hand, up   cards to show: the player's, and the dealer's
    hint       shown on request, and after a wrong try
    id         what its answers are saved under, so that its text can be reworded; by default,
               the text and the cards, or the name of the function that returns it

    A quiz's `question` is one of these too, and has a `kind`, `text`, `hint`, `choices`, `hand`,
    `dealer` and `up`.
    """

    kind: str
    text: str
    hint: str
    choices: tuple[str, ...]
    hand: Hand | None
    dealer: Hand | None
    _facts: Facts
    _asks: str  # The text, without the rule.
    _rule: str
    _form: str
    _marking: Callable[[str], Mark]
    _answer: Callable[[], str]
    _working: Callable[[], str]

    def __init__(
        self,
        text: str,
        answer: object,
        *,
        why: str = "",
        tolerance: object = 0,
        choices: Iterable[object] | None = None,
        hand: Cards | None = None,
        up: Cards | None = None,
        hint: str = "",
        id: str = "",
    ) -> None:
        if isinstance(choices, str):
            raise TypeError(
                f'Give the choices as a list, such as ["Hit", "Stand"], not {quoted(choices)}.'
            )
        if isinstance(answer, bool) and choices is None:
            choices = ["Yes", "No"]
        facts = {
            "kind": "own",
            "text": text,
            "answer": as_typed(answer),
            "why": why,
            "tolerance": as_typed(tolerance),
            "choices": [
                as_typed(each)
                for each in islice(() if choices is None else choices, MOST_CHOICES + 1)
            ],
            "hand": written(Hand(() if hand is None else hand)),
            "dealer": written(Hand(() if up is None else up)),
            "hint": hint,
            "id": id,
        }
        given = {name: fact for name, fact in facts.items() if fact or name in ("text", "answer")}
        vars(self).update(vars(ask_own(given)))
        if not self.choices and (doubt := doubt_about(as_typed(answer), as_typed(tolerance))):
            warn(doubt)

    @classmethod
    def _of(
        cls,
        *,
        facts: Facts,
        text: str,
        mark: Callable[[str], Mark],  # It raises ValueError if the answer cannot be read.
        answer: Callable[[], str],
        working: Callable[[], str],
        rule: str = "",  # Any house rule that the answer depends on.
        hint: str = "",
        choices: tuple[str, ...] = (),
        form: str = "words",  # What is to be typed. Or "odds", "number", "percent" or "money".
    ) -> "Question":
        """Every kind of question is made here. It shows whatever cards its facts have."""
        made = cls.__new__(cls)
        made.kind, made.text = facts["kind"], " ".join(present(text, rule))
        made.hand = _cards(facts, "cards" if "cards" in facts else "hand")
        made.dealer, made.hint, made.choices = _cards(facts, "dealer"), hint, choices
        made._facts, made._asks, made._rule, made._form = facts, text, rule, form
        made._marking, made._answer, made._working = mark, answer, working
        return made

    def _mark(self, typed: str) -> Mark:
        """If there are choices, the marking is given the one that was meant."""
        said = read_choice(typed, self.choices, OTHER_NAMES) if self.choices else typed
        return self._marking(said)

    @property
    def up(self) -> Card | None:
        """The dealer's first card, if it has one."""
        return self.dealer.cards[0] if self.dealer else None

    def __repr__(self) -> str:
        lines = [self.text, f"Dealer: {self.dealer}" if self.dealer else ""]
        lines.append(f"Cards: {self.hand}" if self.hand else "")
        lines.append(f"Choose {listed(self.choices, 'or')}." if self.choices else "")
        return "\n".join(present(*lines))


def _cards(facts: Facts, name: str) -> Hand | None:
    return hand_of(facts[name]) if name in facts else None


def has_its_key(facts: Facts) -> bool:
    """Whether the answer is known: always for a built-in kind, but not for a sealed "own" one."""
    return facts["kind"] != "own" or "answer" in facts


def without_its_key(facts: Facts) -> Facts:
    """Only what a student may see."""
    if "answer" not in facts:
        return facts
    shown = {name: facts[name] for name in _SHOWN if name in facts}
    return shown if "choices" in facts else shown | {"form": form_of(facts["answer"])}


def ask_own(facts: Facts, rules: Rules | None = None) -> Question:
    text = read_text(facts["text"], "A question", LONGEST_QUESTION)
    why = read_text(facts.get("why", ""), "why", LONGEST_QUESTION)
    answer = as_typed(facts.get("answer", ""))
    choices = tuple(map(as_typed, facts.get("choices", ())))
    form = read_text(facts.get("form", "words"), "A form", 20)
    if not text.strip() or (has_its_key(facts) and not answer):
        raise ValueError("A question needs its text and its answer.")
    if choices:
        if not 2 <= len(set(map(tidy, choices))) == len(choices) <= MOST_CHOICES:
            raise ValueError(f"Give 2 to {MOST_CHOICES} choices, all different.")
        answer = answer and read_choice(answer, choices, OTHER_NAMES)
        mark = exactly(answer)
    elif answer:
        mark, answer = read_key(answer, as_typed(facts.get("tolerance", "0")))
    else:
        mark = partial(mark_without_a_key, form)
    read_text(facts.get("id", ""), "A question's id", LONGEST_QUESTION)
    return Question._of(
        facts=facts,
        text=text,
        hint=read_text(facts.get("hint", ""), "A hint", LONGEST_QUESTION),
        choices=choices,
        form=form,
        mark=mark,
        answer=lambda: answer,
        working=lambda: why,
    )


def written(cards: Iterable[Card]) -> str:
    """Cards in plain letters, which no editor or mail program can spoil: "As 10h"."""
    return " ".join(card.rank + "shdc"[SUITS.index(card.suit)] for card in cards)


@lru_cache(maxsize=20_000)
def hand_of(cards: str) -> Hand:
    return Hand(cards)


def kind_first(typed: str) -> str:
    """Tidied, with "17 soft" written as "soft 17"."""
    return re.sub(r"^(\d+),? ?\(?(soft|hard)\)?$", r"\2 \1", tidy(typed))


def dealt_until(
    random: Random, rules: Rules, sizes: Sequence[int], wanted: Callable[..., object]
) -> list[Hand]:
    """Hands of these sizes from a fresh shoe, dealt again until they are as wanted."""
    for _ in range(100_000):
        shoe = new_shoe(rules.decks, random)
        hands = [reduce(plus, (shoe.draw() for _ in range(size)), EMPTY) for size in sizes]
        if wanted(*hands):
            return hands
    raise RuntimeError("No such cards could be dealt.")


def exactly(answer: str, why_not: Callable[[], str] = str) -> Callable[[str], Mark]:
    """The marking for a question with one right choice."""
    return lambda chosen: Mark(chosen == answer, why_not)


# Marking an answer against a teacher's key, which may be a number, odds or words.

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
    """For a sealed question: raise an error if the answer cannot be read, and mark nothing."""
    if form in ("words", "odds"):
        _mark_words("1:1" if form == "odds" else "", typed)
    else:
        read_number(typed, _NUMBER)
    return Mark(False)


def as_read(typed: str, question: Question) -> str:
    """The answer as it was parsed, to echo in a sealed quiz, which shows no mark."""
    form, choices = question._form, question.choices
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
