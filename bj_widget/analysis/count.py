"""A way to count cards."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice

import numpy as np

from ..core.cards import VALUES
from ..core.counting import HI_LO, System
from ..core.rules import Rules
from ..text.answers import tidy
from ..text.inputs import check_ordered, choice, read_text
from ..text.money import exact_number
from ..text.words import quoted
from .hand_arrays import CARDS, COPIES_IN_A_DECK
from .removal import ACE_FIRST, effects_of_removal

LARGEST_TAG = 20
_RANKS = [CARDS[value].rank for value in ACE_FIRST]
NAMED_COUNTS = {
    "hi-lo": tuple(HI_LO.tags[rank] for rank in _RANKS),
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
            tags, step = tags._exact, tags.decks_to
        elif isinstance(tags, str) and _DECKS_TO in tags:
            tags, _, step = tags.partition(_DECKS_TO)
        self._exact: tuple[Fraction, ...] = _read_tags(tags)
        if not any(self._exact):
            raise ValueError("A count needs some tag that is not 0.")
        plain = (int(tag) if tag.denominator == 1 else tag for tag in self._exact)
        by_value = dict(zip(ACE_FIRST, plain, strict=True))
        by_rank = {rank: by_value[value - 2] for rank, value in VALUES.items()}
        self._system = System(by_rank, _read_step(step if decks_to is None else decks_to))
        if self.decks_to and not self.balanced:
            raise ValueError("An unbalanced count is never divided, so it takes no decks_to.")

    @property
    def balanced(self) -> bool:
        """Whether a whole deck adds up to 0. Only then is there a true count."""
        return not self._system.imbalance

    @property
    def decks_to(self) -> float | None:
        """The step that the unseen decks are rounded to, or None if they are known exactly."""
        return None if self._system.judged_to == 1 else self._system.judged_to / 52

    @property
    def tags(self) -> tuple[float, ...]:
        """For A, 2, 3 and so on to 10."""
        return tuple(int(tag) if tag.denominator == 1 else float(tag) for tag in self._exact)

    def betting_correlation(self, rules: Rules | str = "classic") -> float:
        """How closely the tags follow the effects of removal, over a deck: 1 would be perfect."""
        effects, copies = (
            list(effects_of_removal(rules).values()),
            COPIES_IN_A_DECK[list(ACE_FIRST)],
        )
        return float(np.corrcoef(np.repeat([self.tags, effects], copies, axis=1))[0, 1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Count) and self._system == other._system

    def __hash__(self) -> int:
        return hash(self._exact)

    def __str__(self) -> str:
        names = (name for name, tags in NAMED_COUNTS.items() if tags == self.tags)
        name = next(names, " ".join(map(str, self.tags)))
        return f"{name}{_DECKS_TO}{self.decks_to:g}" if self.decks_to else name

    def __repr__(self) -> str:
        return f"Count({str(self)!r})"


def system_of(count: Count) -> System:
    return count._system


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
