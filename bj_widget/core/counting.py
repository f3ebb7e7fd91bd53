"""Counting the cards that anyone at the table has seen."""

import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from operator import mul

from ..text.answers import tidy
from ..text.inputs import check_ordered, choice, read_text
from ..text.money import exact_number
from ..text.words import quoted, signed
from .cards import RANKS
from .rules import Rules, real_decks

HIGHEST_COUNT = 52  # Bets and results treat a level that is further from 0 as this far.
LARGEST_TAG = 20
_DECK = 52
_RANKS = RANKS[:10]  # A, and 2 to 10.
NAMED_COUNTS = {
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
    "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
}
_DECKS_TO = ", decks to "


class Count:
    """What each card adds to a running count: `Count("zen")`, or ten tags for A, 2 to 10.

    The names are "hi-lo", "ko", "hi-opt-1", "hi-opt-2", "omega-2", "zen" and "halves". Wherever a
    count is taken, its name will do.

    A real player judges the unseen decks by eye. With `decks_to=0.5` they are rounded to the
    nearest half deck before the running count is divided by them.

    A count is *unbalanced* if a deck's tags do not add up to 0. KO's add up to 4. Such a count is
    never divided, so its indices and the steps of its ramp are running counts. It starts at that
    sum times (1 − decks), which is −20 for KO with six decks.
    """

    def __init__(
        self, tags: "str | Count | Iterable[object]" = "hi-lo", *, decks_to: float | None = None
    ) -> None:
        step: object = None
        if isinstance(tags, Count):
            step, tags = tags.decks_to, tags.tags
        elif isinstance(tags, str) and _DECKS_TO in tags:
            tags, _, step = tags.partition(_DECKS_TO)
        exact = [int(tag) if tag.denominator == 1 else tag for tag in _read_tags(tags)]
        if not any(exact):
            raise ValueError("A count needs some tag that is not 0.")
        self._by_rank = dict(zip(RANKS, [*exact, *exact[-1:] * 3], strict=True))
        self._judged_to = _read_step(step if decks_to is None else decks_to)  # In cards.
        # What a whole deck adds up to. Any shoe's running count ends on this.
        self._imbalance = 4 * sum(self._by_rank.values())
        if self.decks_to and not self.balanced:
            raise ValueError("An unbalanced count is never divided, so it takes no decks_to.")

    @property
    def balanced(self) -> bool:
        """Whether a whole deck adds up to 0. Only then is there a true count."""
        return not self._imbalance

    @property
    def decks_to(self) -> float | None:
        """The step that the unseen decks are rounded to, or None if they are known exactly."""
        return None if self._judged_to == 1 else self._judged_to / _DECK

    @property
    def tags(self) -> tuple[float, ...]:
        """For A, 2, 3 and so on to 10."""
        return tuple(tag if isinstance(tag, int) else float(tag) for tag in map(self.tag, _RANKS))

    def tag(self, rank: str) -> int | Fraction:
        """Exactly what one rank adds, such as "K"."""
        return self._by_rank[rank]

    def start(self, decks: float) -> int | Fraction:
        """The running count of a fresh shoe."""
        return self._imbalance * (1 - real_decks(decks))

    def running(self, unseen: Mapping[str, int]) -> int | Fraction:
        """The running count, given a turn's `unseen`."""
        tags = map(self._by_rank.__getitem__, unseen)
        return self._imbalance - sum(map(mul, tags, unseen.values()))

    def level(self, unseen: Mapping[str, int]) -> float:
        """What indices and ramps go by: the true count, or an unbalanced count's running count."""
        return float(self.running(unseen) * _DECK / self._divisor(sum(unseen.values())))

    @property
    def level_name(self) -> str:
        """Which of those it is, in words."""
        return "true count" if self.balanced else "running count"

    def betting_correlation(self, rules: Rules | str = "classic") -> float:
        """How closely the tags follow the effects of removal, over a deck: 1 would be perfect."""
        from statistics import correlation

        from .. import effects_of_removal  # It needs NumPy, so the package loads it on first use.

        effects = effects_of_removal(rules)
        by_rank = [effects.get(rank, effects["10"]) for rank in RANKS]
        return correlation([float(self.tag(rank)) for rank in RANKS], by_rank)

    def _divisor(self, unseen_cards: int) -> int:
        """The unseen cards as they are judged, with halves rounded up. One deck divides by 1."""
        if self._imbalance:
            return _DECK
        steps = (2 * unseen_cards + self._judged_to) // (2 * self._judged_to)
        return max(steps, 1) * self._judged_to

    def _shown(self, level: float) -> str:
        return shown_count(level) if self.balanced else exact_count(level)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Count) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(self._by_rank.values()))

    def __str__(self) -> str:
        names = (name for name, tags in NAMED_COUNTS.items() if tags == self.tags)
        name = next(names, " ".join(map(str, self.tags)))
        return f"{name}{_DECKS_TO}{self.decks_to:g}" if self.decks_to else name

    def __repr__(self) -> str:
        return f"Count({str(self)!r})"


def _read_step(decks_to: object) -> int:
    """In cards."""
    if decks_to is None:
        return 1
    quarters = 4 * exact_number(decks_to, "decks_to")
    if quarters not in range(1, 9):
        raise ValueError(
            f"decks_to is a number of quarter decks, up to 2: give 0.25, 0.5 or 1, "
            f"not {quoted(decks_to)}."
        )
    return 13 * int(quarters)


def _read_tags(given: object) -> tuple[Fraction, ...]:
    if isinstance(given, str):
        text = tidy(re.sub(r"(?<!\.)½(?!\d)", ".5", read_text(given, "A count", 200)))
        if re.match("[a-z]", text):
            name = re.sub(r"\bii$", "2", re.sub(r"\bi$", "1", text))
            given = NAMED_COUNTS[choice(name, "count", NAMED_COUNTS)]
        else:
            given = re.split(r"[,; ]+", text)
    if isinstance(given, Mapping):
        by_rank = {str(rank).upper(): tag for rank, tag in islice(given.items(), 11)}
        if by_rank.keys() != set(_RANKS):
            raise ValueError(f"A count's tags are for A and 2 to 10, not {quoted(list(by_rank))}.")
        given = [by_rank[rank] for rank in _RANKS]
    if not isinstance(given, Iterable):
        raise TypeError(f'A count is a name, such as "hi-lo", or ten tags, not {quoted(given)}.')
    check_ordered(given, "the tags")
    tags = tuple(exact_number(tag, "A tag") for tag in islice(given, 11))
    if len(tags) != len(_RANKS):
        raise ValueError(f"A count has ten tags, for A, 2, 3 and so on to 10, not {quoted(given)}.")
    if any(abs(tag) > LARGEST_TAG or (100 * tag).denominator != 1 for tag in tags):
        raise ValueError(
            f"A tag must be from −{LARGEST_TAG} to {LARGEST_TAG}, with two decimals at most."
        )
    return tags


HI_LO = Count()


def rounded_down(count: float) -> int:
    return max(-HIGHEST_COUNT, min(math.floor(count), HIGHEST_COUNT))


def shown_count(count: float) -> str:
    """A true count to a tenth. It never rounds up to a whole number, which could be an index."""
    return signed(min(count, math.floor(count) + 0.9), 1)


def exact_count(running: float | Fraction) -> str:
    """A running count, with any halves or hundredths that it has."""
    decimals = f"{float(running % 1):g}".partition(".")[2]
    return signed(float(running), len(decimals))
