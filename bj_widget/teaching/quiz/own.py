"""A teacher's own questions."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import islice

from ...core.cards import Card, Cards
from ...core.hands import Hand
from ...core.rules import Rules
from ...text.answers import Number, as_typed, read_choice, read_number, tidy
from ...text.inputs import read_text
from ...text.quoting import quoted
from ...text.slips import checks_keywords
from ...text.words import listed, present
from .problem import Facts, Mark, Problem, choose, hand_of, written

LONGEST_QUESTION, MOST_CHOICES = 2_000, 9
_NUMBER = "Give a number, such as 16, 0.25, 1/4 or $7.50."


class Question:
    """A question of your own, for a `Quiz`: `Question("How many tens are in a deck?", 16)`.

    answer     a number; a word; or one of the `choices`
    why        the working, shown once it has been answered
    tolerance  how far off a number may be
    choices    up to nine answers to pick from
    hand, up   cards to show: the player's, and the dealer's

    A quiz's `question` is one of these too, and has a `kind`, `text`, `hand`, `up` and `choices`.
    """

    @checks_keywords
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
            "choices": [as_typed(each) for each in islice(choices or (), MOST_CHOICES + 1)],
            "hand": written(Hand(() if hand is None else hand)),
            "dealer": written(Hand(() if up is None else up)),
        }
        self._problem = ask_own(
            {name: fact for name, fact in facts.items() if fact or name in ("text", "answer")}
        )

    @property
    def kind(self) -> str:
        """Such as "totals", or "own" for a teacher's."""
        return str(self._problem.facts["kind"])

    @property
    def text(self) -> str:
        """What is asked."""
        return self._problem.text

    @property
    def choices(self) -> tuple[str, ...]:
        """The answers to pick from, if it has any."""
        return self._problem.choices

    @property
    def hand(self) -> Hand | None:
        """The player's cards, if it has any."""
        return self._problem.hand

    @property
    def dealer(self) -> Hand | None:
        """The dealer's face-up cards, if it has any."""
        return self._problem.dealer

    @property
    def up(self) -> Card | None:
        """The dealer's first card, if it has one."""
        return self.dealer.cards[0] if self.dealer else None

    def __repr__(self) -> str:
        lines = [self.text, f"Dealer: {self.dealer}" if self.dealer else ""]
        lines.append(f"Cards: {self.hand}" if self.hand else "")
        lines.append(f"Choose {listed(self.choices, 'or')}." if self.choices else "")
        return "\n".join(present(*lines))


def question_of(problem: Problem) -> Question:
    question = Question.__new__(Question)
    question._problem = problem
    return question


def problem_of(question: Question) -> Problem:
    return question._problem


def ask_own(facts: Facts, rules: Rules | None = None) -> Problem:
    text = read_text(facts["text"], "A question", LONGEST_QUESTION)
    why = read_text(facts.get("why", ""), "why", LONGEST_QUESTION)
    answer, choices = as_typed(facts["answer"]), tuple(map(as_typed, facts.get("choices", ())))
    if not (text.strip() and answer):
        raise ValueError("A question needs its text and its answer.")
    tolerance = read_number(facts.get("tolerance", "0"), _NUMBER).value
    if tolerance < 0:
        raise ValueError("A tolerance cannot be below 0.")
    if choices:
        if not 2 <= len(set(map(tidy, choices))) == len(choices) <= MOST_CHOICES:
            raise ValueError(f"Give 2 to {MOST_CHOICES} choices, all different.")
        answer = read_choice(answer, choices, {})
        mark = choose(choices, answer.__eq__, lambda _: "")
    elif re.fullmatch(r"[-+$\d.,/% ]*\d[$% ]*", tidy(answer)):
        mark = partial(_mark_number, read_number(answer, _NUMBER), tolerance)
    else:
        mark = partial(_mark_word, answer)
    return Problem(
        facts=facts,
        text=text,
        choices=choices,
        hand=hand_of(facts["hand"]) if "hand" in facts else None,
        dealer=hand_of(facts["dealer"]) if "dealer" in facts else None,
        mark=mark,
        answer=lambda: answer,
        working=lambda: why,
    )


def _mark_number(answer: Number, tolerance: Fraction, typed: str) -> Mark:
    said = read_number(typed, _NUMBER)
    # "41" might mean 41%, and "41%" might mean 41.
    forms = {said.form, answer.form}
    if forms == {"percent", "plain"} and (said if said.form == "plain" else answer).value > 1:
        sign = "with" if answer.form == "percent" else "without"
        raise ValueError(f"Give this answer {sign} a % sign.")
    off = said.value - answer.value
    noise = abs(answer.value) / 10**12  # A teacher's 1 / 3 is a float, and a learner's 1/3 is not.
    return Mark(
        abs(off) <= tolerance + noise, lambda: f"That is too {'high' if off > 0 else 'low'}."
    )


def _mark_word(answer: str, typed: str) -> Mark:
    if not tidy(typed):
        raise ValueError("Type a word.")
    return Mark(tidy(typed) == tidy(answer))
