"""A teacher's own questions."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from ...core.cards import Card, Cards
from ...core.hands import Hand
from ...core.rules import Rules
from ...text.answers import as_typed, read_choice, tidy
from ...text.inputs import read_text
from ...text.quoting import quoted
from ...text.slips import checks_keywords
from ...text.warn import warn
from ...text.words import listed, present
from .keys import doubt_about, form_of, mark_without_a_key, read_key
from .problem import OTHER_NAMES, Facts, Problem, choose, hand_of, written

LONGEST_QUESTION, MOST_CHOICES = 2_000, 9
_SHOWN = ("kind", "id", "text", "hand", "dealer", "choices", "hint")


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
        self._problem = ask_own(
            {name: fact for name, fact in facts.items() if fact or name in ("text", "answer")}
        )
        if not self.choices and (doubt := doubt_about(as_typed(answer), as_typed(tolerance))):
            warn(doubt)

    @property
    def kind(self) -> str:
        """Such as "totals", or "own" for a teacher's."""
        return str(self._problem.facts["kind"])

    @property
    def text(self) -> str:
        """What is asked, with any house rule that the answer turns on."""
        return " ".join(present(self._problem.text, self._problem.rule))

    @property
    def hint(self) -> str:
        """Its hint, or nothing."""
        return self._problem.hint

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


def has_its_key(facts: Facts) -> bool:
    """One of our own kinds always has, since its answer is worked out from its cards."""
    return facts["kind"] != "own" or "answer" in facts


def without_its_key(facts: Facts) -> Facts:
    """Only what a student may see."""
    if "answer" not in facts:
        return facts
    shown = {name: facts[name] for name in _SHOWN if name in facts}
    return shown if "choices" in facts else shown | {"form": form_of(facts["answer"])}


def ask_own(facts: Facts, rules: Rules | None = None) -> Problem:
    text = read_text(facts["text"], "A question", LONGEST_QUESTION)
    why = read_text(facts.get("why", ""), "why", LONGEST_QUESTION)
    answer, choices = (
        as_typed(facts.get("answer", "")),
        tuple(map(as_typed, facts.get("choices", ()))),
    )
    form = read_text(facts.get("form", "words"), "A form", 20)
    if not text.strip() or (has_its_key(facts) and not answer):
        raise ValueError("A question needs its text and its answer.")
    if choices:
        if not 2 <= len(set(map(tidy, choices))) == len(choices) <= MOST_CHOICES:
            raise ValueError(f"Give 2 to {MOST_CHOICES} choices, all different.")
        answer = answer and read_choice(answer, choices, OTHER_NAMES)
        mark = choose(choices, answer.__eq__, lambda _: "")
    elif answer:
        mark, answer = read_key(answer, as_typed(facts.get("tolerance", "0")))
    else:
        mark = partial(mark_without_a_key, form)
    read_text(facts.get("id", ""), "A question's id", LONGEST_QUESTION)
    return Problem(
        facts=facts,
        text=text,
        hint=read_text(facts.get("hint", ""), "A hint", LONGEST_QUESTION),
        choices=choices,
        form=form,
        hand=hand_of(facts["hand"]) if "hand" in facts else None,
        dealer=hand_of(facts["dealer"]) if "dealer" in facts else None,
        mark=mark,
        answer=lambda: answer,
        working=lambda: why,
    )
