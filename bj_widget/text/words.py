"""Just enough English grammar to say "You have 13" and "Ann has 13"."""

from collections.abc import Sequence

_THIRD_PERSON = {"are": "is", "have": "has", "push": "pushes", "reach": "reaches"}


def does(name: str, verb: str, *, opening: bool = True) -> str:
    """A name with its verb. `opening` is false in mid-sentence, where "You" is "you"."""
    if name.casefold() == "you":
        return f"{'You' if opening else 'you'} {verb}"
    return f"{name} {_THIRD_PERSON.get(verb, verb + 's')}"


def whom(name: str) -> str:
    return "you" if name.casefold() == "you" else name


def whose(name: str) -> str:
    return "Your" if name.casefold() == "you" else f"{name}'s"


def listed(items: Sequence[object], joiner: str = "and") -> str:
    """Join items as a sentence would: 9, 10 or 11."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def present(*parts: str) -> list[str]:
    """The parts that are not empty."""
    return [part for part in parts if part]


def signed(number: float, decimals: int = 0) -> str:
    """+3, −1.5 or 0."""
    return f"{number:+.{decimals}f}".replace("-", "−") if round(number, decimals) else "0"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: 1 deck, 6 decks."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
